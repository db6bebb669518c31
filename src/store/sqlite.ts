import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { DatabaseSyncInstance, DatabaseSyncOptions } from '@photostructure/sqlite';
import { withFile } from '../files/replace.js';

/** Shaped like `node:sqlite`, which takes over once Node 20 is dropped. */
export type Database = DatabaseSyncInstance;

/** The one place that opens SQLite. The native module loads on first use, so other commands never pay for it. */
export function openDatabase(file: string, options: DatabaseSyncOptions = {}): Database {
  const { DatabaseSync } = createRequire(import.meta.url)(
    '@photostructure/sqlite',
  ) as typeof import('@photostructure/sqlite');
  if (!options.readOnly) fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  const database = withFile(file, () => new DatabaseSync(file, options));
  const close = database.close.bind(database);
  // A connection lives on until its statements are collected, and so would the lock of an open transaction.
  const rollBackAndClose = (): void => {
    try {
      if (database.isTransaction) database.exec('ROLLBACK');
    } finally {
      close();
    }
  };
  return Object.defineProperty(database, 'close', { value: rollBackAndClose });
}
