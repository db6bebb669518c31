// Every vector that a model has made, by the text that it was made from. It outlives the index and our upgrades.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Context, Progress } from '../../store/context.js';
import { systemCode } from '../../store/errors.js';
import { type Database, openDatabase } from '../../store/sqlite.js';
import type { Encoder } from './encoder.js';
import type { Model } from './model.js';

/** What an interruption can lose. */
const TEXTS_PER_COMMIT = 128;

const keyOf = (text: string): Buffer => createHash('sha256').update(text).digest().subarray(0, 12);

/** A model's vectors are normalised, so one of another length shows damage that SQLite cannot see. */
function isSound(vector: Float32Array): boolean {
  const length = Math.hypot(...vector);
  return vector.length > 0 && (length === 0 || Math.abs(length - 1) < 1e-5);
}

function open(file: string): Database {
  const database = openDatabase(file);
  try {
    database.exec('PRAGMA synchronous = OFF; CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)');
    if (database.prepare('PRAGMA integrity_check(1)').get().integrity_check === 'ok') return database;
    throw new Error(`${file} is damaged`);
  } catch (error) {
    database.close();
    throw error;
  }
}

export class VectorStore {
  private readonly database: Database;

  /** The caller holds the lock on embedding. */
  constructor(
    context: Context,
    model: Model,
    private readonly encoder: () => Promise<Encoder>,
    private readonly progress?: Progress,
  ) {
    const file = path.join(context.home, 'models', '.vectors', `${model.key}.db`);
    try {
      this.database = open(file);
    } catch (error) {
      // A full disk is no reason to throw hours of work away. Whatever else is wrong with a cache, the remedy is the same.
      if (systemCode(error)) throw error;
      fs.rmSync(file, { force: true });
      this.database = open(file);
    }
  }

  /** The vector of each text. The model sees only those that it has not seen before. */
  async vectorsOf(texts: readonly string[], label: string): Promise<Float32Array[]> {
    const select = this.database.prepare('SELECT vector FROM vectors WHERE key = ?');
    const insert = this.database.prepare('INSERT OR REPLACE INTO vectors VALUES (?, ?)');
    const stored = (text: string): Float32Array => {
      const bytes = new Uint8Array(select.get(keyOf(text))?.vector ?? []);
      return new Float32Array(bytes.buffer, 0, bytes.length >> 2);
    };
    const unseen = [...new Set(texts)].filter((text) => !isSound(stored(text)));
    for (let done = 0; done < unseen.length; done += TEXTS_PER_COMMIT) {
      this.progress?.(label, done, unseen.length);
      const batch = unseen.slice(done, done + TEXTS_PER_COMMIT);
      const vectors = await (await this.encoder()).encode(batch);
      this.database.exec('BEGIN');
      for (const [place, vector] of vectors.entries())
        insert.run(keyOf(batch[place] as string), new Uint8Array(vector.buffer));
      this.database.exec('COMMIT');
    }
    this.progress?.(label, unseen.length, unseen.length);
    return texts.map(stored);
  }

  close(): void {
    this.database.close();
  }
}
