// Reads every member once, to hash it and to screen it.
import { type Problem, problemAt } from '../problem.js';
import { overfull } from '../refusals/limits.js';
import { refusalByName } from '../refusals/names.js';
import { clearedFiles } from './batches.js';
import { collisions } from './collisions.js';
import { type Examined, Inspection, toolsFor } from './inspection.js';
import type { Listed, Member } from './listing.js';
import { inOrder } from './tree-digest.js';

export interface Examination {
  /** Those that could be read, in order. Where there is no problem, that is every member. */
  files: Examined[];
  problems: Problem[];
  /** False where a limit cut it short. */
  isWhole: boolean;
  checked: string[];
  notChecked: string[];
}

const ONLY_THOROUGH = 'plain passwords, and the inside of ZIP, gzip and tar files';

const byName = ({ path, isFile }: Member): Problem | undefined =>
  isFile
    ? refusalByName(path)
    : problemAt(path, 'link_refused', 'is a link or a device', 'Put a regular file in its place.');

/** All that `pack` would refuse among the members. `isThorough` seeks plain passwords, and searches compressed files too. */
export async function examine(
  listed: Listed,
  home: string | undefined,
  { isThorough = true } = {},
): Promise<Examination> {
  const { members } = listed;
  const cleared = clearedFiles(listed, { home, isThorough });
  const tools = { ...toolsFor({ home, isThorough }), refusals: members.map(byName) };
  const { shelf, search, refusals } = tools;
  const clashes = collisions(members);
  const files: Examined[] = [];
  let [place, bytes] = [0, 0];
  for (; place < members.length && !overfull(members.length, bytes); place++) {
    const known = cleared?.next().value;
    if (known) {
      files.push(known);
      bytes += known.size;
      continue;
    }
    const inspection = new Inspection(members[place] as Member, place, tools);
    // A folder answers at once, and waiting for each of its files would show in the time.
    const reading = inspection.read();
    const file = reading instanceof Promise ? await reading : reading;
    if (file) files.push(file);
    bytes += inspection.bytes;
  }
  void listed.helper?.terminate();
  shelf.clear();
  const full = overfull(members.length, bytes);
  const problems = [...clashes, ...refusals.slice(0, place), full].filter((problem) => problem !== undefined);
  const screened = `names, links, sizes, secrets and private files${home ? ', and paths of your home folder' : ''}`;
  return {
    files: inOrder(files),
    problems,
    isWhole: !full,
    checked: [screened, ...(search ? [ONLY_THOROUGH] : [])],
    notChecked: search?.notChecked() ?? [ONLY_THOROUGH],
  };
}
