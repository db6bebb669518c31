import fs from 'node:fs';
import { loadLibrary } from '../../library/library.js';
import type { Context } from '../../store/context.js';
import { storeFinds } from '../catalogue/finds-store.js';
import { storeCompanions } from './companions-store.js';
import { briefIndexFile, writeBriefIndex } from './memory-index.js';

/** Brings up to date all that the hook reads besides the index, and the brief index if one is kept. */
export async function refreshMap(context: Context): Promise<void> {
  const library = loadLibrary(context);
  await storeCompanions(context, library);
  if (context.roots.length === 0 && fs.existsSync(briefIndexFile(context))) writeBriefIndex(context, library);
  await storeFinds(context, library);
}
