import fs from 'node:fs';
import path from 'node:path';
import { messageOf, SkillwrightError, systemCode } from '../../store/errors.js';
import { withLock } from '../../store/lock.js';
import { type Database, openDatabase } from '../../store/sqlite.js';
import { refuseNewer } from '../../store/state.js';
import type { Workspace } from '../../workspace/workspace.js';
import { catchUp, hasMoved, isOutdated } from './catch-up.js';
import { SCHEMA, select, VERSION } from './tables.js';

/** Long enough for another process to bring a large corpus up to date. */
const BUSY_MS = 300_000;

function corpusFolder({ folder }: Workspace): string {
  return path.join(folder, 'corpus');
}

const databaseFile = (workspace: Workspace): string => path.join(corpusFolder(workspace), 'corpus.db');

function versionOf(database: Database, file: string): number {
  const [{ user_version: version } = { user_version: 0 }] = select<{ user_version: number }>(
    database,
    'PRAGMA user_version',
  );
  refuseNewer(file, version, VERSION);
  return version;
}

function explainDamage(workspace: Workspace, error: unknown): unknown {
  if (!/not a database|malformed|corrupt/.test(messageOf(error)) || error instanceof SkillwrightError) return error;
  return new SkillwrightError({
    code: 'corpus_damaged',
    kind: 'problem',
    message: `${databaseFile(workspace)} is damaged.`,
    hint: `Delete that file and build again; your originals are untouched.`,
  });
}

/** Without a write-ahead log, a reader creates no files and needs no right to. The log stays if one is reading now. */
function leaveAsOneFile(database: Database): void {
  try {
    database.exec('PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE');
  } catch (error) {
    if (!/locked|busy/.test(messageOf(error))) throw error;
  }
}

function beginWriting(database: Database, workspace: Workspace): void {
  const isNew = versionOf(database, databaseFile(workspace)) === 0;
  database.exec('PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL');
  // With the sweep's own setting, this leaves no removed text in the file.
  database.exec('PRAGMA secure_delete = FAST');
  if (isNew) database.exec(SCHEMA);
  database.exec('PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 4000; BEGIN IMMEDIATE');
  catchUp(database, workspace);
}

function endWriting(database: Database): void {
  database.exec('COMMIT');
  leaveAsOneFile(database);
}

function withDatabase<Result>(workspace: Workspace, readOnly: boolean, work: (database: Database) => Result): Result {
  const database = openDatabase(databaseFile(workspace), { readOnly, timeout: BUSY_MS });
  try {
    return work(database);
  } catch (error) {
    throw explainDamage(workspace, error);
  } finally {
    database.close();
  }
}

function readAsStored<Result>(workspace: Workspace, read: (database: Database) => Result): Result | undefined {
  if (!fs.existsSync(databaseFile(workspace))) return undefined;
  // A journal may be that of a killed writer, which only a connection that may write can roll back.
  const readOnly = !fs.existsSync(`${databaseFile(workspace)}-journal`);
  return withDatabase(workspace, readOnly, (database) => {
    database.exec('BEGIN');
    return versionOf(database, databaseFile(workspace)) === 0 ? undefined : read(database);
  });
}

/** It is one transaction, so it needs no lock but SQLite's own. */
function bringUpToDate(workspace: Workspace): void {
  withDatabase(workspace, false, (database) => {
    beginWriting(database, workspace);
    endWriting(database);
  });
}

/** Gives what `read` gives, or undefined if no corpus has been built. A build may run meanwhile. */
export function readCorpusIfAny<Result>(
  workspace: Workspace,
  read: (database: Database) => Result,
): Result | undefined {
  const found = readAsStored(workspace, (database) => {
    const mustCatchUp = isOutdated(database);
    return mustCatchUp || hasMoved(database, workspace) ? { mustCatchUp } : { result: read(database) };
  });
  if (found?.mustCatchUp === undefined) return found?.result;
  try {
    bringUpToDate(workspace);
  } catch (error) {
    // Former paths still say where a passage is from, but outdated text could hold what this release would redact.
    if (found.mustCatchUp || !systemCode(error)) throw error;
  }
  return readAsStored(workspace, read);
}

export function readCorpus<Result extends object>(workspace: Workspace, read: (database: Database) => Result): Result {
  const result = readCorpusIfAny(workspace, read);
  if (result) return result;
  throw new SkillwrightError({
    code: 'no_corpus',
    message: `${workspace.folder} has no corpus yet.`,
    hint: 'Run `skillwright corpus build PATH`.',
  });
}

/** Runs `write` in a transaction, which it may commit and begin again, as the corpus's only writer. */
export function writeCorpus<Result>(
  workspace: Workspace,
  write: (database: Database) => Result | Promise<Result>,
): Promise<Result> {
  return withLock(path.join(corpusFolder(workspace), 'build.lock'), async () => {
    const database = openDatabase(databaseFile(workspace), { timeout: BUSY_MS });
    try {
      beginWriting(database, workspace);
      const result = await write(database);
      endWriting(database);
      return result;
    } catch (error) {
      throw explainDamage(workspace, error);
    } finally {
      database.close();
    }
  });
}
