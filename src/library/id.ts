import path from 'node:path';
import { hashName } from '../text/hash.js';

/** The id of the skill in that folder: the folder's name, and a hash of where it lies. */
export function idAt(location: string): string {
  const words = path
    .basename(location)
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['skill'];
  return `${words.join('-')}-${hashName(location).slice(-6)}`;
}
