// A corpus follows an upgrade of Skillwright and a move of its workspace by itself, from what it holds.
import { isPrivatePath } from '../../files/private-names.js';
import type { Database } from '../../store/sqlite.js';
import type { Workspace } from '../../workspace/workspace.js';
import { withoutSecrets } from '../extract/passages.js';
import { READERS, tokensOfPassage } from '../extract/terms.js';
import { followMove } from '../portable.js';
import { factOf, select, setFact } from './tables.js';

const ROWS_AT_ONCE = 1000;

/** Whether a release with other readers, or another analyser or redactor, stored the text. */
export const isOutdated = (database: Database): boolean =>
  READERS !== '' && (factOf(database, 'readers') ?? READERS) !== READERS;

const formerFolder = (database: Database, { folder }: Workspace): string =>
  String(factOf(database, 'folder') ?? folder);

export const hasMoved = (database: Database, workspace: Workspace): boolean =>
  formerFolder(database, workspace) !== workspace.folder;

const pathsIn = (database: Database, table: 'roots' | 'files'): string[] =>
  select<{ path: string }>(database, `SELECT path FROM ${table}`).map(({ path }) => path);

function movePaths(database: Database, from: string, to: string): void {
  for (const table of ['roots', 'files'] as const) {
    const rename = database.prepare(`UPDATE OR REPLACE ${table} SET path = ? WHERE path = ?`);
    for (const path of pathsIn(database, table)) rename.run(followMove(path, from, to), path);
  }
}

/** Redacts each text of the table as this release does, and gives it with its id. */
function* redactAgain(database: Database, table: 'passages' | 'ocr'): Generator<[id: number, text: string]> {
  const next = database.prepare(
    `SELECT rowid AS id, text FROM ${table} WHERE rowid > ? ORDER BY 1 LIMIT ${ROWS_AT_ONCE}`,
  );
  const replace = database.prepare(`UPDATE ${table} SET text = ? WHERE rowid = ?`);
  for (let rows = next.all(0); rows.length > 0; rows = next.all(rows.at(-1).id)) {
    for (const { id, text } of rows) {
      const safe = withoutSecrets(text);
      if (safe !== text) replace.run(safe, id);
      yield [id, safe];
    }
  }
}

/** No original is needed, so text from a disk that is away stays. The next build gives the others to the new readers. */
function indexAgain(database: Database): void {
  database.exec("PRAGMA secure_delete = ON; INSERT INTO terms (terms) VALUES ('delete-all')");
  const queue = database.prepare('UPDATE files SET object = NULL WHERE path = ?');
  for (const path of pathsIn(database, 'files').filter(isPrivatePath)) queue.run(path);
  Array.from(redactAgain(database, 'ocr'));
  const addTerms = database.prepare('INSERT INTO terms (rowid, words) VALUES (?, ?)');
  for (const [id, text] of redactAgain(database, 'passages')) addTerms.run(id, tokensOfPassage(text));
  database.exec('PRAGMA secure_delete = FAST');
}

/** Call it first in a transaction that writes. */
export function catchUp(database: Database, workspace: Workspace): void {
  if (hasMoved(database, workspace)) movePaths(database, formerFolder(database, workspace), workspace.folder);
  if (isOutdated(database)) indexAgain(database);
  setFact(database, 'folder', workspace.folder);
  setFact(database, 'readers', READERS);
}
