// Finds a description that wins prompts which the skill misses or shares with a rival, and takes nothing from other skills.
import * as z from 'zod';
import { MAX_DESCRIPTION_LENGTH } from '../../lint/rules/identity.js';
import { type Ask, askForData } from '../../model/ask.js';
import { oneLine } from '../../text/format.js';
import { blocks, bullets } from '../../text/markdown.js';
import { asData, DATA_NOTICE } from '../model.js';
import { withoutPrivate } from '../private-text.js';
import { descriptionSchema } from '../revision.js';
import type { Subject } from './candidate.js';
import { type Development, wantedPrompts } from './prompts.js';
import type { Surroundings } from './surroundings.js';
import { byMerit, losesNothing, type Recall, Trial } from './trial.js';
import { widen } from './widen.js';

export interface DescriptionResult {
  before: Recall;
  /** Present if a better description was found. */
  better?: { description: string; after: Recall; how: string };
  /** How many prompts of other skills, and near misses, were checked. */
  guarded: number;
}

const MAX_PROMPTS_SHOWN = 30;

async function rewritten(
  ask: Ask,
  { skill }: Subject,
  missed: readonly string[],
  unwanted: readonly string[],
): Promise<string> {
  const listed = (prompts: readonly string[]): string =>
    bullets(prompts.slice(0, MAX_PROMPTS_SHOWN).map((prompt) => oneLine(withoutPrivate(prompt))));
  const question = blocks(
    `Rewrite the description of the Agent Skill ${skill.name}, so that it is found for requests like the missed ones. Name the kinds of request, quote none, and claim nothing that the skill does not do. ${DATA_NOTICE}`,
    asData('description', skill.description),
    asData('missed', listed(missed)),
    unwanted.length > 0 && asData('must-not-match', listed(unwanted)),
    `Reply with one JSON object: {"description": "at most ${MAX_DESCRIPTION_LENGTH} characters"}`,
  );
  return withoutPrivate((await askForData(ask, question, z.object({ description: descriptionSchema }))).description);
}

/** A model's description must pass the same checks as ours, and is preferred where it does as well. */
export async function improveDescription(
  surroundings: Surroundings,
  subject: Subject,
  development: Development,
  ask?: Ask,
): Promise<DescriptionResult> {
  const wanted = wantedPrompts(subject, development, surroundings.real.get(subject.skill.id) ?? []);
  const prompts = wanted.map(({ prompt }) => prompt);
  const unwanted = development.cases.filter(({ shouldTrigger }) => shouldTrigger === false).map(({ prompt }) => prompt);
  const trial = new Trial(surroundings, subject.skill, unwanted);
  const before = trial.recallWith(subject.skill.description, prompts);
  const missed = trial.missedWith(subject.skill.description, prompts);
  if (Math.min(before.first, before.alone) === before.prompts) return { before, guarded: trial.guarded };
  const tried = [{ description: widen(trial, wanted, missed), how: 'Naming what its prompts ask for' }];
  const byModel = missed.length > 0 && ask && (await rewritten(ask, subject, missed, unwanted));
  const copies = (description: string): boolean =>
    wanted.some(({ prompt, isPrivate }) => isPrivate && description.includes(prompt));
  if (byModel && !copies(byModel) && trial.takenWith(byModel).length === 0)
    tried.unshift({ description: byModel, how: "A model's rewording" });
  const [better] = tried
    .map((one) => ({ ...one, after: trial.recallWith(one.description, prompts) }))
    .filter(({ after }) => losesNothing(before, after) && byMerit(after, before) < 0)
    .sort((a, b) => byMerit(a.after, b.after));
  return { before, better, guarded: trial.guarded };
}
