import fs from 'node:fs';
import path from 'node:path';
import { systemCode } from '../store/errors.js';

const TEMPORARY = /^\.skillwright-(\d+)-\w+\.part$/;
const HELD_OPEN = ['EPERM', 'EACCES', 'EBUSY'];
const MAX_TRIES = 100;
const RETRY_MS = 20;
const swept = new Set<string>();

export const isTemporary = (name: string): boolean => TEMPORARY.test(name);

const isFolder = (file: string): boolean => fs.lstatSync(file, { throwIfNoEntry: false })?.isDirectory() === true;
export const removeAll = (file: string): void => fs.rmSync(file, { recursive: true, force: true, maxRetries: 3 });

/** Waits without leaving synchronous code. */
export function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) !== 'ESRCH';
  }
}

/** Removes what killed processes had begun to write in a folder. It may hold text that was erased since. */
function sweep(folder: string): void {
  try {
    for (const name of fs.readdirSync(folder)) {
      const writer = TEMPORARY.exec(name)?.[1];
      if (writer && !isRunning(Number(writer))) removeAll(path.join(folder, name));
    }
  } catch (error) {
    // In a shared folder it may be another user's, which must not stop our own work.
    if (!systemCode(error)) throw error;
  }
}

/** A free name in the same folder, for what will be renamed to `file`. Threads share a process id, so it has more. */
function temporaryBeside(file: string): string {
  const folder = path.dirname(file);
  if (swept.size < swept.add(folder).size) sweep(folder);
  return path.join(folder, `.skillwright-${process.pid}-${Math.random().toString(36).slice(2)}.part`);
}

/** Runs work on `file`, so that a failure names it: the system names a temporary file, or none. */
export function withFile<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw systemCode(error) ? Object.assign(error as Error, { path: file, dest: undefined }) : error;
  }
}

/** Windows refuses to rename a file while a reader or a virus scanner has it open, which is soon over. */
export function patiently<Result>(rename: () => Result, platform = process.platform): Result {
  for (let tries = 1; ; tries++) {
    try {
      return rename();
    } catch (error) {
      if (platform !== 'win32' || tries === MAX_TRIES || !HELD_OPEN.includes(systemCode(error) ?? '')) throw error;
      pause(RETRY_MS);
    }
  }
}

/** Has `make` write a file or a folder under another name, and then puts that in the place of `target`. */
export function replaceWith(target: string, make: (temporary: string) => void): void {
  const temporary = temporaryBeside(target);
  try {
    withFile(target, () => {
      make(temporary);
      // A rename replaces no folder, so the old one steps aside.
      const old = isFolder(target) && isFolder(temporary) ? temporaryBeside(target) : undefined;
      if (old) patiently(() => fs.renameSync(target, old));
      patiently(() => fs.renameSync(temporary, target));
      if (old) removeAll(old);
    });
  } catch (error) {
    removeAll(temporary);
    throw error;
  }
}

/**
 * Replaces a private file so that no reader sees half of it. Only with `flush` does it also survive a power cut.
 * The libraries for this install signal handlers, under which a busy command ignores Ctrl-C.
 */
export function replaceFile(
  file: string,
  parts: readonly (string | NodeJS.ArrayBufferView)[],
  { flush = false } = {},
): void {
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  replaceWith(file, (temporary) => {
    const descriptor = fs.openSync(temporary, 'wx', 0o600);
    try {
      for (const part of parts) fs.writeFileSync(descriptor, part);
      if (flush) fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  });
}
