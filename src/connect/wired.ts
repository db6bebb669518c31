// Whether what `connect` put in the hosts' files is still there. Finding out parses them all, so the answer is kept.
import { previewChange } from '../changes/preview.js';
import { valueAt } from '../files/data.js';
import { isInside, shortPath } from '../files/paths.js';
import { packStamps } from '../files/stamp-many.js';
import { disabledKey } from '../hosts/server-switch.js';
import { type ConfigFile, jsonFile, type Obstacle } from '../hosts/wiring.js';
import { WIRINGS } from '../hosts/wirings.js';
import { watchedFiles } from '../library/config-files.js';
import { keeperOf } from '../library/kept.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';
import { explain } from '../store/errors.js';
import { statePath } from '../store/state.js';
import { listOf } from '../text/format.js';
import type { Connection } from './connection.js';
import { connectCommand, readConnections, recordNames } from './connections.js';
import { type Reader, readerOnce, reconcile } from './reconcile.js';
import { partsOf } from './wire.js';

export interface Wired {
  connection: Connection;
  unwired?: Obstacle;
  serverOff?: Obstacle;
}

function wiringTrouble(context: Context, connection: Connection, read: Reader): Obstacle | undefined {
  try {
    const parts = partsOf(connection);
    const lacking = previewChange({ steps: reconcile(parts, parts, { read }) }).map(({ path }) =>
      shortPath(context, path),
    );
    if (lacking.length === 0) return undefined;
    return {
      code: 'not_wired',
      message: `Entries of ours are gone from ${listOf(lacking)}.`,
      hint: `Run ${connectCommand(context, connection)}.`,
    };
  } catch (error) {
    const { code, message, hint } = explain(error);
    return { code, message: message.replace(', so nothing was changed', ''), hint };
  }
}

function serverTrouble(context: Context, { host, project, config }: Connection, read: Reader): Obstacle | undefined {
  // A file that does not parse switches nothing off.
  const dataOf = (file: ConfigFile): unknown => attempt([], file.path, () => read(file));
  const switches = host
    ? WIRINGS[host].serverSwitches?.({ context, project }, dataOf)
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

/** The connections that hold in the working folder. */
export function wiredHere(context: Context): Wired[] {
  const records = recordNames(context);
  if (records.length === 0) return [];
  const keeper = keeperOf<Wired[]>(context, 'wired', records.join('\0'));
  const kept = keeper.recall();
  if (kept) return kept.value;
  const files = watchedFiles();
  for (const name of records) files.watch(statePath(context, { name }));
  const readOnce = readerOnce();
  const read: Reader = (file) => {
    files.watch(file.path);
    return readOnce(file);
  };
  const connections = readConnections(context).filter(({ project }) => !project || isInside(project, context.cwd));
  const value = connections.map((connection): Wired => {
    for (const part of partsOf(connection)) files.watch(part.path);
    const unwired = wiringTrouble(context, connection, read);
    const hasServer = !unwired && connection.parts.server.length > 0;
    return { connection, unwired, serverOff: hasServer ? serverTrouble(context, connection, read) : undefined };
  });
  keeper.keep({ value, stamped: [packStamps([...files.stamps])] });
  return value;
}
