// Whether what `connect` put in the hosts' files is still there. Finding out parses them all, so the answer is kept.
import { previewChange } from '../changes/preview.js';
import { isInside, shortPath } from '../files/paths.js';
import { stampAll } from '../files/stamp-many.js';
import type { Obstacle } from '../hosts/wiring.js';
import { keeperOf } from '../library/kept.js';
import type { Context } from '../store/context.js';
import { explain } from '../store/errors.js';
import { statePath } from '../store/state.js';
import { listOf } from '../text/format.js';
import type { Connection } from './connection.js';
import { connectCommand, readConnections, recordNames } from './connections.js';
import { reconcile } from './reconcile.js';
import { partsOf } from './wire.js';

export interface Wired {
  connection: Connection;
  unwired?: Obstacle;
}

function wiringTrouble(context: Context, connection: Connection): Obstacle | undefined {
  try {
    const parts = partsOf(connection);
    const lacking = previewChange({ steps: reconcile(parts, parts) }).map(({ path }) => shortPath(context, path));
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

/** The connections that hold in the working folder. */
export function wiredHere(context: Context): Wired[] {
  const records = recordNames(context);
  if (records.length === 0) return [];
  const keeper = keeperOf<Wired[]>(context, 'wired', records.join('\0'));
  const kept = keeper.recall();
  if (kept) return kept.value;
  const stamped = [stampAll(records.map((name) => statePath(context, { name })))];
  const connections = readConnections(context).filter(({ project }) => !project || isInside(project, context.cwd));
  stamped.push(stampAll(connections.flatMap(partsOf).map((part) => part.path)));
  const value = connections.map((connection) => ({ connection, unwired: wiringTrouble(context, connection) }));
  keeper.keep({ value, stamped });
  return value;
}
