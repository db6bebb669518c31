import path from 'node:path';
import type { Context } from './context.js';
import { BUILD } from './installation.js';

/** A path in the cache of this build. Each build has its own, so no cache needs a format version. */
export function cachePath(context: Context, ...parts: string[]): string {
  return path.join(context.home, 'cache', BUILD, ...parts);
}

/** The lock file of that name, for `withLock`. It lies outside the cache, which may be deleted at any moment. */
export function lockPath(context: Context, name: string): string {
  return path.join(context.home, 'locks', name);
}
