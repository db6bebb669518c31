import { valueAt } from '../files/data.js';
import { isInside } from '../files/paths.js';
import { disabledKey } from '../hosts/server-switch.js';
import { type ConfigFile, jsonFile, type Obstacle } from '../hosts/wiring.js';
import { WIRINGS } from '../hosts/wirings.js';
import { projectFolders } from '../library/project.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';
import type { Target } from './connection.js';
import { readerOnce } from './reconcile.js';

/** From the connected project's root, or else that of the one around us, down to the working folder. */
export function foldersOf(context: Context, project?: string): string[] {
  const around = projectFolders(context);
  if (project) return [...new Set([project, ...around.filter((folder) => isInside(project, folder))])];
  return around.length > 0 ? around : [context.cwd];
}

/** The setting of the host's that switches our MCP server off, if one does. */
export function serverTrouble(context: Context, { host, project, config }: Target): Obstacle | undefined {
  const read = readerOnce();
  // A file that does not parse switches nothing off.
  const dataOf = (file: ConfigFile): unknown => attempt([], file.path, () => read(file));
  const switches = host
    ? WIRINGS[host].serverSwitches?.({ context, project }, foldersOf(context, project), dataOf)
    : config && [disabledKey(jsonFile(config))];
  for (const { files, at, isOff } of switches || []) {
    const file = files.find((one) => valueAt(dataOf(one), ...at) !== undefined);
    if (file && isOff(valueAt(dataOf(file), ...at)))
      return {
        code: 'server_off',
        message: 'Our MCP server is switched off.',
        hint: `Correct ${at.join('.')} in ${file.path}.`,
      };
  }
  return undefined;
}
