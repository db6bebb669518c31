import { SkillwrightError } from './errors.js';

/** The error for wrong usage or input, in one line. */
export const refusal = (code: string, message: string, hint: string): SkillwrightError =>
  new SkillwrightError({ code, message, hint });
