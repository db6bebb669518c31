// Widens a description by the words of prompts that it misses, as far as that takes nothing from other skills.
import * as z from 'zod';
import { loadLibrary } from '../../library/library.js';
import { MAX_DESCRIPTION_LENGTH } from '../../lint/rules/identity.js';
import { type Ask, askForData } from '../../model/ask.js';
import { openRouter } from '../../routing/router.js';
import type { Context } from '../../store/context.js';
import { oneLine } from '../../text/format.js';
import { blocks, bullets } from '../markdown.js';
import { asData, DATA_NOTICE } from '../model.js';
import { withoutPrivate } from '../private-text.js';
import { descriptionSchema } from '../revision.js';
import { tally } from '../tally.js';
import { topicsOf, type Word, wordsIn } from '../wording.js';
import type { Subject } from './candidate.js';
import { type Development, realPrompts, type Wanted, wantedPrompts } from './prompts.js';
import { creditOf, losesNothing, type Recall, Trial } from './trial.js';

export interface DescriptionResult {
  before: Recall;
  /** Present if a better description was found. */
  better?: { description: string; after: Recall; how: string };
  /** How many prompts of other skills, and near misses, were checked. */
  guarded: number;
}

const LEAD_IN = 'Also use for:';
const WORDS_PER_PROMPT = 14;
const MAX_PROMPTS_LEARNED = 30;

const phraseOf = (words: readonly Word[]): string => words.map(({ word }) => word).join(' ');

function widened(description: string, phrases: readonly string[]): string {
  if (phrases.length === 0) return description;
  const [own = '', earlier] = oneLine(description).split(` ${LEAD_IN} `);
  const all = [...(earlier ? [earlier.replace(/\.$/, '')] : []), ...phrases];
  return `${own.replace(/(?<![.。!?"”)])$/, '.')} ${LEAD_IN} ${all.join('; ')}.`;
}

/** For each prompt, the words that may be written into the skill, in their order. Those that recur are preferred. */
function usableWords({ text }: Subject, wanted: readonly Wanted[], isLost: readonly boolean[]): Word[][] {
  const words = wanted.map(({ prompt }) => wordsIn(prompt));
  const uses = tally(words.flat().map(({ term }) => term));
  const inSkill = new Set(topicsOf(text));
  const support = ({ term }: Word): number => (uses.get(term) ?? 1) - 1 + Number(inSkill.has(term));
  return words.map((all, place) => {
    // A word that neither the skill nor another prompt has may be a neighbour's, and is worth that risk only for a loss.
    const usable = all.filter(
      (word) => support(word) > 0 || (isLost[place] && (!wanted[place]?.isPrivate || word.isCommon)),
    );
    const chosen = usable.toSorted((a, b) => support(b) - support(a)).slice(0, WORDS_PER_PROMPT);
    return usable.filter((word) => chosen.includes(word));
  });
}

/** The phrase without the words by which it would take a foreign prompt. */
function harmlessPhrase(
  trial: Trial,
  withPhrase: (phrase: string) => string,
  words: readonly Word[],
): string | undefined {
  if (words.length === 0) return undefined;
  const phrase = phraseOf(words);
  const taken = trial.takenWith(withPhrase(phrase), phrase);
  if (taken.length === 0) return phrase;
  const theirs = new Set(taken.flatMap(topicsOf));
  const rest = words.filter(({ word }) => !topicsOf(word).some((topic) => theirs.has(topic)));
  return rest.length < words.length ? harmlessPhrase(trial, withPhrase, rest) : undefined;
}

/** Prompts that are missed come first, as the room may run out. Those won narrowly give their words too. */
function widen(trial: Trial, subject: Subject, wanted: readonly Wanted[]): string {
  const { description } = subject.skill;
  const prompts = wanted.map(({ prompt }) => prompt);
  const standings = prompts.map(trial.standingWith(description));
  const neediestFirst = usableWords(
    subject,
    wanted,
    standings.map(({ isFirst, isOffered }) => !isFirst || !isOffered),
  )
    .map((words, place) => ({ words, credit: Object.values(standings[place] ?? {}).filter(Boolean).length }))
    .sort((a, b) => a.credit - b.credit);
  const phrases: string[] = [];
  const withPhrase = (phrase: string): string => widened(description, [...phrases, phrase]);
  let recall = trial.recallWith(description, prompts);
  for (const { words } of neediestFirst.slice(0, MAX_PROMPTS_LEARNED)) {
    const fitting = words.filter(
      (_, place) => withPhrase(phraseOf(words.slice(0, place + 1))).length <= MAX_DESCRIPTION_LENGTH,
    );
    const phrase = harmlessPhrase(trial, withPhrase, fitting);
    if (phrase === undefined || widened(description, phrases).includes(phrase)) continue;
    const next = trial.recallWith(withPhrase(phrase), prompts);
    if (!losesNothing(recall, next)) continue;
    recall = next;
    phrases.push(phrase);
  }
  return widened(description, phrases);
}

async function rewritten(
  ask: Ask,
  { skill }: Subject,
  missed: readonly string[],
  unwanted: readonly string[],
): Promise<string> {
  const listed = (prompts: readonly string[]): string =>
    bullets(prompts.slice(0, MAX_PROMPTS_LEARNED).map((prompt) => oneLine(withoutPrivate(prompt))));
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
  context: Context,
  subject: Subject,
  development: Development,
  ask?: Ask,
): Promise<DescriptionResult> {
  const library = loadLibrary(context);
  const real = realPrompts(context, library);
  const wanted = wantedPrompts(subject, development, real.get(subject.skill.id) ?? []);
  const prompts = wanted.map(({ prompt }) => prompt);
  const unwanted = development.cases.filter(({ shouldTrigger }) => shouldTrigger === false).map(({ prompt }) => prompt);
  const router = await openRouter(context);
  try {
    const trial = new Trial(router, subject, library, unwanted, real);
    const before = trial.recallWith(subject.skill.description, prompts);
    const standingOf = trial.standingWith(subject.skill.description);
    const missed = prompts.filter((prompt) => !Object.values(standingOf(prompt)).every(Boolean));
    const tried = [{ description: widen(trial, subject, wanted), how: 'Adding the words of its prompts' }];
    const byModel = ask && missed.length > 0 ? await rewritten(ask, subject, missed, unwanted) : undefined;
    const copies = (description: string): boolean =>
      wanted.some(({ prompt, isPrivate }) => isPrivate && description.includes(prompt));
    if (byModel && !copies(byModel) && trial.takenWith(byModel).length === 0)
      tried.unshift({ description: byModel, how: "A model's rewording" });
    const [better] = tried
      .map((one) => ({ ...one, after: trial.recallWith(one.description, prompts) }))
      .filter(({ after }) => losesNothing(before, after) && creditOf(after) > creditOf(before))
      .sort((a, b) => creditOf(b.after) - creditOf(a.after));
    return { before, better, guarded: trial.guarded };
  } finally {
    router.close();
  }
}
