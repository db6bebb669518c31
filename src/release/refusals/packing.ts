/** The first bytes of the formats that nothing here can open. */
const CLOSED = { xz: '\xfd7zXZ\0', '7z': "7z\xbc\xaf'\x1c", RAR: 'Rar!\x1a\x07', zstd: '\x28\xb5\x2f\xfd' };
const CLOSED_NAMES = Object.keys(CLOSED) as (keyof typeof CLOSED)[];

export type Packing = 'zip' | 'gzip' | 'tar' | 'bzip2' | keyof typeof CLOSED;

/** The first byte is compared alone, as the verifier asks this of every file. */
const holds = (bytes: Buffer, mark: string, at = 0): boolean =>
  bytes[at] === mark.charCodeAt(0) && bytes.toString('latin1', at, at + mark.length) === mark;

/** How a file holds others, if it does. Its first bytes tell, as a `.docx`, a `.whl` and a `.jar` are all ZIP files. */
export function packingOf(head: Buffer): Packing | undefined {
  if (holds(head, 'PK\x03\x04')) return 'zip';
  if (holds(head, '\x1f\x8b\x08')) return 'gzip';
  if (holds(head, 'BZh') && holds(head, '1AY&SY', 4)) return 'bzip2';
  return holds(head, 'ustar', 257) ? 'tar' : CLOSED_NAMES.find((name) => holds(head, CLOSED[name]));
}
