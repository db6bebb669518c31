// What this user's router has been taught: `learned.json` in our home.
import fs from 'node:fs';
import * as z from 'zod';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { cachePath } from '../../store/home.js';
import { readState, updateState } from '../../store/state.js';
import { hashName } from '../../text/hash.js';
import { termsToStore } from '../ranker/query.js';
import { EXAMPLES_SHELF, type Example, VERDICTS } from './example.js';

const exampleSchema = z.object({
  id: z.string(),
  skill: z.string(),
  verdict: z.enum(VERDICTS),
  terms: z.array(z.string()),
  times: z.number(),
  at: z.number(),
  project: z.string(),
});

export const LEARNED = {
  name: 'learned.json',
  version: 1,
  schema: z.object({
    examples: z.array(exampleSchema).default([]),
    /** Prompts up to this time have been learned from, so that none counts twice and nothing forgotten comes back. */
    readUntil: z.number().default(0),
  }),
};

/** Past this many, the oldest go, and what the user said outright goes last. */
const MAX_EXAMPLES = 5000;
const ID_LENGTH = 8;

export const isStated = ({ verdict }: Pick<Example, 'verdict'>): boolean => verdict === 'right' || verdict === 'wrong';

export function exampleOf(seen: Omit<Example, 'id' | 'times'>): Example {
  // `right` and `wrong` share an id, so that the later word replaces the earlier.
  const kind = isStated(seen) ? 'stated' : `${seen.verdict} ${seen.project}`;
  return { id: hashName([seen.skill, kind, ...seen.terms].join('\0')).slice(-ID_LENGTH), ...seen, times: 1 };
}

/** Both lists in one, oldest first, with repeats counted. */
export function mergeExamples(known: readonly Example[], added: readonly Example[]): Example[] {
  const byId = new Map(known.map((example) => [example.id, example]));
  for (const example of added) {
    const earlier = byId.get(example.id);
    byId.set(example.id, { ...example, times: 1 + (earlier?.verdict === example.verdict ? earlier.times : 0) });
  }
  const byWorth = [...byId.values()].sort((a, b) => Number(isStated(a)) - Number(isStated(b)) || a.at - b.at);
  return byWorth.slice(-MAX_EXAMPLES).sort((a, b) => a.at - b.at);
}

export interface Feedback {
  /** The prompt, or what `termsToStore` gave for it. */
  prompt: string | readonly string[];
  /** The skill's name. */
  skill: string;
  verdict: 'right' | 'wrong';
}

/** Records that a skill was right or wrong for a prompt. Prompts like it are routed accordingly from then on. */
export async function teach(context: Context, { prompt, skill, verdict }: Feedback, dryRun = false): Promise<Example> {
  const terms = typeof prompt === 'string' ? termsToStore(prompt) : [...prompt];
  if (terms.length === 0) {
    throw new SkillwrightError({
      code: 'nothing_to_learn',
      message: 'The prompt has no words that say what it is about.',
      hint: 'Give the prompt that described the task.',
    });
  }
  const example = exampleOf({ skill, verdict, terms, at: context.now(), project: context.cwd });
  if (dryRun) return example;
  await updateState(context, LEARNED, (state) => {
    state.examples = mergeExamples(state.examples, [example]);
  });
  return example;
}

/** Oldest first. */
export function listLearned(context: Context): Example[] {
  return readState(context, LEARNED).examples;
}

/** Erases the examples that `isMeant` picks, and returns them. */
export async function forgetLearned(
  context: Context,
  isMeant: (example: Example) => boolean,
  dryRun = false,
): Promise<Example[]> {
  const meant = listLearned(context).filter(isMeant);
  if (dryRun || meant.length === 0) return meant;
  await updateState(context, LEARNED, (state) => {
    state.examples = state.examples.filter((example) => !isMeant(example));
  });
  const caches = cachePath(context, '..');
  for (const build of fs.existsSync(caches) ? fs.readdirSync(caches) : [])
    fs.rmSync(cachePath(context, '..', build, EXAMPLES_SHELF), { recursive: true, force: true });
  return meant;
}
