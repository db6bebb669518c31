import fs from 'node:fs';

/** The stamp of a path that leads nowhere. */
export const MISSING = 0;

/** Paths with the stamps that they had when something was worked out from them. */
export type Watched = [path: string, stamp: number][];

const QUIET = { throwIfNoEntry: false } as const;
// File times move in clock ticks, so a second write within one tick would leave the same stamp.
const TICK_MS = 10;

/** A number that changes whenever the file, or the folder's list of entries, does. */
export function stampOf(file: string): number {
  try {
    const stats = fs.statSync(file, QUIET);
    if (!stats) return MISSING;
    const stamp = stats.ctimeMs + stats.mtimeMs / 3 + stats.size * Math.PI + (stats.ino % 2 ** 32) * Math.E;
    return Math.abs(Date.now() - stats.ctimeMs) < TICK_MS ? -stamp * Math.random() : stamp;
  } catch {
    // A loop of links or a forbidden folder reads as absent until that changes.
    return MISSING;
  }
}

export function isUnchanged(watched: Watched): boolean {
  return watched.every((entry) => stampOf(entry[0]) === entry[1]);
}
