import { isPrivatePath, mayHoldLogin } from '../../files/private-names.js';
import { type Diagnostic, SkillwrightError } from '../../store/errors.js';
import type { Place } from '../locator.js';

/** Text as a reader gives it, with `\n` for line ends. A long place comes as several, in order. */
export interface Section extends Place {
  text: string;
  /** The line that it begins on, if not the first. */
  line?: number;
  /** A page with too little text to be anything but a picture. */
  needsOcr?: boolean;
}

export type Outcome = 'unsupported' | 'refused' | 'failed';

export const MAX_FILE_BYTES: number = 256 * 2 ** 20;
/** Of one file, with all that lies inside it. */
export const MAX_TEXT_BYTES: number = 2 * MAX_FILE_BYTES;

const LOGIN_HEAD_BYTES = 2 ** 16;
const REFUSALS = /^(?:link_refused|private_file|not_a_file|file_too_large|too_deep|pdf_encrypted|zip_(?!damaged).*)$/;

/** `refused` is our decision, and `failed` is a fault in the file or its reader. */
export function outcomeOf({ code }: Pick<Diagnostic, 'code'>): Outcome {
  return code === 'unsupported_format' ? 'unsupported' : REFUSALS.test(code) ? 'refused' : 'failed';
}

export function damaged(name: string, what: string): SkillwrightError {
  return new SkillwrightError({
    code: 'damaged_file',
    message: `${name} ${what}.`,
    hint: 'Get a whole copy of it. A document can also be saved again as PDF or UTF-8 text.',
  });
}

export function unsupported(name: string): SkillwrightError {
  return new SkillwrightError({
    code: 'unsupported_format',
    message: `${name} is in a format that has no reader.`,
    hint: 'Save it as PDF or UTF-8 text, or name a command for it in the setting corpus.extractors.',
  });
}

/** A file of keys or credentials is refused whole, because the redactor knows only some of what such files hold. */
export function checkNotPrivate(name: string, bytes: Buffer): void {
  if (!isPrivatePath(name) && !mayHoldLogin(name, bytes.toString('latin1', 0, LOGIN_HEAD_BYTES))) return;
  throw new SkillwrightError({
    code: 'private_file',
    message: `${name} is named like a file of keys or credentials.`,
    hint: 'If it holds none, index a copy under another name.',
  });
}
