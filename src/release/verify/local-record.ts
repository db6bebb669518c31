// Some programs unpack by the record that stands before a file's data, and others by the one in the directory.
// The library reads the first only on the thread that read the second, and only by a promise.
import type { ArchiveWindow } from './archive-window.js';
import type { Facts } from './listing.js';

/** What the directory says of a file. */
export interface Entry extends Facts {
  /** A character for each byte. */
  name: string;
  /** Where its record stands, and how long its data is. */
  offset: number;
  length: number;
  checksum: number;
  /** Null if it is encrypted. */
  method: number | null;
}

export const DEFLATED = 8;
const STORED = 0;
const SIGNATURE = 0x04034b50;
const AT = { flags: 6, method: 8, checksum: 14, length: 18, size: 22, nameLength: 26, extraLength: 28, name: 30 };
const [ENCRYPTED, TOLD_AFTER_DATA] = [0b1, 0b1000];
const [ZIP64_FIELD, SEE_ZIP64] = [1, 0xffffffff];

/** The size at that offset of the ZIP64 field, which is among the extra fields. */
function wideSize(extra: Buffer, offset: number): number {
  let field = 0;
  while (field + 4 <= extra.length && extra.readUInt16LE(field) !== ZIP64_FIELD)
    field += 4 + extra.readUInt16LE(field + 2);
  return field + 12 + offset <= extra.length ? Number(extra.readBigUInt64LE(field + 4 + offset)) : SEE_ZIP64;
}

/** Where the file's data starts. Throws unless its two records agree. */
export function dataStartOf({ name, offset, length, size, checksum, method }: Entry, window: ArchiveWindow): number {
  if (method !== DEFLATED && method !== STORED) throw new Error('it is encrypted, or compressed by a rare method');
  const head = window.bytesAt(offset, AT.name);
  const nameEnd = AT.name + head.readUInt16LE(AT.nameLength);
  const record = window.bytesAt(offset, nameEnd + head.readUInt16LE(AT.extraLength));
  const flags = record.readUInt16LE(AT.flags);
  const isSame = (local: number, listed: number): boolean =>
    local === listed || (local === 0 && (flags & TOLD_AFTER_DATA) !== 0);
  const sizeAt = (narrow: number, wide: number): number =>
    record.readUInt32LE(narrow) === SEE_ZIP64 ? wideSize(record.subarray(nameEnd), wide) : record.readUInt32LE(narrow);
  const agrees =
    record.readUInt32LE(0) === SIGNATURE &&
    record.toString('latin1', AT.name, nameEnd) === name &&
    record.readUInt16LE(AT.method) === method &&
    (flags & ENCRYPTED) === 0 &&
    isSame(record.readUInt32LE(AT.checksum), checksum) &&
    isSame(sizeAt(AT.size, 0), size) &&
    isSame(sizeAt(AT.length, 8), length);
  if (!agrees) throw new Error('the archive describes it in two ways');
  if (offset + record.length + length > window.archive.size) throw new Error('it ends too soon');
  return offset + record.length;
}
