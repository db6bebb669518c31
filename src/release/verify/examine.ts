// Reads every member once, to hash it and to screen it.
import { type Problem, problemAt } from '../problem.js';
import { cuesFor, screensFor } from '../refusals/content.js';
import { overfull } from '../refusals/limits.js';
import { refusalByName } from '../refusals/names.js';
import { collisions } from './collisions.js';
import { type Examined, Inspection } from './inspection.js';
import type { Member } from './listing.js';
import { Shelf } from './shelf.js';
import { inOrder } from './tree-digest.js';
import { WholeSearch } from './whole.js';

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
  members: readonly Member[],
  home: string | undefined,
  { isThorough = true } = {},
): Promise<Examination> {
  const screenOf = screensFor(home, isThorough);
  const search = isThorough ? new WholeSearch(screenOf) : undefined;
  const refusals = members.map(byName);
  const shelf = new Shelf<Inspection>(cuesFor(home, isThorough), (inspection, content) =>
    inspection.screen(content, true),
  );
  const tools = { screenOf, shelf, search, refusals };
  const files: Examined[] = [];
  let [place, bytes] = [0, 0];
  for (; place < members.length && !overfull(members.length, bytes); place++) {
    const inspection = new Inspection(members[place] as Member, place, tools);
    // A folder answers at once, and waiting for each of its files would show in the time.
    const reading = inspection.read();
    const file = reading instanceof Promise ? await reading : reading;
    if (file) files.push(file);
    bytes += inspection.bytes;
  }
  shelf.clear();
  const full = overfull(members.length, bytes);
  const problems = [...collisions(members), ...refusals.slice(0, place), full].filter(
    (problem) => problem !== undefined,
  );
  const screened = `names, links, sizes, secrets and private files${home ? ', and paths of your home folder' : ''}`;
  return {
    files: inOrder(files),
    problems,
    isWhole: !full,
    checked: [screened, ...(search ? [ONLY_THOROUGH] : [])],
    notChecked: search?.notChecked() ?? [ONLY_THOROUGH],
  };
}
