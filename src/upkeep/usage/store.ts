import fs from 'node:fs';
import type { Context } from '../../store/context.js';
import { messageOf, SkillwrightError } from '../../store/errors.js';
import { lockPath } from '../../store/home.js';
import { withLock } from '../../store/lock.js';
import { type Database, openDatabase } from '../../store/sqlite.js';
import { refuseNewer } from '../../store/state.js';
import type { Facts } from './facts.js';
import { storeFile } from './files.js';

const VERSION = 1;
/** A first scan in the background may have years of history to get through. */
const LOCK_WAIT_MS = 600_000;

const SCHEMA = `
  CREATE TABLE uses (id TEXT, skill TEXT, host TEXT, project TEXT, at INTEGER, folder TEXT, route TEXT, offer TEXT,
    failures INTEGER, refused INTEGER, PRIMARY KEY (id, skill)) WITHOUT ROWID;
  CREATE TABLE offers (id TEXT, skill TEXT, host TEXT, project TEXT, at INTEGER, PRIMARY KEY (id, skill)) WITHOUT ROWID;
  CREATE TABLE spans (id TEXT PRIMARY KEY, host TEXT, project TEXT, first INTEGER, last INTEGER, sight TEXT) WITHOUT ROWID;
  CREATE TABLE last_scan (token TEXT, at INTEGER);
  PRAGMA user_version = ${VERSION}`;

/** Each takes a fact any number of times, in any order, with the same result. */
const INSERTS: Record<keyof Facts, string> = {
  uses: `INSERT INTO uses VALUES (:id, :skill, :host, :project, :at, :folder, :route, :offer, :failures, :refused)
    ON CONFLICT DO UPDATE SET at = min(at, :at), failures = max(failures, :failures), refused = max(refused, :refused)`,
  offers: 'INSERT INTO offers VALUES (:id, :skill, :host, :project, :at) ON CONFLICT DO UPDATE SET at = min(at, :at)',
  spans: `INSERT INTO spans VALUES (:id, :host, :project, :first, :last, :sight)
    ON CONFLICT DO UPDATE SET first = min(first, :first), last = max(last, :last)`,
};

export interface StoreOptions {
  /** Whatever is written is taken back. */
  dryRun?: boolean;
  waitMs?: number;
}

function open(file: string): Database {
  const store = openDatabase(file);
  try {
    // What `forget` deletes must not linger in free pages.
    store.exec('PRAGMA secure_delete = ON; BEGIN');
    const { user_version: version } = store.prepare('PRAGMA user_version').get();
    refuseNewer(file, version, VERSION);
    if (version === 0) store.exec(SCHEMA);
    return store;
  } catch (error) {
    store.close();
    if (error instanceof SkillwrightError) throw error;
    const hint = 'Restore it from a backup, or move it away to count afresh from the transcripts that are left.';
    throw new SkillwrightError({
      code: 'unreadable_state',
      message: `${file} cannot be read: ${messageOf(error)}.`,
      hint,
    });
  }
}

/** Runs `work` as the only user of the durable counts, in one transaction. */
export function withStore<T>(
  context: Context,
  options: StoreOptions,
  work: (store: Database) => T | Promise<T>,
): Promise<T> {
  const file = storeFile(context);
  const run = async (): Promise<T> => {
    // SQLite would make the file readable by others.
    if (!options.dryRun) fs.closeSync(fs.openSync(file, 'a', 0o600));
    const store = open(fs.existsSync(file) ? file : ':memory:');
    try {
      const result = await work(store);
      store.exec(options.dryRun ? 'ROLLBACK' : 'COMMIT');
      return result;
    } finally {
      store.close();
    }
  };
  return withLock(lockPath(context, 'usage'), run, options.waitMs ?? LOCK_WAIT_MS);
}

export function addFacts(store: Database, batches: readonly Facts[]): void {
  for (const table of Object.keys(INSERTS) as (keyof Facts)[]) {
    const insert = store.prepare(INSERTS[table]);
    for (const facts of batches) for (const fact of facts[table]) insert.run(fact);
  }
}

/** Every project of which anything is kept. */
export function knownProjects(store: Database): string[] {
  const rows = store
    .prepare('SELECT project FROM spans UNION SELECT project FROM uses UNION SELECT project FROM offers')
    .all();
  return rows.map(({ project }) => project);
}
