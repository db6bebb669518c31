import { type Problem, problemAt } from '../problem.js';
import type { Examined } from './examine.js';
import { LINE_ENDS_HINT, matchesWithOtherLineEnds } from './line-ends.js';
import type { Member } from './listing.js';

/** A file as a record gives it. What the record leaves out is not compared. */
export interface Expected {
  path: string;
  sha256: string;
  size?: number;
  executable?: boolean;
}

export const GET_IT_AGAIN = 'Get the skill again. If the change is yours, pack it again.';

async function difference(found: Examined, { path, sha256, executable }: Expected): Promise<Problem> {
  if (found.sha256 !== sha256) {
    return (await matchesWithOtherLineEnds(found.member.read, sha256))
      ? problemAt(path, 'line_ends', 'differs in its line ends alone', LINE_ENDS_HINT)
      : problemAt(path, 'changed', 'has changed', GET_IT_AGAIN);
  }
  if (found.executable === (executable ?? found.executable))
    return problemAt(path, 'changed', 'has another size than is recorded', GET_IT_AGAIN);
  return executable
    ? problemAt(path, 'run_bit', 'has lost its run bit', 'Restore it with chmod +x.')
    : problemAt(path, 'run_bit', 'has gained a run bit', 'Remove it with chmod -x.');
}

/** The missing, extra and changed files. A member that could not be read has been named already. */
export async function compare(
  members: readonly Member[],
  examined: readonly Examined[],
  expected: readonly Expected[],
  mayBeExtra: (path: string) => boolean = () => false,
): Promise<Problem[]> {
  const wanted = new Map(expected.map((file) => [file.path, file]));
  const problems: Problem[] = [];
  for (const found of examined) {
    const file = wanted.get(found.member.path);
    if (!file) continue;
    const { sha256, size = found.size, executable = found.executable } = file;
    if (found.sha256 !== sha256 || found.size !== size || found.executable !== executable)
      problems.push(await difference(found, file));
  }
  for (const { path } of members) {
    if (!wanted.delete(path) && !mayBeExtra(path)) problems.push(problemAt(path, 'extra', 'is extra', GET_IT_AGAIN));
  }
  for (const path of wanted.keys()) problems.push(problemAt(path, 'missing', 'is missing', GET_IT_AGAIN));
  return problems;
}
