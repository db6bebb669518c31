import * as z from 'zod';
import { unwrapJson } from '../hosts/records.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { environmentRedactor } from '../text/environment.js';
import { shorten } from '../text/format.js';
import { redact } from '../text/redact.js';
import { executeHere } from './perform.js';
import type { Profile } from './profile.js';
import { type RunOutput, type RunRequest, requireStarted } from './run.js';

/** Puts one question to a model and gives its answer. A failure throws. */
export type Ask = (prompt: string) => Promise<string>;

const ATTEMPTS = 2;
const ANSWER_TIMEOUT_MS = 300_000;

/** A question with no skill and no files, and without its secrets. */
export function questionOf(prompt: string, timeoutMs = ANSWER_TIMEOUT_MS): RunRequest {
  return { purpose: 'answer', prompt: redact(prompt), timeoutMs };
}

export function answerOf({ answer, failure }: RunOutput): string {
  if (!failure) return answer;
  throw new SkillwrightError({ ...failure, kind: 'problem', hint: 'Check the profile, then run the command again.' });
}

/** Asks through any runner: a host with the user's login, an API or a command. The caller checks `--allow model`. */
export function askHere(context: Context, profile: Profile, onOutput?: (output: RunOutput) => void): Ask {
  return async (prompt) => {
    const output = await executeHere(context)(profile, questionOf(environmentRedactor(context.env)(prompt)), '');
    requireStarted(output);
    onOutput?.(output);
    return answerOf(output);
  };
}

/** Asks for a JSON object that fits the schema, and once more, saying what was wrong, if the first does not. */
export async function askForData<Schema extends z.ZodType>(
  ask: Ask,
  prompt: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  let complaint = '';
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const answer = await ask(complaint ? `${prompt}\n\nAn earlier reply was refused: ${complaint}` : prompt);
    // Models wrap JSON in fences and courtesies.
    const data = unwrapJson(answer.slice(answer.indexOf('{'), answer.lastIndexOf('}') + 1));
    const result = schema.safeParse(data);
    if (result.success) return result.data;
    complaint = typeof data === 'string' ? 'it was not a JSON object.' : shorten(z.prettifyError(result.error), 300);
  }
  throw new SkillwrightError({
    code: 'unusable_reply',
    kind: 'problem',
    message: `The model's reply was refused twice: ${complaint}`,
    hint: 'Use a profile with a more capable model.',
  });
}
