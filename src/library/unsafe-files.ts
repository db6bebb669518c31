// A page that a skill points to instructs the agent as its SKILL.md does, so a safety error withholds it too.
import path from 'node:path';
import { sha256 } from '../files/digest.js';
import { readText } from '../files/read.js';
import { listContents } from '../skill/contents.js';
import { isErrorAt } from '../skill/hazards/hazard.js';
import { findHazards } from '../skill/hazards.js';
import { attempt } from '../store/attempt.js';
import { lineAt } from '../text/edits.js';
import type { Skill } from './skill.js';

export const MAX_SERVED_BYTES: number = 32 * 2 ** 20;

/** A file's first safety error, and the digest by which its text is accepted. */
export interface UnsafeFile {
  path: string;
  line: number;
  message: string;
  digest: string;
}

/** A secret does not count, since it is served redacted. */
export function unsafeFile(route: string, text: string): UnsafeFile | undefined {
  const hazard = findHazards(text, { secrets: false }).find((one) => isErrorAt(route, one));
  return hazard && { path: route, line: lineAt(text, hazard.offset), message: hazard.message, digest: sha256(text) };
}

/** Those of the skill's other files that need accepting, as they are now. */
export function unsafeFilesOf(skill: Pick<Skill, 'kind' | 'path'>): UnsafeFile[] {
  if (skill.kind !== 'skill') return [];
  const folder = path.dirname(skill.path);
  return listContents(folder, Number.POSITIVE_INFINITY).files.flatMap((route) => {
    const file = path.join(folder, route);
    const text = file === skill.path ? undefined : attempt([], file, () => readText(file, MAX_SERVED_BYTES));
    return (text && !text.includes('\0') && unsafeFile(route, text)) || [];
  });
}
