import fs from 'node:fs';
import path from 'node:path';
import { namesIn } from '../files/folders.js';
import { removeAll } from '../files/replace.js';
import type { Context } from './context.js';
import { cachePath } from './home.js';

/** The folder in the cache for the homes of agents that are running. Each run removes its own. */
export const HOST_HOMES = 'host-homes';

function buildsOf(context: Context): string[] {
  const cache = path.dirname(cachePath(context));
  const entries = fs.existsSync(cache) ? fs.readdirSync(cache, { withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => path.join(cache, name));
}

/** Removes these names from the cache of every build, for what must leave no trace. */
export function dropFromEveryBuild(context: Context, names: readonly string[]): void {
  for (const build of buildsOf(context)) for (const name of names) removeAll(path.join(build, name));
}

/** Empties the cache of every build, for what may have reached any part of it. */
export function dropWholeCache(context: Context): void {
  const names = new Set(buildsOf(context).flatMap((build) => namesIn(build)));
  names.delete(HOST_HOMES);
  dropFromEveryBuild(context, [...names]);
}
