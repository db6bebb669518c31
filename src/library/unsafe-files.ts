// A page that a skill points to instructs the agent as its SKILL.md does, so a safety error withholds it too.
import path from 'node:path';
import { sha256 } from '../files/digest.js';
import { readText } from '../files/read.js';
import { listContents } from '../skill/contents.js';
import { isErrorAt } from '../skill/hazards/hazard.js';
import { findHazards } from '../skill/hazards.js';
import { attempt } from '../store/attempt.js';
import type { Skill } from './skill.js';

export const MAX_SERVED_BYTES: number = 32 * 2 ** 20;

/** The digest by which a text is accepted, if it needs that. A secret does not count, since it is served redacted. */
export function digestIfUnsafe(route: string, text: string): string | undefined {
  const isUnsafe = findHazards(text).some((hazard) => hazard.kind !== 'secret' && isErrorAt(route, hazard));
  return isUnsafe ? sha256(text) : undefined;
}

/** Those digests for the skill's other files, as they are now. */
export function unsafeFilesOf(skill: Pick<Skill, 'kind' | 'path'>): string[] {
  if (skill.kind !== 'skill') return [];
  const folder = path.dirname(skill.path);
  return listContents(folder, Number.POSITIVE_INFINITY).files.flatMap((route) => {
    const file = path.join(folder, route);
    const text = file === skill.path ? undefined : attempt([], file, () => readText(file, MAX_SERVED_BYTES));
    return (text && !text.includes('\0') && digestIfUnsafe(route, text)) || [];
  });
}
