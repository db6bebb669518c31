// Whether the graph and the catalogue's index are as new as the skills' index. It loads nothing that builds them.
import fs from 'node:fs';
import { replaceFile } from '../../files/replace.js';
import type { Context } from '../../store/context.js';
import { systemCode } from '../../store/errors.js';
import { cachePath } from '../../store/home.js';
import { type OpenIndex, snapshotName } from '../index/snapshot.js';

const MAX_QUICK_SKILLS = 500;

/** When the index of this working folder last changed. */
export function indexVersion(context: Context): number | undefined {
  return fs.statSync(cachePath(context, snapshotName(context)), { throwIfNoEntry: false })?.mtimeMs;
}

const markOf = (context: Context): string => cachePath(context, `${snapshotName(context)}-mapped`);

export function isMapDue(context: Context): boolean {
  const mark = markOf(context);
  return !fs.existsSync(mark) || fs.readFileSync(mark, 'utf8') !== String(indexVersion(context));
}

/** Tells other processes that this one sees to the map. False where the cache cannot be written, and no map kept. */
export function claimMap(context: Context): boolean {
  try {
    replaceFile(markOf(context), [String(indexVersion(context))]);
    return true;
  } catch (error) {
    if (systemCode(error)) return false;
    throw error;
  }
}

/** Whether the map is made soon enough for a prompt to wait for it. */
export function isQuickToMap({ segments }: OpenIndex): boolean {
  return segments.reduce((sum, { size }) => sum + size, 0) <= MAX_QUICK_SKILLS;
}
