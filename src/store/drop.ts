import fs from 'node:fs';
import path from 'node:path';
import type { Context } from './context.js';
import { cachePath } from './home.js';

/** Removes these names from the cache of every build, for what must leave no trace. */
export function dropFromEveryBuild(context: Context, names: readonly string[]): void {
  const builds = path.dirname(cachePath(context));
  const entries = fs.existsSync(builds) ? fs.readdirSync(builds, { withFileTypes: true }) : [];
  for (const { name: build } of entries.filter((entry) => entry.isDirectory())) {
    for (const name of names) fs.rmSync(path.join(builds, build, name), { recursive: true, force: true });
  }
}

/** Removes the whole cache of every build, for what may have reached any part of it. */
export function dropWholeCache(context: Context): void {
  fs.rmSync(path.dirname(cachePath(context)), { recursive: true, force: true, maxRetries: 3 });
}
