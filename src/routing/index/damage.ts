// Finds what a power cut or the disk has spoilt, and removes it, so that every reader finds it missing.
import fs from 'node:fs';
import { crc32 } from 'node:zlib';
import { readInChunks } from '../../files/chunks.js';
import type { Context } from '../../store/context.js';
import { systemCode } from '../../store/errors.js';
import { cachePath } from '../../store/home.js';
import { readJsonCache } from '../../store/quick-cache.js';
import { type Manifest, manifestName } from './stored.js';

/** Removes the file unless this is its CRC-32. */
export function removeIfDamaged(file: string, check: number): void {
  try {
    let found = 0;
    readInChunks(file, (bytes) => {
      found = crc32(bytes, found);
    });
    if (found !== check) fs.rmSync(file);
  } catch (error) {
    if (!systemCode(error)) throw error;
  }
}

export function removeDamaged(context: Context, shelf: string): void {
  for (const { file, check } of readJsonCache<Manifest>(context, manifestName(shelf))?.segments ?? [])
    removeIfDamaged(cachePath(context, shelf, file), check);
}
