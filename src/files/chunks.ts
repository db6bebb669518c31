import fs from 'node:fs';
import { withRegularFile } from './read.js';

const CHUNK_BYTES = 2 ** 18;
const chunk = Buffer.allocUnsafe(CHUNK_BYTES);

/**
 * Reads a regular file in constant memory, and returns what the system said of it beforehand.
 * All reads share the buffer that `onChunk` sees, so it copies what it keeps.
 */
export function readInChunks(
  file: string,
  onChunk: (bytes: Buffer) => void,
  { limit = Number.POSITIVE_INFINITY, flags = 0 } = {},
): fs.Stats {
  return withRegularFile(file, limit, flags, (descriptor, stats) => {
    // Counting chunks by the first size ends the reading of a file that never stops growing.
    for (let position = 0; position < stats.size; position += CHUNK_BYTES)
      onChunk(chunk.subarray(0, fs.readSync(descriptor, chunk, 0, CHUNK_BYTES, position)));
    return stats;
  });
}
