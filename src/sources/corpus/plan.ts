import fs from 'node:fs';
import { dirname } from 'node:path';
import { isInside } from '../../files/paths.js';
import { MISSING, stampOf } from '../../files/stamp.js';
import { type Diagnostic, SkillwrightError } from '../../store/errors.js';
import type { Database } from '../../store/sqlite.js';
import { formatNumber } from '../../text/format.js';
import { sizeOf, underAny, walkFiles } from '../walk.js';
import { factOf, select, setFact } from './tables.js';

const MAX_FILES = 500_000;

export interface Root {
  path: string;
  /** Where a snapshot was fetched from. */
  url?: string;
  registered: boolean;
}

export interface Pending {
  path: string;
  stamp: number;
  bytes: number;
  trouble?: Diagnostic;
}

/** How the disk differs from the corpus. */
export interface Plan {
  /** New, changed or still queued. */
  pending: Pending[];
  gone: string[];
  leftOut: string[];
  /** Roots that cannot be reached now. What was read from them stays. */
  away: string[];
}

export function readRoots(database: Database): Root[] {
  const rows = select<{ path: string; url: string | null; registered: number }>(database, 'SELECT * FROM roots');
  return rows.map(({ path, url, registered }) => ({ path, url: url ?? undefined, registered: registered === 1 }));
}

/** Every file's stamp. It is null for one that must be looked at again even if it has not changed. */
export function readStamps(database: Database, policy: string, retry: boolean): Map<string, number | null> {
  const isCurrent = factOf(database, 'policy') === policy;
  const isSettled = retry ? 'object IS NOT NULL' : 'object IS NOT NULL OR trouble IS NOT NULL';
  const sql = `SELECT path, iif(? AND (${isSettled}), stamp, NULL) AS stamp FROM files`;
  const rows = select<{ path: string; stamp: number | null }>(database, sql, Number(isCurrent));
  return new Map(rows.map(({ path, stamp }) => [path, stamp]));
}

/**
 * The roots with known files that may have moved, or lie on a disk that is unplugged. A file that is missing from a
 * folder that is still there was deleted, and so was a folder that is missing from another root.
 */
function rootsAway(roots: readonly string[], known: ReadonlyMap<string, number | null>): string[] {
  const isUnderRoot = underAny(roots);
  return roots.filter((root) => {
    if (fs.existsSync(root) || isUnderRoot(dirname(root))) return false;
    if (known.has(root)) return known.get(root) !== MISSING && !fs.existsSync(dirname(root));
    return [...known.keys()].some((file) => isInside(root, file));
  });
}

/** Compares the roots with the known stamps, reading no file. With `isAll`, what lies under no root is gone too. */
export function planBuild(roots: readonly string[], known: ReadonlyMap<string, number | null>, isAll: boolean): Plan {
  const plan: Plan = { pending: [], gone: [], leftOut: [], away: rootsAway(roots, known) };
  const isAway = underAny(plan.away);
  const seen = new Set<string>();
  for (const root of roots.filter((one) => !isAway(one))) {
    for (const { path, isLeftOut, trouble } of walkFiles(root)) {
      if (isLeftOut) plan.leftOut.push(path);
      if (isLeftOut || seen.size === seen.add(path).size) continue;
      if (seen.size > MAX_FILES) {
        const message = `${root} brings the corpus past its limit of ${formatNumber(MAX_FILES)} files.`;
        throw new SkillwrightError({ code: 'tree_too_large', message, hint: 'Name smaller folders.' });
      }
      const stamp = trouble ? 0 : stampOf(path);
      if (stamp !== known.get(path)) plan.pending.push({ path, stamp, bytes: trouble ? 0 : sizeOf(path), trouble });
    }
  }
  const isUnderRoot = underAny(roots);
  plan.gone = [...known.keys()].filter((file) => !seen.has(file) && !isAway(file) && (isAll || isUnderRoot(file)));
  return plan;
}

/** Queues the pending files and drops the vanished ones, so that the count is right before any work is done. */
export function recordPlan(database: Database, { pending, gone }: Plan, roots: readonly Root[], policy: string): void {
  // Files outside this build's roots were settled under the old policy too.
  if (factOf(database, 'policy') !== policy) database.exec('UPDATE files SET stamp = NULL');
  setFact(database, 'policy', policy);
  database.exec('DELETE FROM roots');
  const addRoot = database.prepare('INSERT OR REPLACE INTO roots VALUES (?, ?, ?)');
  for (const { path, url = null, registered } of roots) addRoot.run(path, url, Number(registered));
  const drop = database.prepare('DELETE FROM files WHERE path = ?');
  for (const path of gone) drop.run(path);
  const queue = database.prepare('INSERT OR REPLACE INTO files (path, stamp, bytes, trouble) VALUES (?, ?, ?, ?)');
  for (const { path, stamp, bytes, trouble } of pending)
    queue.run(path, stamp, bytes, trouble ? JSON.stringify(trouble) : null);
}
