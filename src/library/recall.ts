import { areUnchanged, type Stamped } from '../files/stamp-many.js';
import { readCache, writeCache } from '../store/cache.js';
import type { Context } from '../store/context.js';
import { hashName } from '../text/hash.js';
import type { Library } from './library.js';
import { projectFolders } from './project.js';
import { whereabouts } from './whereabouts.js';

export type Listing = Pick<Library, 'skills' | 'diagnostics'>;

/** Past this, loading the parsers is a small share of the time, and a second copy of the catalogue a large file. */
const MAX_RECALLED_SKILLS = 20_000;

/**
 * The `Listing` of `loadLibrary`, as JSON. While nothing has changed it loads none of the parsers and
 * parses nothing, either of which would take longer than all the rest.
 */
export async function recallListing(context: Context): Promise<Buffer> {
  const name = `listing-${hashName([whereabouts(context), context.cwd, ...projectFolders(context), '', ...context.roots].join('\0'))}`;
  const stored = readCache<{ stamped: Stamped[]; json: Buffer }>(context, name);
  if (stored?.stamped.every(areUnchanged)) return stored.json;
  const { loadLibrary } = await import('./library.js');
  const { skills, diagnostics, stamped } = loadLibrary(context);
  const json = Buffer.from(JSON.stringify({ skills, diagnostics } satisfies Listing));
  if (skills.length <= MAX_RECALLED_SKILLS) writeCache(context, name, { stamped, json });
  return json;
}
