import { isInside, realPath } from '../files/paths.js';
import { installedHosts } from '../hosts/table.js';
import { candidatesFor, resolveSkill } from '../library/find.js';
import { type Library, loadLibrary } from '../library/library.js';
import { type Refusal, whyNotOffered } from '../library/policy.js';
import type { Example } from '../routing/learning/example.js';
import { forgetLearned, listLearned, namesFollower, teach } from '../routing/learning/examples.js';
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

/** A skill that was called right, and that cannot be offered for now. The verdict is kept for when it can. */
export interface Warning {
  code: string;
  skill: string;
  message: string;
  hint: string;
}

function shown(context: Context, learned: readonly (Example | Ruling)[]): Learned[] {
  const namesOf = namesFollower(context);
  return learned.map(({ id, verdict, terms, project, at, ...rest }) => ({
    id,
    verdict,
    skill: 'skill' in rest ? namesOf(rest.skill, at).at(-1) : undefined,
    terms,
    project,
    at: new Date(at).toISOString(),
  }));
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

/** What is learned goes by name, so it does not matter which of several namesakes is meant. */
function nameOf(context: Context, library: Library, typed: string): string {
  const [name, other] = new Set(candidatesFor(library.skills, typed).map((skill) => skill.name));
  return name !== undefined && other === undefined ? name : resolveSkill(context, typed, library).name;
}

const NOT_INSTALLED: Refusal = {
  code: 'not_installed',
  reason: 'is not among the skills in this folder',
  hint: 'Install it, or register it with `skillwright add`.',
};

/** Why no installed host would be offered a skill of that name, if none would. */
function warningOn(context: Context, { skills, dormant, survey }: Library, name: string): Warning | undefined {
  const installed = installedHosts(context).map(({ id }) => id);
  const refusals = [...skills, ...dormant]
    .filter((skill) => skill.name === name)
    .flatMap((skill) =>
      (installed.length > 0 ? installed : [undefined]).map((host) => whyNotOffered(survey.policy, skill, host)),
    );
  if (refusals.includes(undefined)) return undefined;
  const { code, reason, hint } = refusals.find((one) => one?.code !== 'other_host') ?? refusals[0] ?? NOT_INSTALLED;
  return { code, skill: name, message: `${name} ${reason}, so it will not be offered.`, hint };
}

/** Records a misjudgement, so that prompts like this one are handled correctly from now on. */
export async function giveFeedback(
  context: Context,
  feedback: Feedback,
  dryRun = false,
): Promise<{ learned: Learned[]; warnings: Warning[] }> {
  const { prompt, kind, right = [], wrong = [] } = feedback;
  const terms = prompt === undefined ? latestTerms(context) : termsToStore(prompt);
  const library = right.length + wrong.length > 0 ? loadLibrary(context) : undefined;
  const namesOf = (typed: readonly string[]): string[] => typed.map((one) => nameOf(context, library as Library, one));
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
  const warnings = [...new Set(verdicts.right)].flatMap((name) => warningOn(context, library as Library, name) ?? []);
  return { learned: shown(context, learned), warnings };
}

/** All that was learned, from feedback and from use. The latest first. */
export function listFeedback(context: Context): Learned[] {
  const learned = [...listRulings(context), ...listLearned(context)].sort((a, b) => b.at - a.at);
  return shown(context, learned);
}

/** Erases what has this id, or all that was learned of the skill with this name. */
export async function forgetFeedback(context: Context, typed: string, dryRun = false): Promise<Learned[]> {
  const wanted = typed.trim().toLowerCase();
  const namesOf = namesFollower(context);
  const isMeant = ({ id, skill, at }: Example): boolean =>
    id === wanted || namesOf(skill, at).some((name) => name.toLowerCase() === wanted);
  const erased = [
    ...(await forgetRulings(context, ({ id }) => id === wanted, dryRun)),
    ...(await forgetLearned(context, isMeant, dryRun)),
  ];
  if (erased.length > 0) return shown(context, erased);
  throw new SkillwrightError({
    code: 'feedback_not_found',
    message: `Nothing was learned under "${typed}".`,
    hint: 'Run `skillwright feedback --list` for the ids.',
  });
}
