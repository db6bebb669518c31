import { isInside, realPath } from '../files/paths.js';
import { isInProject } from '../files/worktree.js';
import { type Context, resolvePath } from '../store/context.js';
import type { Settings } from './schema.js';

/** Whether the working folder is in one of these folders from the settings. */
export function worksIn(context: Context, folders: readonly string[], isIn = isInside): boolean {
  return folders.some((typed) => {
    const folder = resolvePath({ ...context, cwd: context.userHome }, typed);
    return isIn(realPath(folder) ?? folder, context.cwd);
  });
}

/** Why the hooks are silent here, if they are. A pause holds in a project's worktrees too. */
export function pauseOf(context: Context, { paused, pausedIn }: Settings['hooks']): string | undefined {
  if (paused) return 'The hooks are paused. Resume them with `skillwright config set hooks.paused false`.';
  const folder = pausedIn.find((typed) => worksIn(context, [typed], isInProject));
  return folder && `The hooks are paused in ${folder}, by the setting hooks.pausedIn.`;
}
