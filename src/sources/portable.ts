// How a workspace names the files around it, so that it can be moved, copied or cloned with them or without them.
import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath, shortPath } from '../files/paths.js';
import { routeFrom, slashed } from '../files/spelling.js';
import { type Context, resolvePath } from '../store/context.js';
import type { Workspace } from '../workspace/workspace.js';

/** Both leave a URL as it is. */
export interface PortablePaths {
  /** Where the workspace lies and the way on from there, as in `~/work/notes-workspace/../papers`. It never names the home. */
  record: (file: string) => string;
  /** The absolute path that a recorded one stands for now. */
  find: (recorded: string) => string;
}

export const isUrl = (typed: string): boolean => /^[a-z][a-z\d+.-]+:\/\//i.test(typed);

/** Where a file lies now that the workspace has gone from one folder to another: it went along, or it stayed. */
export function followMove(file: string, from: string, to: string): string {
  if (from === to) return file;
  const hasGoneAlone = fs.existsSync(file) && !fs.existsSync(from);
  const carried = path.resolve(to, path.relative(from, file));
  return !hasGoneAlone && fs.existsSync(carried) ? carried : file;
}

export function portablePaths(context: Context, { folder }: Workspace): PortablePaths {
  const base = { cwd: folder, userHome: realPath(context.userHome) ?? context.userHome };
  const fromHome = (file: string): string => slashed(shortPath(base, file));
  return {
    record(file) {
      if (isUrl(file)) return file;
      const route = routeFrom(folder, file);
      if (isInside(folder, file)) return route || '.';
      const isNear = isInside(base.userHome, folder) === isInside(base.userHome, file) && !path.isAbsolute(route);
      return isNear ? `${fromHome(folder)}/${route}` : fromHome(file);
    },
    find(recorded) {
      if (isUrl(recorded)) return recorded;
      const file = resolvePath(base, recorded);
      const turn = recorded.search(/\/\.\.(?:\/|$)/);
      return turn < 0 ? file : followMove(file, resolvePath(base, recorded.slice(0, turn)), folder);
    },
  };
}
