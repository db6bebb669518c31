export type Packing = 'zip' | 'gzip' | 'tar';

/** The first byte is compared alone, as the verifier asks this of every file. */
const holds = (bytes: Buffer, mark: string, at = 0): boolean =>
  bytes[at] === mark.charCodeAt(0) && bytes.toString('latin1', at, at + mark.length) === mark;

/** How a file holds others, if it does. Its first bytes tell, as a `.docx`, a `.whl` and a `.jar` are all ZIP files. */
export function packingOf(head: Buffer): Packing | undefined {
  if (holds(head, 'PK\x03\x04')) return 'zip';
  if (holds(head, '\x1f\x8b\x08')) return 'gzip';
  return holds(head, 'ustar', 257) ? 'tar' : undefined;
}
