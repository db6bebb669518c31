// Carries out one operation, and says how to take it back.
import fs from 'node:fs';
import path from 'node:path';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import type { Step } from './change.js';
import { contentOrNull, digestOf, sameBytes } from './content.js';
import { build, movePath, swapFile } from './disk.js';
import { reverse } from './edits.js';
import { performJob } from './jobs.js';
import { type Operation, type Rewrite, readFor, rewriteOf } from './operations.js';

const PATIENCE_MS = 5000;

/** The steps that revert the operation. `shelf` is its own folder in the backup. */
export function inverseOf(operation: Operation, shelf: string): Step[] {
  const { path: file } = operation.step;
  if (operation.kind === 'mode') return [{ kind: 'mode', path: file, mode: operation.before }];
  if (operation.kind === 'job')
    return [{ ...operation.step, before: operation.step.after, after: operation.step.before }];
  if (operation.kind === 'move') return [{ kind: 'move', path: operation.step.to, to: file }];
  if (operation.kind === 'place') {
    const { fingerprint: expected, files } = operation;
    const away: Step = { kind: 'move', path: file, to: path.join(shelf, 'new'), expected, files };
    return operation.isReplacing ? [away, { kind: 'move', path: path.join(shelf, 'old'), to: file }] : [away];
  }
  const { step, before, after, mode, done, isAsPlanned } = operation;
  if (step.lasting) return [];
  if (step.kind === 'file') {
    const [from, to] = isAsPlanned ? [step.after, step.before] : [contentOrNull(after), contentOrNull(before)];
    return [{ ...step, before: from, after: to, mode }];
  }
  const exact = { digest: digestOf(after), content: contentOrNull(before) };
  return [{ ...step, edits: done.map(reverse).reverse(), exact, mode }];
}

/** Writes the file. If someone else got there first, it starts again from their bytes, and tells `onRetry` the outcome. */
function performRewrite(context: Context, planned: Rewrite, onRetry: (rewrite: Rewrite) => void): void {
  const { step } = planned;
  const isContended = step.kind === 'config';
  const deadline = Date.now() + PATIENCE_MS;
  for (let rewrite = planned; Date.now() < deadline; rewrite = rewriteOf(step, readFor(step))) {
    if (sameBytes(rewrite.before, rewrite.after)) return;
    // Thousands of files would take minutes to flush, and their backup is flushed. A retry must be quick to win.
    const flush = isContended && rewrite === planned;
    if (!swapFile(context, step.path, rewrite.before, rewrite.after, { mode: step.mode, flush, isContended })) continue;
    if (rewrite !== planned) onRetry(rewrite);
    return;
  }
  throw busyFile(step.path);
}

export function busyFile(file: string): SkillwrightError {
  return new SkillwrightError({
    code: 'busy_file',
    kind: 'blocked',
    message: `Another program keeps writing ${file}, so nothing was changed.`,
    hint: 'Close that program, then run the command again.',
  });
}

export function perform(
  context: Context,
  operation: Operation,
  shelf: string,
  onRetry: (rewrite: Rewrite) => void = () => undefined,
): void {
  const { path: file } = operation.step;
  if (operation.kind === 'rewrite') performRewrite(context, operation, onRetry);
  else if (operation.kind === 'job') performJob(context, operation.step);
  else if (operation.kind === 'mode') fs.chmodSync(file, operation.step.mode);
  else if (operation.kind === 'move') movePath(context, file, operation.step.to);
  else {
    build(context, path.join(shelf, 'new'), operation.step.what);
    if (operation.isReplacing) movePath(context, file, path.join(shelf, 'old'));
    movePath(context, path.join(shelf, 'new'), file);
  }
}
