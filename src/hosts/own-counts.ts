import type { Context } from '../store/context.js';
import type { ConfigFiles } from './config.js';
import { hermesLastUses } from './others/hermes-counts.js';

/** When each skill was last used by a host's own count, for the hosts whose transcripts do not show every use. */
export function lastUsesByHosts(context: Context, files: ConfigFiles): { skill: string; at: number }[] {
  return hermesLastUses(context, files);
}
