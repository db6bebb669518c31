import path from 'node:path';
import type { Change, Step } from '../changes/change.js';
import { editConfig } from '../changes/steps.js';
import { isInside } from '../files/paths.js';
import { type Entry, isEntry, jsonFile, type Part } from '../hosts/wiring.js';
import { WIRINGS } from '../hosts/wirings.js';
import { HIDDEN } from '../library/hidden.js';
import type { Context } from '../store/context.js';
import { statePath } from '../store/state.js';
import { copySteps } from './bundled-skill.js';
import type { Connection } from './connection.js';
import { isSameTarget, recordPath, recordStep } from './connections.js';
import { byKey, keyOf, reconcile } from './reconcile.js';
import { partsOf } from './wire.js';

const PRIVATE = 0o600;

/** Its parts in the host's files, and the lines of hidden.json that say which switches there are ours. */
function allParts(context: Context, connection: Connection): Part[] {
  const file = jsonFile(statePath(context, HIDDEN));
  const at = ['hosts', connection.host ?? ''];
  return [
    ...partsOf(connection),
    ...connection.hidden.map((name): Entry => ({ ...file, at, item: true, after: name, stood: 0 })),
  ];
}

/** hidden.json is valid only with its version, which must outlast the change that first wrote it. */
function hiddenFileSteps(context: Context, connections: readonly Connection[]): Step[] {
  if (connections.every(({ hidden }) => hidden.length === 0)) return [];
  const edits = [{ at: ['version'], after: HIDDEN.version }];
  return [{ ...editConfig(statePath(context, HIDDEN), 'json', edits, PRIVATE), lasting: true }];
}

function preparingSteps(context: Context, connection: Connection): Step[] {
  const { host, project } = connection;
  const entries = partsOf(connection).filter(isEntry);
  const edits = (host && WIRINGS[host].prepare?.({ context, project })) || [];
  return edits
    .filter(({ at }) => entries.some((entry) => at.every((key, place) => entry.at[place] === key)))
    .map(({ path: file, format, ...edit }) => editConfig(file, format, [edit]));
}

/** The steps that end the connections `ended` and set up or renew `made`. `known` are all that there are now. */
export function transition(
  context: Context,
  known: readonly Connection[],
  { made = [], ended = [] }: { made?: readonly Connection[]; ended?: readonly Connection[] },
): Omit<Change, 'title'> {
  const touched = [...made, ...ended];
  const isTouched = (connection: Connection): boolean => touched.some((other) => isSameTarget(connection, other));
  const partsIn = (connections: readonly Connection[]): Part[] => connections.flatMap((one) => allParts(context, one));
  const untouched = known.filter((connection) => !isTouched(connection));
  const wanted = partsIn(made);
  const wantedKeys = byKey(wanted);
  // Two hosts may read one rule file, and its block stays for as long as either is connected.
  const shared = byKey(partsIn(untouched));
  const old = partsIn([...known.filter(isTouched), ...ended]).filter(
    (part) => wantedKeys.has(keyOf(part)) || !shared.has(keyOf(part)),
  );
  // Hosts and users put keys in these files later.
  const modeOf = (file: string): number | undefined =>
    touched.some(({ project }) => project && isInside(project, file)) || /\.mdc?$/.test(file) ? undefined : PRIVATE;
  const copies = copySteps(made, [...known.filter(isTouched), ...ended], untouched);
  const records = touched.map((connection) => recordPath(context, connection));
  return {
    steps: [
      ...made.flatMap((connection) => preparingSteps(context, connection)),
      ...hiddenFileSteps(context, made),
      ...reconcile(old, wanted, modeOf),
      ...copies.steps,
      ...made.map((connection) => recordStep(context, connection, connection)),
      ...ended.map((connection) => recordStep(context, connection)),
    ],
    tidy: [
      ...copies.tidy,
      ...touched.flatMap(({ folders }) => folders),
      ...records.map((record) => path.dirname(record)),
    ],
  };
}
