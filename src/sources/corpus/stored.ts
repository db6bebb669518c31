import type { Database } from '../../store/sqlite.js';
import type { Passage } from '../extract/passages.js';
import { select } from './tables.js';

/** A passage with the files that hold it. */
export interface StoredPassage extends Passage {
  id: number;
  sha256: string;
  /** By path. */
  files: [NamedFile, ...NamedFile[]];
}

interface NamedFile {
  path: string;
  stamp: number;
  sha256: string;
  format: string;
  url: string | null;
}

interface Row {
  id: number;
  object: number;
  member: string | null;
  page: number | null;
  part: string | null;
  line: number;
  text: string;
}

function passageOf({ member, page, part, line, text }: Row): Passage {
  return { member: member ?? undefined, page: page ?? undefined, part: part ?? undefined, line, text };
}

/** Undefined if there is no such passage, or no file holds it any more. */
export function passageById(database: Database, id: number): StoredPassage | undefined {
  const [row] = select<Row>(database, 'SELECT * FROM passages WHERE id = ?', id);
  if (!row) return undefined;
  const sql =
    'SELECT path, stamp, sha256, format, url FROM files LEFT JOIN roots USING (path) WHERE object = ? ORDER BY path';
  const [first, ...copies] = select<NamedFile>(database, sql, row.object);
  return first && { ...passageOf(row), id, sha256: first.sha256, files: [first, ...copies] };
}

/** The passages of a content in order, OCR included, or undefined if the corpus does not hold it. */
export function passagesOfContent(database: Database, sha256: string, policy: string): Passage[] | undefined {
  const [object] = select<{ id: number }>(
    database,
    'SELECT id FROM objects WHERE sha256 = ? AND policy = ?',
    sha256,
    policy,
  );
  return (
    object && select<Row>(database, 'SELECT * FROM passages WHERE object = ? ORDER BY id', object.id).map(passageOf)
  );
}

/** What names a stretch of a passage in a query's answer, and to `evidence add --hit`. */
export function hitId({ id, sha256 }: StoredPassage, start: number, end: number): string {
  return [sha256.slice(0, 4), ...[id, start, end].map((number) => number.toString(36))].join('-');
}

export function passageOfHit(
  database: Database,
  hit: string,
): { passage: StoredPassage; start: number; end: number } | undefined {
  const [id = 0, start = 0, end = 0] = hit
    .split('-')
    .slice(1)
    .map((digits) => Number.parseInt(digits, 36) || 0);
  const passage = passageById(database, id);
  return passage && start < end && hitId(passage, start, end) === hit ? { passage, start, end } : undefined;
}

/** How many files a budget or an interruption has left for the next build. */
export function countQueued(database: Database): number {
  const sql = 'SELECT count(*) AS queued FROM files INDEXED BY files_queued WHERE object IS NULL AND trouble IS NULL';
  return select<{ queued: number }>(database, sql)[0]?.queued ?? 0;
}
