// Whether what `connect` put in the hosts' files is still there. Finding out parses them all, so the answer is kept.
import { previewChange } from '../changes/preview.js';
import { valueAt } from '../files/data.js';
import { isInside, shortPath } from '../files/paths.js';
import { stampAll } from '../files/stamp-many.js';
import { isEntry, type Obstacle, type Part } from '../hosts/wiring.js';
import { keeperOf } from '../library/kept.js';
import type { Context } from '../store/context.js';
import { explain } from '../store/errors.js';
import { statePath } from '../store/state.js';
import { listOf } from '../text/format.js';
import type { Connection } from './connection.js';
import { connectCommand, readConnections, recordNames } from './connections.js';
import { readerOnce, reconcile } from './reconcile.js';
import { partsOf } from './wire.js';

export interface Standing {
  connection: Connection;
  unwired?: Obstacle;
}

function wiringTrouble(context: Context, connection: Connection): Obstacle | undefined {
  try {
    const read = readerOnce();
    // How a hidden skill is switched is the user's to change.
    const isSet = (part: Part): boolean => isEntry(part) && !part.item && valueAt(read(part), ...part.at) !== undefined;
    const slim = connection.parts.slim.filter((part) => !isSet(part));
    const parts = partsOf({ ...connection, parts: { ...connection.parts, slim } });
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
export function wiredHere(context: Context): Standing[] {
  const records = recordNames(context);
  if (records.length === 0) return [];
  const keeper = keeperOf<Standing[]>(context, 'wired', records.join('\0'));
  const kept = keeper.recall();
  if (kept) return kept.value;
  const stamped = [stampAll(records.map((name) => statePath(context, { name })))];
  const connections = readConnections(context).filter(({ project }) => !project || isInside(project, context.cwd));
  stamped.push(stampAll(connections.flatMap(partsOf).map((part) => part.path)));
  const value = connections.map((connection) => ({ connection, unwired: wiringTrouble(context, connection) }));
  keeper.keep({ value, stamped });
  return value;
}
