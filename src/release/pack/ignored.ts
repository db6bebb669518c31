// What an author keeps from git is often private, and sometimes built to ship. Only they know which.
import { ignoredPaths } from '../../evals/ignored.js';
import type { Tree } from '../../files/tree.js';
import type { Context } from '../../store/context.js';
import { type Problem, problemAt } from '../problem.js';

const HINT = 'Move it out of the skill. If it is meant to ship, commit it or add --with-ignored.';

export async function ignoredByGit(context: Context, folder: string, { files, leftOut }: Tree): Promise<Problem[]> {
  const ignored = await ignoredPaths(context, folder, leftOut);
  return files
    .filter((file) => ignored.has(file.path))
    .map((file) => problemAt(file.path, 'git_ignored', 'is ignored by git, so it may be private', HINT));
}
