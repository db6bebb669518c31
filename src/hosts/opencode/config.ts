import path from 'node:path';
import { entriesAt, stringsAt } from '../../files/data.js';
import type { Context } from '../../store/context.js';
import { type ConfigReader, rootsAt, type Switch } from '../config.js';
import { relocated } from '../host.js';
import { configFolders } from './host.js';

const filesIn = (folder: string): string[] =>
  ['opencode.json', 'opencode.jsonc'].map((name) => path.join(folder, name));

/** `permission.skill` is one verdict for every skill, or a verdict for each pattern. */
function switchesOf(config: unknown): Switch[] {
  const verdicts = [
    ...stringsAt(config, 'permission', 'skill').map((verdict) => ['*', verdict] as const),
    ...entriesAt(config, 'permission', 'skill'),
  ];
  return verdicts.map(([name, verdict]) => ({ name, state: verdict === 'deny' ? 'off' : 'on' }));
}

/** Its files of settings, the weakest first. */
export function configFiles(
  context: Context,
  projectFolders: readonly string[],
): { file: string; scope: 'user' | 'project' }[] {
  const named = context.env.OPENCODE_CONFIG ? [relocated(context, 'OPENCODE_CONFIG')] : [];
  return [
    ...[...configFolders(context).flatMap(filesIn), ...named].map((file) => ({ file, scope: 'user' as const })),
    ...projectFolders
      .flatMap((folder) => [folder, path.join(folder, '.opencode')].flatMap(filesIn))
      .map((file) => ({ file, scope: 'project' as const })),
  ];
}

export const readOpenCodeConfig: ConfigReader = (context, files, projectFolders) => {
  const layers = configFiles(context, projectFolders).map(({ file, scope }) => ({
    scope,
    config: files.read(file, 'json'),
  }));
  return {
    switches: layers.flatMap(({ config }) => switchesOf(config)),
    roots: layers.flatMap(({ config, scope }) => rootsAt(context, stringsAt(config, 'skills', 'paths'), scope)),
  };
};
