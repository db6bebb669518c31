// The three ways to improve a skill. Each ends in a candidate at most: the gate and `promote` decide.
import fs from 'node:fs';
import path from 'node:path';
import { pathArgument } from '../../files/spelling.js';
import { scoreSkill } from '../../lint/score/score.js';
import { CASES_FOLDER, ROOT_CASES_FILE } from '../../skill/cases/case.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { count, formatNumber, listOf } from '../../text/format.js';
import { redact } from '../../text/redact.js';
import { type ModelOptions, optionalModel, requireModel } from '../model.js';
import { polish, ROUNDS, weakestOf } from '../polish.js';
import { withDescription } from '../revision.js';
import { distinct } from '../sets.js';
import { groundsOf, improveBody } from './body.js';
import { discardCandidate, recordAttempt, type Subject, subjectOf, writeCandidate } from './candidate.js';
import { improveDescription } from './description.js';
import { type Development, developmentOf } from './prompts.js';
import { withSurroundings } from './surroundings.js';
import type { Recall } from './trial.js';

export interface ImproveOptions extends ModelOptions {
  body?: boolean;
  score?: boolean;
  rounds?: number;
  maxEdits?: number;
  maxCharacters?: number;
  workspace?: string;
  dryRun?: boolean;
}

interface Outcome {
  /** `unchanged`: nothing called for a change. `failed`: something did, and none was found. */
  status: 'candidate' | 'planned' | 'unchanged' | 'failed';
  /** The folder of the candidate. */
  candidate?: string;
  /** What the candidate should achieve. It is not proven. */
  hypothesis?: string;
  description?: string;
  before?: Recall | number;
  after?: Recall | number;
  notes: string[];
}

export interface Improvement extends Outcome {
  skill: string;
  folder: string;
  part: 'description' | 'body' | 'score';
}

export const EDIT_BUDGET = { edits: 4, characters: 2000 };

function noEvidence(context: Context, { skill, folder }: Subject, { cases, heldOut }: Development): SkillwrightError {
  const held = heldOut > 0 ? ` Its ${count(heldOut, 'held-out case')} may not be learned from.` : '';
  return new SkillwrightError({
    code: 'no_evidence',
    message: `No development case of ${skill.name} should bring it into use, and no recent transcript has a request for which it was the first skill loaded.${held}`,
    hint:
      cases.length + heldOut > 0
        ? `Add such prompts to its ${CASES_FOLDER}/triggers.json, each with "should_trigger": true and "split": "development".`
        : `Add such prompts; \`skillwright eval ${pathArgument(context, folder)} --init\` starts the file.`,
  });
}

const standingOf = ({ first, offered, alone }: Recall): string =>
  `first for ${first} and offered for ${offered} (${alone} with no other skill)`;

async function byDescription(context: Context, subject: Subject, options: ImproveOptions): Promise<Outcome> {
  const development = await developmentOf(context, subject, options.dryRun);
  const ask = options.dryRun ? undefined : optionalModel(context, options, 'have a model reword the description');
  const { before, better, guarded } = await withSurroundings(context, (surroundings) =>
    improveDescription(surroundings, subject, development, ask),
  );
  if (before.prompts === 0) throw noEvidence(context, subject, development);
  const standing = `It is ${standingOf(before)} of ${count(before.prompts, 'prompt')}, with ${formatNumber(development.heldOut)} more held out.`;
  if (!better) {
    if (Math.min(before.first, before.offered) === before.prompts)
      return { status: 'unchanged', before, notes: [standing, 'It misses none.'] };
    const why =
      "No edit wins more of them without taking another skill's prompts, passing the length limit or copying a rare word of a private prompt.";
    const next = `Reword the description yourself${ask ? '' : ', or add --allow model'}.`;
    return { status: 'failed', before, notes: [standing, why, next] };
  }
  const { description, after, how } = better;
  const hypothesis = `${how} gets the skill offered for more requests of their kind.`;
  const notes = [
    standing,
    `The candidate is ${standingOf(after)}, and takes nothing from the ${count(guarded, 'prompt')} that it must leave alone.`,
  ];
  const found = { hypothesis, description: redact(description), before, after, notes };
  if (options.dryRun) return { status: 'planned', ...found };
  const folder = writeCandidate(subject, withDescription(subject.text, description));
  await recordAttempt(context, subject, { hypothesis, description, edits: [] }, { folder });
  return { status: 'candidate', candidate: folder, ...found };
}

async function byScore(context: Context, subject: Subject, options: ImproveOptions): Promise<Outcome> {
  const score = await scoreSkill(context, subject.folder);
  const { overall: before } = score;
  if (score.verdict === 'good')
    return { status: 'unchanged', before, notes: [`It scores ${before} of 10, which needs no revision.`] };
  const notes = [`It scores ${before} of 10. Its weakest dimensions:`, ...weakestOf(score).map((line) => `  ${line}`)];
  if (options.dryRun) return { status: 'planned', before, notes };
  const ask = requireModel(context, options, `revise a skill that scores ${before}`);
  const folder = writeCandidate(subject, subject.text);
  // The score counts a skill's cases, so the candidate needs them too.
  for (const name of [CASES_FOLDER, ROOT_CASES_FILE].filter((one) => fs.existsSync(path.join(subject.folder, one))))
    fs.cpSync(path.join(subject.folder, name), path.join(folder, name), { recursive: true });
  const { score: result, revisions } = await polish(context, folder, ask, options.rounds).catch((error) => {
    discardCandidate(folder);
    throw error;
  });
  if (revisions.length === 0) {
    discardCandidate(folder);
    return { status: 'failed', before, notes: [...notes, 'No revision scored better.'] };
  }
  const hypothesis = redact(revisions.map((revision) => revision.hypothesis).join(' ')).slice(0, 1000);
  await recordAttempt(context, subject, { hypothesis, edits: revisions.flatMap(({ edits }) => edits) }, { folder });
  return {
    status: 'candidate',
    candidate: folder,
    hypothesis,
    before,
    after: result.overall,
    notes: [...notes, `The candidate scores ${result.overall}.`],
  };
}

async function byBody(context: Context, subject: Subject, options: ImproveOptions): Promise<Outcome> {
  const {
    rounds = ROUNDS.usual,
    maxEdits: edits = EDIT_BUDGET.edits,
    maxCharacters: characters = EDIT_BUDGET.characters,
  } = options;
  const ask = options.dryRun ? undefined : requireModel(context, options, 'revise the body');
  const { cases } = await developmentOf(context, subject, options.dryRun);
  const grounds = groundsOf(context, subject, cases);
  const notes = [
    `There ${grounds.failures.length === 1 ? 'is' : 'are'} ${count(grounds.failures.length, 'failed development case')} and ${count(grounds.lessons.length, 'verified lesson')} to learn from.`,
  ];
  if (grounds.failures.length + grounds.lessons.length === 0)
    return {
      status: 'unchanged',
      notes: [
        ...notes,
        `To find failures, run \`skillwright eval ${pathArgument(context, subject.folder)} --split development --allow model\`.`,
      ],
    };
  if (!ask)
    return {
      status: 'planned',
      notes: [...notes, 'A model would be sent the skill and these:', ...grounds.failures, ...grounds.lessons],
    };
  const result = await improveBody(context, subject, grounds, ask, { rounds, edits, characters });
  if ('refusals' in result)
    return { status: 'failed', notes: [...notes, `Every revision was refused: ${listOf(distinct(result.refusals))}.`] };
  return { status: 'candidate', candidate: result.folder, hypothesis: redact(result.hypothesis), notes };
}

const WAYS = { description: byDescription, body: byBody, score: byScore };

export async function improve(context: Context, typed: string, options: ImproveOptions = {}): Promise<Improvement> {
  const subject = subjectOf(context, typed, options.workspace);
  const part = options.body ? 'body' : options.score ? 'score' : 'description';
  return { skill: subject.skill.name, folder: subject.folder, part, ...(await WAYS[part](context, subject, options)) };
}
