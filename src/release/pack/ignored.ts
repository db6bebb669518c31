// What an author keeps from git is often private, and sometimes built to ship. Only they know which.
import path from 'node:path';
import type { Tree } from '../../files/tree.js';
import { checkoutAround } from '../../files/worktree.js';
import { SKILL_FILE } from '../../skill/document.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { type Problem, problemAt } from '../problem.js';
import { withScratch } from '../scratch.js';

const LIST = ['-c', 'core.fsmonitor=false', 'ls-files', '-z', '--others', '--ignored', '--exclude-standard'];
/** A partial clone would fetch a .gitignore that it lacks, by a command that its own settings may name. */
const OFFLINE = { GIT_ALLOW_PROTOCOL: 'none' };
const HINT = 'Move it out of the skill. If it is meant to ship, commit it or add --with-ignored.';

/** Undefined where git cannot tell, or ignores the whole skill, which says nothing of any one file. */
async function listed(work: () => Promise<string>): Promise<Set<string> | undefined> {
  try {
    const paths = new Set((await work()).normalize('NFC').split('\0'));
    return paths.has(SKILL_FILE) ? undefined : paths;
  } catch (error) {
    if (error instanceof SkillwrightError) return undefined;
    throw error;
  }
}

/** The files that git ignores: in the skill's repository, or else by the skill's own .gitignore files. */
export async function ignoredByGit(context: Context, folder: string, { files, leftOut }: Tree): Promise<Problem[]> {
  const isInRepository = checkoutAround(folder) !== undefined;
  const hasOwnRules = leftOut.some((inner) => path.posix.basename(inner) === '.gitignore');
  if (!isInRepository && !hasOwnRules) return [];
  const { git } = await import('../git.js');
  const byOwnRules = (): Promise<string> =>
    withScratch(async (scratch) => {
      await git(context, scratch, ['init', '--quiet', '--bare', '--template=']);
      return git(context, folder, LIST, { env: { GIT_DIR: scratch, GIT_WORK_TREE: folder } });
    });
  const ignored =
    (isInRepository && (await listed(() => git(context, folder, LIST, { env: OFFLINE })))) ||
    (hasOwnRules && (await listed(byOwnRules)));
  if (!ignored) return [];
  return files
    .filter((file) => ignored.has(file.path))
    .map((file) => problemAt(file.path, 'git_ignored', 'is ignored by git, so it may be private', HINT));
}
