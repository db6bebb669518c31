// What a skill is known again by, once it has been renamed or moved.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { readText } from '../files/read.js';
import { attempt } from '../store/attempt.js';
import { hashName } from '../text/hash.js';

const MAX_SKILL_BYTES = 16 * 2 ** 20;

export const likenessSchema = z.object({
  /** The folder's identity on its disk. It outlasts any edit, but not a move to another disk. */
  folder: z.string(),
  /** A hash of its SKILL.md, without the name. It outlasts any move, but not an edit. */
  text: z.string(),
});
export type Likeness = z.output<typeof likenessSchema>;

/** Undefined if no skill can be read there. */
export function likenessOf(skill: string): Likeness | undefined {
  return attempt([], skill, () => {
    // The number of a deleted folder soon goes to another, which its time of birth tells apart.
    const { ino, birthtimeNs } = fs.statSync(skill, { bigint: true });
    const text = readText(path.join(skill, 'SKILL.md'), MAX_SKILL_BYTES).replace(/^name:.*$/m, '');
    return { folder: `${ino} ${birthtimeNs}`, text: hashName(text) };
  });
}

/** Where a file system keeps no times of birth, a folder's number alone would match strangers. */
export const isSameFolder = (one: Likeness, other: Likeness): boolean =>
  one.folder === other.folder && !one.folder.endsWith(' 0');
