// Two threads share the files of a large folder. A batch only clears files: any other is inspected again, in its turn.
import { mapOnTwoThreads } from '../../files/two-threads.js';
import { overfull } from '../refusals/limits.js';
import { FolderMember } from './folder.js';
import { Examined, Inspection, type Rules, type Tools, toolsFor } from './inspection.js';
import { composed, type Listed, type Member } from './listing.js';

interface Shared extends Rules {
  root: string;
  /** Each thread makes its own. */
  tools?: Tools;
}

/** For each file of a batch. The digest is empty where the file is not cleared. Lists cross threads sooner than objects. */
interface Findings {
  digests: string[];
  sizes: number[];
  runBits: boolean[];
}

const BATCH_FILES = 100;
/** No name holds it. An empty name stands for a member that is no file. */
const BETWEEN = '\0';

export function inspectBatch(names: string, shared: Shared): Findings {
  shared.tools ??= toolsFor(shared);
  const tools: Tools = { ...shared.tools, refusals: [] };
  let bytes = 0;
  const files = names.split(BETWEEN).map((name, place) => {
    if (name === '' || overfull(0, bytes)) return undefined;
    const inspection = new Inspection(new FolderMember(composed(name), true, shared.root, name), place, tools);
    const file = inspection.skim();
    bytes += inspection.bytes;
    return file;
  });
  tools.shelf.clear();
  return {
    digests: files.map((file, place) => (file && !tools.refusals[place] ? file.sha256 : '')),
    sizes: files.map((file) => file?.size ?? 0),
    runBits: files.map((file) => file?.executable === true),
  };
}

function* filesOf(members: readonly Member[], batches: Iterable<Findings>): Generator<Examined | undefined> {
  let place = 0;
  for (const { digests, sizes, runBits } of batches) {
    for (let at = 0; at < digests.length; at++, place++) {
      const facts = { size: sizes[at] as number, executable: runBits[at] as boolean };
      yield digests[at] ? new Examined(members[place] as Member, facts, digests[at] as string) : undefined;
    }
  }
}

/** For each member in turn, the file if its content is cleared. The second thread begins at once. */
export function clearedFiles({ members, helper }: Listed, rules: Rules): Iterator<Examined | undefined> | undefined {
  if (!helper) return undefined;
  const onDisk = members as [FolderMember, ...FolderMember[]];
  const names = onDisk.map(({ isFile, name }) => (isFile ? name : ''));
  const batches = Array.from({ length: Math.ceil(names.length / BATCH_FILES) }, (_, at) =>
    names.slice(at * BATCH_FILES, (at + 1) * BATCH_FILES).join(BETWEEN),
  );
  return filesOf(members, mapOnTwoThreads(helper, inspectBatch, batches, { ...rules, root: onDisk[0].root }));
}
