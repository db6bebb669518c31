import type { Database } from '../../store/sqlite.js';

export const VERSION = 1;

// No table has a constraint that can fail halfway: FTS5 writes out all that it holds whenever a statement might.
export const SCHEMA: string = `
  BEGIN;
  -- What was named to the build. A registered one came from the list of sources.
  CREATE TABLE roots (path TEXT PRIMARY KEY, url TEXT, registered INTEGER) WITHOUT ROWID;
  -- A name. It has an object once indexed, trouble if it never will be, and neither while it is queued.
  CREATE TABLE files (path TEXT PRIMARY KEY, stamp REAL, bytes INTEGER, sha256 TEXT, format TEXT, object INTEGER,
    trouble TEXT) WITHOUT ROWID;
  CREATE INDEX files_by_object ON files (object);
  CREATE INDEX files_queued ON files (object) WHERE object IS NULL AND trouble IS NULL;
  -- The text of one content under one policy. Its row is written after its last passage.
  CREATE TABLE objects (id INTEGER PRIMARY KEY, sha256 TEXT, policy TEXT, skipped TEXT);
  CREATE INDEX objects_by_content ON objects (sha256, policy);
  CREATE TABLE passages (id INTEGER PRIMARY KEY, object INTEGER, member TEXT, page INTEGER, part TEXT, line INTEGER,
    needs_ocr INTEGER, text TEXT);
  CREATE INDEX passages_by_object ON passages (object);
  CREATE INDEX passages_for_ocr ON passages (object, member, page) WHERE needs_ocr;
  CREATE VIRTUAL TABLE terms USING fts5 (words, content = '', contentless_delete = 1, tokenize = ascii);
  INSERT INTO terms (terms, rank) VALUES ('hashsize', 8388608), ('automerge', 8);
  CREATE TABLE ocr (sha256 TEXT, member TEXT, page INTEGER, language TEXT, text TEXT);
  CREATE INDEX ocr_by_content ON ocr (sha256);
  CREATE TABLE facts (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
  PRAGMA user_version = ${VERSION};
  COMMIT;`;

/** The rows of a query, in the shape that the caller knows its columns to have. */
export function select<Row>(database: Database, sql: string, ...values: (string | number | null)[]): Row[] {
  return database.prepare(sql).all(...values) as Row[];
}

type Fact = 'folder' | 'readers' | 'policy' | 'last id';

export function factOf(database: Database, key: Fact): string | number | undefined {
  return select<{ value: string | number }>(database, 'SELECT value FROM facts WHERE key = ?', key)[0]?.value;
}

export function setFact(database: Database, key: Fact, value: string | number): void {
  database.prepare('INSERT OR REPLACE INTO facts VALUES (?, ?)').run(key, value);
}
