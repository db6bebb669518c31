import { areUnchanged, type Stamped } from '../files/stamp-many.js';
import { asciiJson, readCache, writeCache } from '../store/cache.js';
import type { Context } from '../store/context.js';
import { hashName } from '../text/hash.js';
import type { Library } from './library.js';
import { projectFolders } from './project.js';
import { whereabouts } from './whereabouts.js';

export type Listing = Pick<Library, 'skills' | 'diagnostics'>;

/** Past this, loading the parsers is a small share of the time, and a second copy of the catalogue a large file. */
const MAX_RECALLED_SKILLS = 20_000;

/** The skills of `loadLibrary`. While nothing has changed, it loads none of the parsers, which take longer than all the rest. */
export async function recallSkills(context: Context): Promise<Listing> {
  const name = `listing-${hashName([whereabouts(context), context.cwd, ...projectFolders(context), '', ...context.roots].join('\0'))}`;
  const stored = readCache<{ stamped: Stamped[]; json: string }>(context, name);
  if (stored?.stamped.every(areUnchanged)) return JSON.parse(stored.json);
  const { loadLibrary } = await import('./library.js');
  const { skills, diagnostics, stamped } = loadLibrary(context);
  if (skills.length <= MAX_RECALLED_SKILLS)
    writeCache(context, name, { stamped, json: asciiJson({ skills, diagnostics }) });
  return { skills, diagnostics };
}
