import path from 'node:path';
import type { Context } from '../store/context.js';

export const FOLDER_IN_HOME = 'workspaces';

/** Where the workspace lies of a skill beside which a host would find it. */
export function inOurHome(context: Context, skillId: string): string {
  return path.join(context.home, FOLDER_IN_HOME, skillId);
}
