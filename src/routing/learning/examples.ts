// What this user's router has been taught: `learned.json` in our home.

import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { followerOf } from '../../changes/renames.js';
import { isWithin } from '../../files/recorded.js';
import { excludedFolders } from '../../settings/exclusion.js';
import type { Context } from '../../store/context.js';
import { dropFromEveryBuild } from '../../store/drop.js';
import { SkillwrightError } from '../../store/errors.js';
import { readState, updateState } from '../../store/state.js';
import { hashName } from '../../text/hash.js';
import { termsToStore } from '../ranker/query.js';
import { EXAMPLES_SHELF, type Example, isStated, LEARNED_FILE, VERDICTS } from './example.js';

const exampleSchema = z.object({
  id: z.string(),
  skill: z.string(),
  verdict: z.enum(VERDICTS),
  terms: z.array(z.string()),
  passedOver: z.array(z.string()).default([]),
  prompts: z.array(z.string()),
  at: z.number(),
  project: z.string(),
});

export const LEARNED = {
  ...LEARNED_FILE,
  version: 1,
  schema: z.object({
    examples: z.array(exampleSchema).default([]),
    /** The ids of erased examples, which the transcripts must not bring back. */
    erased: z.array(z.string()).default([]),
  }),
};

/** Past this many, the oldest go, and what the user said outright goes last. */
const MAX_EXAMPLES = 5000;
const MAX_PROMPTS = 10;
const ID_LENGTH = 8;

export function exampleOf(seen: Omit<Example, 'id'>): Example {
  // `right` and `wrong` share an id, so that the later word replaces the earlier.
  const kind = isStated(seen) ? 'stated' : `${seen.verdict} ${seen.project}`;
  return { id: hashName([seen.skill, kind, ...seen.terms].join('\0')).slice(-ID_LENGTH), ...seen };
}

/** Both lists in one, oldest first. What a prompt shows now replaces what it showed when it was read before. */
function mergeExamples(known: readonly Example[], added: readonly Example[]): Example[] {
  const readAgain = new Set(added.flatMap(({ prompts }) => prompts));
  const standing = known
    .map((example) => ({ ...example, prompts: example.prompts.filter((id) => !readAgain.has(id)) }))
    .filter((example) => isStated(example) || example.prompts.length > 0);
  const byId = new Map<string, Example>();
  for (const example of [...standing, ...added].sort((a, b) => a.at - b.at)) {
    const prompts = [...(byId.get(example.id)?.prompts ?? []), ...example.prompts].slice(-MAX_PROMPTS);
    byId.set(example.id, { ...example, prompts });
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
  const example = exampleOf({
    skill,
    verdict,
    terms,
    passedOver: [],
    prompts: [],
    at: context.now(),
    project: context.cwd,
  });
  if (dryRun) return example;
  await updateState(context, LEARNED, (state) => {
    state.examples = mergeExamples(state.examples, [example]);
  });
  return example;
}

/** Records what transcripts showed. If that is nothing new the file stays as it is, and so does its index. */
export async function addObserved(context: Context, observed: readonly Example[]): Promise<void> {
  const merged = (state: z.output<typeof LEARNED.schema>): Example[] => {
    const erased = new Set(state.erased);
    return mergeExamples(
      state.examples,
      observed.filter(({ id }) => !erased.has(id)),
    );
  };
  const before = readState(context, LEARNED);
  if (isDeepStrictEqual(merged(before), before.examples)) return;
  await updateState(context, LEARNED, (state) => {
    state.examples = merged(state);
  });
}

/** Oldest first, without those from projects that are now excluded. */
export function listLearned(context: Context): Example[] {
  const excluded = excludedFolders(context);
  const { examples } = readState(context, LEARNED);
  return excluded.length === 0 ? examples : examples.filter(({ project }) => !isWithin(excluded, project));
}

/** For a name in an example of that time: it, and each name that its skill has had since. The latest is last. */
export const namesFollower = (context: Context): ReturnType<typeof followerOf> =>
  followerOf(context, ({ name }) => name);

/** Erases the examples that `isMeant` picks, and returns them. */
export async function forgetLearned(
  context: Context,
  isMeant: (example: Example) => boolean,
  dryRun = false,
): Promise<Example[]> {
  const meant = readState(context, LEARNED).examples.filter(isMeant);
  if (dryRun || meant.length === 0) return meant;
  await updateState(context, LEARNED, (state) => {
    state.examples = state.examples.filter((example) => !isMeant(example));
    state.erased.push(...meant.filter((example) => !isStated(example)).map(({ id }) => id));
  });
  dropFromEveryBuild(context, [EXAMPLES_SHELF]);
  return meant;
}
