// What the user has said of prompts being tasks or not: `prompt-kinds.json` in our home.
import * as z from 'zod';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { readState, updateState } from '../store/state.js';
import { hashName } from '../text/hash.js';
import { RULINGS_FILE, type Ruling } from './kind.js';

const ruling = z.object({
  id: z.string(),
  verdict: z.enum(['task', 'simple']),
  terms: z.array(z.string()),
  at: z.number(),
  project: z.string(),
});
const RULINGS = { ...RULINGS_FILE, schema: z.object({ rulings: z.array(ruling).default([]) }) };

/** The hook compares each prompt with all of them, so past this many the oldest go. */
const MAX_RULINGS = 100;
const ID_LENGTH = 8;

/** Oldest first. */
export function listRulings(context: Context): Ruling[] {
  return readState(context, RULINGS).rulings;
}

/** A later word on the same terms replaces the earlier. */
export async function addRuling(
  context: Context,
  { terms, verdict }: Pick<Ruling, 'terms' | 'verdict'>,
  dryRun = false,
): Promise<Ruling> {
  if (terms.length === 0) {
    const message = 'The prompt has no words that say what it is about.';
    throw new SkillwrightError({ code: 'nothing_to_learn', message, hint: 'Give the prompt that described the task.' });
  }
  const id = hashName(terms.join('\0')).slice(-ID_LENGTH);
  const added = { id, verdict, terms, at: context.now(), project: context.cwd };
  if (dryRun) return added;
  await updateState(context, RULINGS, (state) => {
    state.rulings = [...state.rulings.filter((known) => known.id !== id), added].slice(-MAX_RULINGS);
  });
  return added;
}

/** Erases the rulings that `isMeant` picks, and returns them. */
export async function forgetRulings(
  context: Context,
  isMeant: (ruling: Ruling) => boolean,
  dryRun = false,
): Promise<Ruling[]> {
  const meant = listRulings(context).filter(isMeant);
  if (dryRun || meant.length === 0) return meant;
  await updateState(context, RULINGS, (state) => {
    state.rulings = state.rulings.filter((known) => !isMeant(known));
  });
  return meant;
}
