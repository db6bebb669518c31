import path from 'node:path';
import type { Context } from '../../store/context.js';
import { dropFromEveryBuild } from '../../store/drop.js';

/** The durable counts. */
export const storeFile = (context: Context): string => path.join(context.home, 'usage.db');

/** In the cache: how far each transcript was read, and the last answer. */
export const VISITS = 'usage-visits';
export const LAST_REPORT = 'usage-report';

/** Removes them from the cache of every build. */
export function dropCaches(context: Context): void {
  dropFromEveryBuild(context, [VISITS, LAST_REPORT]);
}
