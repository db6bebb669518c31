// A git worktree is the same project in another folder.
import fs from 'node:fs';
import path from 'node:path';
import { systemCode } from '../store/errors.js';
import { namesIn } from './folders.js';
import { isInside, realPath, upwardsFrom } from './paths.js';

export interface Worktree {
  root: string;
  /** The root of the checkout that it was made from. */
  main: string;
}

const MAX_POINTER_BYTES = 8192;

/** The root of the nearest git checkout that holds the folder. */
export const checkoutAround = (folder: string): string | undefined =>
  upwardsFrom(folder).find((above) => fs.existsSync(path.join(above, '.git')));

/** Where one of git's files of a single path leads. */
function pointedTo(file: string): string | undefined {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size > MAX_POINTER_BYTES) return undefined;
  const target = fs.readFileSync(file, 'utf8').replace(/^gitdir: /, '');
  return realPath(path.resolve(path.dirname(file), target.trim()));
}

/** A stranger's `.git` may name any repository, so that must name it in turn. */
function worktreeAt(root: string): Worktree | undefined {
  const pointer = path.join(root, '.git');
  const records = pointedTo(pointer);
  if (!records || pointedTo(path.join(records, 'gitdir')) !== pointer) return undefined;
  const repository = path.dirname(path.dirname(records));
  return { root, main: path.basename(repository) === '.git' ? path.dirname(repository) : repository };
}

/** The linked worktree that the folder lies in, if it does. */
export function worktreeOf(folder: string): Worktree | undefined {
  try {
    const root = checkoutAround(realPath(folder) ?? folder);
    return root === undefined ? undefined : worktreeAt(root);
  } catch (error) {
    if (!systemCode(error)) throw error;
    return undefined;
  }
}

/** Whether the working folder is in this one, or in the same place of a worktree. */
export function isInProject(project: string, cwd: string): boolean {
  if (isInside(project, cwd)) return true;
  const worktree = worktreeOf(cwd);
  if (!worktree) return false;
  return isInside(project, path.join(worktree.main, path.relative(worktree.root, realPath(cwd) ?? cwd)));
}

/** The same folder in each worktree that was made from its checkout. */
export function inWorktrees(folder: string): string[] {
  const main = checkoutAround(folder);
  if (main === undefined) return [];
  const records = path.join(main, '.git', 'worktrees');
  return namesIn(records).flatMap((name) => {
    const pointer = pointedTo(path.join(records, name, 'gitdir'));
    const worktree = pointer && worktreeOf(path.dirname(pointer));
    return worktree && worktree.main === main ? path.join(worktree.root, path.relative(main, folder)) : [];
  });
}
