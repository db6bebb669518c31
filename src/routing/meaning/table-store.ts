// Writing the tables of vectors, and checking them. The hook does neither.
import { crc32 } from 'node:zlib';
import { replaceFile } from '../../files/replace.js';
import { removeIfDamaged } from '../index/damage.js';
import type { BuiltSegment } from '../ranker/segment-builder.js';
import { CHECK_BYTES } from './table.js';

/** The CRC-32 of any bytes that are followed by their own CRC-32. */
const RESIDUE = 0x2144df1c;

export interface TableContent {
  width: number;
  /** The cosine that this model gives to texts that have nothing to do with each other. */
  baseline: number;
  documents: Int8Array[];
  /** By the key of the word's term. */
  words: Map<number, Int8Array>;
  mentions?: BuiltSegment;
}

export function writeTable(file: string, { width, baseline, documents, words, mentions }: TableContent): void {
  const { bytes = new Uint8Array(0), shape } = mentions ?? {};
  const header = Float64Array.of(width, documents.length, words.size, baseline, bytes.length, shape?.bucketBits ?? 0);
  const parts = [header, Int32Array.from(words.keys()), ...documents, ...words.values()];
  const body = Buffer.concat([...parts.map(({ buffer }) => new Uint8Array(buffer)), bytes]);
  const check = Buffer.alloc(CHECK_BYTES);
  check.writeUInt32LE(crc32(body));
  replaceFile(file, [body, check]);
}

export const removeDamagedTable = (file: string): void => removeIfDamaged(file, RESIDUE);
