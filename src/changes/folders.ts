// Each change has a numbered folder: undo.json, written before anything is touched, and record.json, written last.
// Every command looks here first, so this file loads no library.
import fs from 'node:fs';
import path from 'node:path';
import { namesIn } from '../files/folders.js';
import { runInBackground } from '../store/background.js';
import type { Context } from '../store/context.js';
import { systemCode } from '../store/errors.js';

const RECOVERY_WAIT_MS = 30_000;

export const folderOf = (context: Context, id: string): string => path.join(context.home, 'changes', id);
export const undoFile = (context: Context, id: string): string => path.join(folderOf(context, id), 'undo.json');
export const recordName = (id: string): string => path.join('changes', id, 'record.json');
export const isFinished = (context: Context, id: string): boolean =>
  fs.existsSync(path.join(context.home, recordName(id)));

/** The newest first. */
export function allIds(context: Context): string[] {
  return namesIn(folderOf(context, ''))
    .filter((name) => /^\d+$/.test(name))
    .sort((a, b) => Number(b) - Number(a));
}

export function nextId(context: Context): string {
  return String(Number(allIds(context)[0] ?? 0) + 1);
}

/** The change that is being applied, or whose process was killed. */
export function unfinishedId(context: Context): string | undefined {
  const [newest] = allIds(context);
  return newest && !isFinished(context, newest) ? newest : undefined;
}

/**
 * Lets a change that is under way end, or has it taken back if its process was killed, so that a command never
 * works from half of one. A job does that, which keeps its code out of the quick commands.
 */
export async function awaitWholeChanges(context: Context): Promise<void> {
  try {
    if (unfinishedId(context)) await runInBackground(context, 'recover', [], RECOVERY_WAIT_MS);
  } catch (error) {
    // A command that only reads works without our home, and one that changes files meets this again and says so.
    if (!systemCode(error)) throw error;
  }
}
