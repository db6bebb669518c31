import { SkillwrightError, systemCode } from '../store/errors.js';
import { digestFile } from './digest.js';

/** The file's SHA-256 now, or undefined if it is gone, is a link or cannot be read: none of which matches any hash. */
export function presentHash(file: string): string | undefined {
  try {
    return digestFile(file).sha256;
  } catch (error) {
    if (error instanceof SkillwrightError || systemCode(error)) return undefined;
    throw error;
  }
}
