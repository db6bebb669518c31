// Reads every member once, to hash it and to screen it.
import { type Problem, problemAt } from '../problem.js';
import { screensFor } from '../refusals/content.js';
import { overfull } from '../refusals/limits.js';
import { refusalByName } from '../refusals/names.js';
import { collisions } from './collisions.js';
import { type Examined, Inspection } from './inspection.js';
import type { Member } from './listing.js';
import { RowReader } from './rows.js';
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

const ONLY_THOROUGH = 'plain passwords in settings, and the inside of ZIP, gzip and tar files';

const byName = ({ path, isFile }: Member): Problem | undefined =>
  isFile
    ? refusalByName(path)
    : problemAt(path, 'link_refused', 'is a link or a device', 'Put a regular file in its place.');

/** All that `pack` would refuse among the members. `isThorough` searches settings and compressed files too. */
export async function examine(
  members: readonly Member[],
  home: string | undefined,
  isThorough = true,
): Promise<Examination> {
  const screenOf = screensFor(home);
  const search = isThorough ? new WholeSearch(screenOf) : undefined;
  const files: Examined[] = [];
  const problems = collisions(members);
  const named = members.map(byName);
  const reader = new RowReader(
    members,
    (member, place) => new Inspection(member, named[place], screenOf(member.path), search),
  );
  let full = overfull(members.length, 0);
  while (!full && reader.place < members.length) {
    for (const inspection of await reader.nextRow()) {
      const searching = inspection.searchWhole();
      if (searching) await searching;
      const file = inspection.result();
      if (file) files.push(file);
      if (inspection.refusal) problems.push(inspection.refusal);
    }
    full = overfull(members.length, reader.bytes);
  }
  const screened = `names, links, sizes, secrets and private files${home ? ', and paths of your home folder' : ''}`;
  return {
    files: inOrder(files),
    problems: full ? [...problems, full] : problems,
    isWhole: !full,
    checked: search ? [screened, ONLY_THOROUGH] : [screened],
    notChecked: search?.notChecked() ?? [ONLY_THOROUGH],
  };
}
