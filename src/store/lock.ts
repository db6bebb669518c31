import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, SkillwrightError } from './errors.js';
import { openDatabase } from './sqlite.js';

const RETRY_MS = 10;

/**
 * Takes the lock and returns its release, or undefined while another holds it.
 * The lock is an open transaction on an empty SQLite file: the operating system frees it
 * the moment its holder dies, so it never goes stale and is never broken for being old.
 */
function tryLock(file: string): (() => void) | undefined {
  // SQLite refuses a file with stray bytes in it, and a lock has nothing to keep.
  if (fs.statSync(file, { throwIfNoEntry: false })?.size) fs.truncateSync(file);
  const database = openDatabase(file);
  try {
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return () => database.close();
  } catch (error) {
    database.close();
    if (/locked|busy/.test(messageOf(error))) return undefined;
    throw error;
  }
}

/** Runs `work` as the only holder of the lock `file`, across processes. It is not re-entrant. */
export async function withLock<T>(file: string, work: () => T | Promise<T>, waitMs = 60_000): Promise<T> {
  const deadline = Date.now() + waitMs;
  for (let release = tryLock(file); ; release = tryLock(file)) {
    if (release) {
      try {
        return await work();
      } finally {
        release();
      }
    }
    if (Date.now() >= deadline) {
      throw new SkillwrightError({
        code: 'locked',
        kind: 'blocked',
        message: `Another Skillwright process holds ${file}.`,
        hint: 'Wait for it to finish, then run the command again.',
      });
    }
    await sleep(RETRY_MS);
  }
}
