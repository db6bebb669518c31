import fs from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import type { Context } from './context.js';
import { systemCode } from './errors.js';
import { cachePath } from './home.js';

const CHECK_BYTES = 4;

/** What `writeCache` stored under this name, or undefined if it is absent, damaged or from another build. */
export function readCache<T>(context: Context, name: string): T | undefined {
  try {
    const bytes = fs.readFileSync(cachePath(context, name));
    const body = bytes.subarray(CHECK_BYTES);
    return bytes.readUInt32LE(0) === crc32(body) ? (deserialize(body) as T) : undefined;
  } catch {
    // Whatever is wrong with a cache, the remedy is the same: the caller works it out again.
    return undefined;
  }
}

/** Stores any structured value, typed arrays and maps included. A disk that refuses costs only time. */
export function writeCache(context: Context, name: string, value: unknown): void {
  const body = serialize(value);
  const check = Buffer.alloc(CHECK_BYTES);
  check.writeUInt32LE(crc32(body));
  const file = cachePath(context, name);
  try {
    // The check shows a reader that a file is not whole. Renaming one over another would start a write to the disk.
    if (fs.existsSync(file)) fs.unlinkSync(file);
    else fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    const descriptor = fs.openSync(file, 'wx', 0o600);
    try {
      fs.writevSync(descriptor, [check, body]);
    } finally {
      fs.closeSync(descriptor);
    }
  } catch (error) {
    if (!systemCode(error)) throw error;
  }
}
