// Reads every member once, to hash it and to screen it.
import type { FileRecord } from '../manifest.js';
import { type Problem, problemAt } from '../problem.js';
import { screensFor } from '../refusals/content.js';
import { overfull, oversized } from '../refusals/limits.js';
import { refusalByName } from '../refusals/names.js';
import { collisions } from './collisions.js';
import { Inspection } from './inspection.js';
import type { Member } from './listing.js';
import { RowReader } from './rows.js';
import { inOrder } from './tree-digest.js';
import { WholeSearch } from './whole.js';

export interface Examination {
  /** Those that could be read, in order. */
  files: FileRecord[];
  problems: Problem[];
  isWhole: boolean;
  notChecked: string[];
}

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
  const search = new WholeSearch(screenOf);
  const files: FileRecord[] = [];
  const problems = collisions(members);
  const named = members.map(byName);
  const reader = new RowReader(
    members,
    ({ path }, place) => new Inspection(path, named[place], screenOf(path), isThorough),
  );
  while (reader.place < members.length && !overfull(members.length, reader.bytes)) {
    for (const inspection of await reader.nextRow()) {
      const { path, facts, held } = inspection;
      if (facts) {
        const { size, executable } = facts;
        const tooLarge = oversized(path, size);
        if (tooLarge) inspection.refusal = tooLarge;
        else files.push({ path, size, sha256: inspection.sha256(), executable: executable || undefined });
        try {
          if (held) inspection.refusal ??= await search.refusalIn(path, size, held);
        } catch (error) {
          inspection.fail(error);
        }
      }
      if (inspection.refusal) problems.push(inspection.refusal);
    }
  }
  const full = overfull(members.length, reader.bytes);
  return {
    files: inOrder(files),
    problems: full ? [...problems, full] : problems,
    isWhole: reader.place === members.length,
    notChecked: search.notChecked(),
  };
}
