import fs from 'node:fs';
import path from 'node:path';
import { upwardsFrom } from '../files/paths.js';
import { readText } from '../files/read.js';

export const ATTRIBUTES_FILE = '.gitattributes';
export const KEEP_LINE_ENDS = '* -text';

/** Whether the author has told git, in or above the folder, to leave line ends alone. */
export function keepsLineEnds(folder: string): boolean {
  return upwardsFrom(folder).some((place) => {
    const file = path.join(place, ATTRIBUTES_FILE);
    return fs.existsSync(file) && /^\*\*?\s+-text\b/m.test(readText(file, 2 ** 24));
  });
}
