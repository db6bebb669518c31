// Two threads share the files of a large folder. A batch only clears files: any other is inspected again, in its turn.
import { mapOnTwoThreads } from '../../files/two-threads.js';
import { runsOf } from '../../text/tally.js';
import { overfull } from '../refusals/limits.js';
import { FolderMember } from './folder.js';
import { Inspection, type Rules, type Tools, toolsFor } from './inspection.js';
import { composed, type Listed, type Member } from './listing.js';
import { inOrder, type Sheet, sheetOf } from './sheets.js';

interface Shared extends Rules {
  root: string;
  /** Each thread makes its own. */
  tools?: Tools;
}

/** The files of a batch that are cleared, and their size together. */
interface Cleared extends Sheet {
  bytes: number;
}

type Batch = [members: readonly Member[], cleared?: Cleared];

const BATCH_FILES = 128;
/** No name holds it. An empty name stands for a member that is no file. */
const BETWEEN = '\0';

export function inspectBatch(names: string, shared: Shared): Cleared {
  shared.tools ??= toolsFor(shared);
  const tools: Tools = { ...shared.tools, refusals: [] };
  let taken = 0;
  const files = names.split(BETWEEN).map((name, place) => {
    if (name === '' || overfull(0, taken)) return undefined;
    const inspection = new Inspection(new FolderMember(composed(name), true, shared.root, name), place, tools);
    const file = inspection.skim();
    taken += inspection.bytes;
    return file;
  });
  tools.shelf.clear();
  const cleared = files.map((file, place) => (tools.refusals[place] ? undefined : file));
  return { ...sheetOf(cleared), bytes: cleared.reduce((bytes, file) => bytes + (file?.size ?? 0), 0) };
}

function* paired(batches: Member[][], findings: Iterable<Cleared>): Generator<Batch> {
  for (const cleared of findings) yield [batches.shift() as Member[], cleared];
}

/** The members in order, in batches, on which a second thread begins at once. Without one they are left as they are. */
export function batchesOf({ members, helper }: Listed, rules: Rules): Iterable<Batch> {
  const [first] = members;
  if (!helper || !(first instanceof FolderMember)) return [[members]];
  const batches = runsOf(inOrder(members as FolderMember[]), BATCH_FILES);
  const names = batches.map((batch) => batch.map(({ isFile, name }) => (isFile ? name : '')).join(BETWEEN));
  return paired(batches, mapOnTwoThreads(helper, inspectBatch, names, { ...rules, root: first.root }));
}
