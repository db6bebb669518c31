import fs from 'node:fs';
import { installedFile } from '../store/installation.js';
import type { Term } from './analyser.js';

/** How little a word says about a subject: it belongs to any chat, to any office work, to daily life, or to none of these. */
export type Register = 'chat' | 'work' | 'life' | 'special';

/** The register of each line of `everyday.txt`. The last line is Chinese. */
const LINES: readonly Register[] = ['chat', 'work', 'life', 'chat'];

/** The build writes where each line's terms end, and then the terms' hashes. */
let table: Int32Array | undefined;

export function registerOf({ hash }: Term): Register {
  table ??= new Int32Array(Uint8Array.prototype.slice.call(fs.readFileSync(installedFile('everyday.bin'))).buffer);
  const place = table.indexOf(hash, LINES.length);
  return place < 0 ? 'special' : (LINES[table.findIndex((end) => place < end)] as Register);
}
