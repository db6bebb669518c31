// The few ways in which a Change touches the disk. Each leaves every path either as it was or as it should be.
import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath } from '../files/paths.js';
import type { Context } from '../store/context.js';
import { systemCode } from '../store/errors.js';
import { hashName } from '../text/hash.js';
import type { StepOf } from './change.js';
import { type Bytes, entryAt, readIfPresent, sameBytes, toBytes } from './content.js';

/** Where a write to the path lands: a dot-file that is a link stays one, even if its target is yet to be made. */
export function destinationOf(file: string): string {
  if (!entryAt(file)?.isSymbolicLink()) return file;
  const folder = path.dirname(file);
  return realPath(file) ?? path.resolve(realPath(folder) ?? folder, fs.readlinkSync(file));
}

/** The name is fixed, so that whoever holds the lock next can clear what a killed process left. */
export function scratchBeside(context: Context, file: string): string {
  return path.join(path.dirname(file), `.skillwright-${hashName(context.home + file)}.tmp`);
}

export function removeAll(file: string): void {
  fs.rmSync(file, { recursive: true, force: true, maxRetries: 3 });
}

function makeParent(context: Context, file: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: isInside(context.home, file) ? 0o700 : undefined });
}

/** The folders above the path that do not exist yet, the deepest first. */
export function missingFolders(file: string): string[] {
  const folder = path.dirname(file);
  return folder === file || fs.existsSync(folder) ? [] : [folder, ...missingFolders(folder)];
}

export function removeEmptyFolders(folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    if (entryAt(folder)?.isDirectory() && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  }
}

function writeLike(scratch: string, bytes: Buffer, model: fs.Stats | undefined, { mode, flush }: Manner): void {
  removeAll(scratch);
  fs.writeFileSync(scratch, bytes, { flag: 'wx', mode: model ? 0o600 : mode, flush });
  if (!model) return;
  if (process.getuid?.() === 0 && model.uid + model.gid > 0) fs.chownSync(scratch, model.uid, model.gid);
  fs.chmodSync(scratch, model.mode & 0o7777);
}

interface Manner {
  mode?: number;
  flush: boolean;
}

/** Replaces the file if it still holds `before`, and says whether it did. */
export function swapFile(context: Context, given: string, before: Bytes, after: Bytes, manner: Manner): boolean {
  const file = destinationOf(given);
  const scratch = scratchBeside(context, file);
  const seen = entryAt(file);
  if (after) {
    if (!seen) makeParent(context, file);
    writeLike(scratch, after, seen, manner);
  }
  // A host ignores our lock, so the last look before the rename is the quickest there is.
  const isUntouched = (now = entryAt(file)): boolean => now?.ino === seen?.ino && now?.ctimeMs === seen?.ctimeMs;
  if (!sameBytes(readIfPresent(file), before) || !isUntouched()) {
    removeAll(scratch);
    return false;
  }
  if (after) fs.renameSync(scratch, file);
  else fs.rmSync(file);
  return true;
}

/** Removes a folder so that nobody sees half of it. */
export function discard(context: Context, file: string): void {
  const scratch = scratchBeside(context, file);
  fs.renameSync(file, scratch);
  removeAll(scratch);
}

export function movePath(context: Context, from: string, to: string): void {
  makeParent(context, to);
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (systemCode(error) !== 'EXDEV') throw error;
    const scratch = scratchBeside(context, to);
    fs.cpSync(from, scratch, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    fs.renameSync(scratch, to);
    discard(context, from);
  }
}

/** Makes the folder or link of a `place` step, at a path where nothing is. */
export function build(context: Context, destination: string, what: StepOf<'place'>['what']): void {
  makeParent(context, destination);
  // Windows lets anyone make a junction, but not a symbolic link. Other systems ignore the type.
  if ('link' in what) fs.symlinkSync(what.link, destination, 'junction');
  else {
    fs.mkdirSync(destination);
    for (const { path: inner, content, mode } of what.files) {
      const file = path.join(destination, inner);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, toBytes(content), { flag: 'wx', mode });
    }
  }
}
