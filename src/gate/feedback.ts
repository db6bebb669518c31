import { isInside, realPath } from '../files/paths.js';
import { resolveSkill } from '../library/find.js';
import { loadLibrary } from '../library/library.js';
import type { Example } from '../routing/learning/example.js';
import { forgetLearned, listLearned, teach } from '../routing/learning/examples.js';
import { termsToStore } from '../routing/ranker/query.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { Conversation } from './conversation.js';
import type { Ruling } from './kind.js';
import { allNotesFiles } from './notes.js';
import { addRuling, forgetRulings, listRulings } from './rulings.js';

export interface Feedback {
  /** By default, the latest one in this project. */
  prompt?: string;
  kind?: Ruling['verdict'];
  /** Skills, by name, id or path. */
  right?: readonly string[];
  wrong?: readonly string[];
}

/** One thing that was learned. A verdict on the prompt's kind has no skill. */
export interface Learned extends Pick<Example, 'id' | 'terms' | 'project'> {
  verdict: Example['verdict'] | Ruling['verdict'];
  skill?: string;
  /** ISO 8601. */
  at: string;
}

function shown({ id, verdict, terms, project, at, ...rest }: Example | Ruling): Learned {
  return {
    id,
    verdict,
    skill: 'skill' in rest ? rest.skill : undefined,
    terms,
    project,
    at: new Date(at).toISOString(),
  };
}

function latestTerms(context: Context): string[] {
  const here = realPath(context.cwd) ?? context.cwd;
  for (const file of allNotesFiles(context)) {
    const { subject } = new Conversation(file);
    if (subject && (isInside(subject.folder, here) || isInside(here, subject.folder))) return subject.terms;
  }
  throw new SkillwrightError({
    code: 'no_recent_prompt',
    message: 'The hook has seen no prompt in this folder lately.',
    hint: 'Give the prompt, in quotes.',
  });
}

/** Records a misjudgement, so that prompts like this one are handled correctly from now on. */
export async function giveFeedback(context: Context, feedback: Feedback, dryRun = false): Promise<Learned[]> {
  const { prompt, kind, right = [], wrong = [] } = feedback;
  const terms = prompt === undefined ? latestTerms(context) : termsToStore(prompt);
  const library = right.length + wrong.length > 0 ? loadLibrary(context) : undefined;
  const namesOf = (typed: readonly string[]): string[] => typed.map((one) => resolveSkill(context, one, library).name);
  const verdicts = { right: namesOf(right), wrong: namesOf(wrong) };
  const both = verdicts.right.find((name) => verdicts.wrong.includes(name));
  if (both)
    throw new SkillwrightError({
      code: 'usage',
      message: `${both} is both right and wrong.`,
      hint: 'Give one verdict.',
    });

  const learned: (Example | Ruling)[] = kind ? [await addRuling(context, { terms, verdict: kind }, dryRun)] : [];
  for (const verdict of ['wrong', 'right'] as const) {
    for (const skill of verdicts[verdict])
      learned.push(await teach(context, { prompt: terms, skill, verdict }, dryRun));
  }
  return learned.map(shown);
}

/** All that was learned, from feedback and from use. The latest first. */
export function listFeedback(context: Context): Learned[] {
  return [...listRulings(context), ...listLearned(context)].sort((a, b) => b.at - a.at).map(shown);
}

/** Erases what has this id, or all that was learned of the skill with this name. */
export async function forgetFeedback(context: Context, typed: string, dryRun = false): Promise<Learned[]> {
  const wanted = typed.trim().toLowerCase();
  const erased = [
    ...(await forgetRulings(context, ({ id }) => id === wanted, dryRun)),
    ...(await forgetLearned(context, ({ id, skill }) => id === wanted || skill.toLowerCase() === wanted, dryRun)),
  ];
  if (erased.length > 0) return erased.map(shown);
  throw new SkillwrightError({
    code: 'feedback_not_found',
    message: `Nothing was learned under "${typed}".`,
    hint: 'Run `skillwright feedback --list` for the ids.',
  });
}
