import path from 'node:path';
import { attempt } from '../store/attempt.js';
import { readDocument, SKILL_FILE } from './document.js';
import { fieldsOf } from './fields.js';

/** The name under which an eval reads the skill's cases, which need not be its folder's. */
export function nameOfSkill(folder: string): string {
  const [file, own] = [path.join(folder, SKILL_FILE), path.basename(folder)];
  return attempt([], file, () => fieldsOf(readDocument(file), own).name) ?? own;
}
