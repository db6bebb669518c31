import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../../store/context.js';
import { cachePath } from '../../store/home.js';

/** The durable counts. */
export const storeFile = (context: Context): string => path.join(context.home, 'usage.db');

/** In the cache: how far each transcript was read, and the last answer. */
export const VISITS = 'usage-visits';
export const LAST_REPORT = 'usage-report';

/** Removes them from the cache of every build. */
export function dropCaches(context: Context): void {
  const builds = path.dirname(cachePath(context));
  const entries = fs.existsSync(builds) ? fs.readdirSync(builds, { withFileTypes: true }) : [];
  for (const { name: build } of entries.filter((entry) => entry.isDirectory())) {
    for (const name of [VISITS, LAST_REPORT]) fs.rmSync(path.join(builds, build, name), { force: true });
  }
}
