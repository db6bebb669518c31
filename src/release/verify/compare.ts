import type { FileRecord } from '../manifest.js';
import { type Problem, problemAt } from '../problem.js';
import { LINE_ENDS_HINT, matchesWithOtherLineEnds } from './line-ends.js';
import type { Member } from './listing.js';

/** A file as a record gives it. */
export interface Expected {
  path: string;
  sha256: string;
  size?: number;
  executable?: boolean;
}

export const GET_IT_AGAIN = 'Get the skill again. If the change is yours, pack it again.';

function byPath<Item extends { path: string }>(items: readonly Item[]): Map<string, Item> {
  const map = new Map<string, Item>();
  for (const item of items) map.set(item.path, item);
  return map;
}

async function otherBytes(member: Member, { path, sha256 }: Expected): Promise<Problem> {
  return (await matchesWithOtherLineEnds((sink) => member.read(sink), sha256))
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
  examined: readonly FileRecord[],
  expected: readonly Expected[],
  { hasRunBits, mayBeExtra }: { hasRunBits?: boolean; mayBeExtra?: (path: string) => boolean },
): Promise<Problem[]> {
  const wanted = byPath(expected);
  let memberAt: Map<string, Member> | undefined;
  const problems: Problem[] = [];
  for (const found of examined) {
    const file = wanted.get(found.path);
    if (!file) continue;
    if (found.sha256 !== file.sha256) {
      memberAt ??= byPath(members.filter(({ isFile }) => isFile));
      problems.push(await otherBytes(memberAt.get(found.path) as Member, file));
    } else if (found.size !== (file.size ?? found.size))
      problems.push(problemAt(found.path, 'changed', 'has another size than is recorded', GET_IT_AGAIN));
    else if (hasRunBits && !found.executable !== !file.executable) problems.push(otherRunBit(found));
  }
  for (const { path } of members) {
    if (!wanted.delete(path) && !mayBeExtra?.(path)) problems.push(problemAt(path, 'extra', 'is extra', GET_IT_AGAIN));
  }
  for (const path of wanted.keys()) problems.push(problemAt(path, 'missing', 'is missing', GET_IT_AGAIN));
  return problems;
}
