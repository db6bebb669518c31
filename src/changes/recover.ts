import fs from 'node:fs';
import path from 'node:path';
import { removeAll } from '../files/replace.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { lockPath } from '../store/home.js';
import { withLock } from '../store/lock.js';
import type { Step } from './change.js';
import { entryAt, fingerprintOf } from './content.js';
import { destinationOf, discard, removeEmptyFolders, scratchBeside, witnessOf } from './disk.js';
import { folderOf, undoFile, unfinishedId } from './folders.js';
import { writeRecord } from './history.js';
import { isRespelling, resolveSteps } from './operations.js';
import { perform } from './perform.js';
import { readChange } from './saved.js';

export const pathsOf = (step: Step): string[] => (step.kind === 'move' ? [step.path, step.to] : [step.path]);

/** A move to another file system that was cut short leaves the original and a whole copy. */
function isSpareCopy(step: Step): boolean {
  if (step.kind !== 'move' || !entryAt(step.path) || !entryAt(step.to)) return false;
  const isElsewhere = entryAt(step.path)?.dev !== entryAt(step.to)?.dev || !isRespelling(step.path, step.to);
  const ofAll = (file: string) => fingerprintOf(file, () => false);
  return isElsewhere && ofAll(step.path) === ofAll(step.to);
}

function takeBack(context: Context, step: Step, folder: string): void {
  for (const file of pathsOf(step).flatMap((named) => [named, destinationOf(named)])) {
    for (const left of [scratchBeside(context, file), witnessOf(context, file)]) if (entryAt(left)) removeAll(left);
  }
  try {
    if (isSpareCopy(step)) discard(context, step.path);
    else for (const operation of resolveSteps([step])) perform(context, operation, folder);
  } catch (error) {
    // A step that never ran, or whose file someone has edited since, is left as it is.
    if (!(error instanceof SkillwrightError) || error.kind === 'blocked') throw error;
  }
}

/** Takes back whatever part of an unfinished change was done. The caller holds the lock. */
export function rollBack(context: Context, id: string): void {
  const folder = folderOf(context, id);
  if (fs.existsSync(undoFile(context, id))) {
    const { title, steps, tidy = [] } = readChange(undoFile(context, id));
    for (const step of steps) takeBack(context, step, folder);
    removeEmptyFolders(tidy);
    const stranded = steps.filter(({ path: file }) => path.dirname(path.dirname(file)) === folder && entryAt(file));
    // A folder that could not go back exists nowhere else, so its backup stays, and `history` shows it.
    if (stranded.length > 0) {
      writeRecord(context, { id, title: `${title} (interrupted)`, paths: stranded.flatMap(pathsOf) });
      return;
    }
    fs.rmSync(undoFile(context, id));
  }
  removeAll(folder);
}

/** Runs `work` as the only one who changes files, after taking back what a killed process left half done. */
export function withChangeLock<T>(context: Context, work: () => T | Promise<T>): Promise<T> {
  return withLock(lockPath(context, 'changes'), () => {
    const unfinished = unfinishedId(context);
    if (unfinished) rollBack(context, unfinished);
    return work();
  });
}

/** Call this before planning, so that the plan never rests on half of another change. */
export async function recoverChanges(context: Context): Promise<void> {
  if (unfinishedId(context)) await withChangeLock(context, () => undefined);
}
