import { groupBy } from '../../text/tally.js';
import type { FileRecord } from '../manifest.js';
import { type Problem, problemAt } from '../problem.js';
import { LINE_ENDS_HINT, matchesWithOtherLineEnds } from './line-ends.js';
import type { Member } from './listing.js';
import { filesOn, type Sheet } from './sheets.js';

/** A file as a record gives it. */
export interface Expected {
  path: string;
  sha256: string;
  size?: number;
  executable?: boolean;
}

export const GET_IT_AGAIN = 'Get the skill again. If the change is yours, pack it again.';

/** Of two members with one path, it cannot be told which one differs. */
async function otherBytes([member, twin]: readonly Member[], { path, sha256 }: Expected): Promise<Problem> {
  return !twin && (await matchesWithOtherLineEnds((sink) => member?.read(sink), sha256))
    ? problemAt(path, 'line_ends', 'differs in its line ends alone', LINE_ENDS_HINT)
    : problemAt(path, 'changed', 'has changed', GET_IT_AGAIN);
}

function otherRunBit({ path, executable }: FileRecord): Problem {
  return executable
    ? problemAt(path, 'run_bit', 'has gained a run bit', 'Remove it with chmod -x.')
    : problemAt(path, 'run_bit', 'has lost its run bit', 'Restore it with chmod +x.');
}

/** The missing, extra and changed files. A member that could not be read has been named already. */
export async function compare(
  members: readonly Member[],
  sheets: readonly Sheet[],
  expected: readonly Expected[],
  { hasRunBits, mayBeExtra }: { hasRunBits?: boolean; mayBeExtra?: (path: string) => boolean },
): Promise<Problem[]> {
  const wanted = new Map<string, Expected>();
  for (const file of expected) wanted.set(file.path, file);
  const problems: Problem[] = [];
  const byPath = groupBy(members, ({ path }) => path);
  for (const found of filesOn(sheets)) {
    const file = wanted.get(found.path);
    if (!file) continue;
    if (found.sha256 !== file.sha256) problems.push(await otherBytes(byPath.get(file.path) as Member[], file));
    else if (found.size !== (file.size ?? found.size))
      problems.push(problemAt(found.path, 'changed', 'has another size than is recorded', GET_IT_AGAIN));
    else if (hasRunBits && Boolean(found.executable) !== Boolean(file.executable)) problems.push(otherRunBit(found));
  }
  for (const { path } of members) {
    if (!wanted.delete(path) && !mayBeExtra?.(path)) problems.push(problemAt(path, 'extra', 'is extra', GET_IT_AGAIN));
  }
  for (const path of wanted.keys()) problems.push(problemAt(path, 'missing', 'is missing', GET_IT_AGAIN));
  return problems;
}
