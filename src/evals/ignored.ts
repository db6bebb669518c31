// What an author keeps from git is often private, and git has no copy of it.
import path from 'node:path';
import { checkoutAround } from '../files/worktree.js';
import { withRunFolder } from '../model/folders.js';
import { SKILL_FILE } from '../skill/document.js';
import type { Context, Environment } from '../store/context.js';
import { withoutGitPlaces } from '../store/git-environment.js';

const LIST = ['-c', 'core.fsmonitor=false', 'ls-files', '-z', '--others', '--ignored', '--exclude-standard'];
/** A partial clone would fetch a .gitignore that it lacks, by a command that its own settings may name. */
const OFFLINE = { GIT_ALLOW_PROTOCOL: 'none' };
const TIMEOUT_MS = 120_000;

/** Undefined where git cannot tell, or ignores the whole skill, which says nothing of any one file. */
function listed(output: string | undefined): Set<string> | undefined {
  const paths = new Set(output?.normalize('NFC').split('\0'));
  return output === undefined || paths.has(SKILL_FILE) ? undefined : paths;
}

/**
 * The paths that git ignores: in the skill's repository, or else by the skill's own .gitignore files.
 * `leftOut` is what the skill's tree leaves out.
 */
export async function ignoredPaths(context: Context, folder: string, leftOut: readonly string[]): Promise<Set<string>> {
  const isInRepository = checkoutAround(folder) !== undefined;
  const hasOwnRules = leftOut.some((inner) => path.posix.basename(inner) === '.gitignore');
  if (!isInRepository && !hasOwnRules) return new Set();
  const { runProcess } = await import('../store/process.js');
  const git = async (cwd: string, args: readonly string[], places?: Environment): Promise<string | undefined> => {
    const env = { ...withoutGitPlaces(context.env), ...OFFLINE, ...places };
    const { failure, stdout } = await runProcess('git', args, { cwd, env, timeoutMs: TIMEOUT_MS });
    return failure ? undefined : stdout;
  };
  const byOwnRules = async (scratch: string): Promise<string | undefined> => {
    await git(scratch, ['init', '--quiet', '--bare', '--template=']);
    return git(folder, LIST, { GIT_DIR: scratch, GIT_WORK_TREE: folder });
  };
  const ignored =
    (isInRepository && listed(await git(folder, LIST))) || (hasOwnRules && listed(await withRunFolder(byOwnRules)));
  return ignored || new Set();
}
