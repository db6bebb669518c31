import * as z from 'zod';
import { resolveSkill } from '../../library/find.js';
import { type Ask, askForData } from '../../model/ask.js';
import { detailsOf } from '../../proposals/details.js';
import type { Proposal } from '../../proposals/proposal.js';
import { findProposal, readProposals } from '../../proposals/queue.js';
import { openRouter } from '../../routing/router.js';
import type { NewSkill } from '../../skill/write.js';
import type { Context } from '../../store/context.js';
import { explain, SkillwrightError } from '../../store/errors.js';
import { count, jsonText } from '../../text/format.js';
import { blocks, bullets, numbered } from '../../text/markdown.js';
import { type Chore, choreSchema, sequenceSchema, splitLine } from '../mine/drafts.js';
import { stepLine } from '../mine/procedure.js';
import { failureLine } from '../mine/report.js';
import { asData, DATA_NOTICE, type ModelOptions, optionalModel, wantsModel } from '../model.js';
import { polish } from '../polish.js';
import { withoutPrivate } from '../private-text.js';
import { descriptionSchema } from '../revision.js';
import { draftWorkflow } from '../workflow/workflow.js';
import {
  assessDraft,
  type Draft,
  type DraftOptions,
  needsWriting,
  plannedDraft,
  TEMPLATE_NOTE,
  writeDraft,
} from './draft.js';
import { expectationsOf, observedSkill } from './observed.js';
import { siteOf } from './site.js';

export interface DistillOptions extends DraftOptions, ModelOptions {
  /** How often a model may revise a draft that scores under 7. */
  rounds?: number;
}

/** A prompt this short is a trigger phrase, and no transcript. */
const LONGEST_TRIGGER = 40;
const NO_MODEL_ASKED =
  'A dry run asks no model, so this is the draft without one. --evidence shows what it would be sent.';
const writtenSchema = z.object({ description: descriptionSchema, body: z.string().trim().min(1).max(40_000) });

/** Its prompts are blanked again, so that what leaves here never rests on how they were stored. */
function choreOf(proposal: Proposal): Chore {
  const chore = detailsOf(proposal, choreSchema);
  const blanked = (prompt: string): string => withoutPrivate(prompt, proposal.quotes?.projects);
  const heldOut = chore.heldOut.map(({ id, prompt }) => ({ id, prompt: blanked(prompt) }));
  return { ...chore, examples: chore.examples.map(blanked), heldOut };
}

function minedProposal(context: Context, typed: string): Proposal {
  const isMined = ({ kind }: Proposal): boolean => kind === 'skill' || kind === 'workflow';
  // A skill's name is also that of the proposals to retire or improve it.
  const candidates = readProposals(context).filter(
    (one) => isMined(one) || one.skill?.toLowerCase() !== typed.toLowerCase(),
  );
  const proposal = findProposal(candidates, typed);
  if (isMined(proposal)) return proposal;
  throw new SkillwrightError({
    code: 'wrong_proposal',
    message: `Proposal ${proposal.id} is not for a new skill.`,
    hint: 'Name one that `skillwright mine` made.',
  });
}

function requireApproval({ id, state }: Proposal): void {
  if (state === 'approved') return;
  throw new SkillwrightError({
    code: 'not_approved',
    kind: 'blocked',
    message: state === 'pending' ? `Proposal ${id} has not been approved.` : `Proposal ${id} was rejected.`,
    hint: `Run \`skillwright proposal ${state === 'pending' ? 'approve' : 'show'} ${id}\`.`,
  });
}

function evidenceOf({ examples, procedure }: Chore): string {
  const { steps, failures, tasks } = procedure;
  return blocks(
    `Requests:\n${bullets(examples)}`,
    `Steps, with each parameter as <name>:\n${numbered(steps.map((step) => `${stepLine(step)} (in ${step.seen} of ${tasks} tasks)`))}`,
    failures.length > 0 && `Failures:\n${bullets(failures.map(failureLine))}`,
  );
}

/** All that a model would be shown of the user's history. It needs no approval, so that it can inform one. */
export function showEvidence(context: Context, typed: string): string {
  const proposal = minedProposal(context, typed);
  if (proposal.kind === 'workflow') return 'A workflow is written from its skills, and no model is asked.';
  return evidenceOf(choreOf(proposal));
}

function writtenBy(ask: Ask, { name }: Chore, evidence: string): Promise<Pick<NewSkill, 'description' | 'body'>> {
  const question = blocks(
    `Write an Agent Skill called ${name} for a chore that an agent was seen to repeat. ${DATA_NOTICE}`,
    asData('evidence', evidence),
    bullets([
      'The description says what it does, then "Use when" with the words that a user would type, in each language of the requests, then what it is not for.',
      'The body is Markdown: inputs, numbered steps with their parameters, checks, known failures with fallbacks, and an example.',
      'Use only commands that the evidence shows. Quote no request, and name no person, credential or private path.',
    ]),
    'Reply with one JSON object: {"description": "...", "body": "..."}',
  );
  return askForData(ask, question, writtenSchema);
}

/** The user's own prompts, as cases. They stay in the workspace. */
function minedCases({ procedure, heldOut, examples }: Chore): string {
  const common = { type: 'mined', should_trigger: true };
  return jsonText({
    evals: [
      ...heldOut.map(({ id, prompt }) => ({ id, prompt, split: 'held-out', ...common, ...expectationsOf(procedure) })),
      ...examples.map((prompt, place) => ({ id: `seen-${place + 1}`, prompt, split: 'development', ...common })),
    ],
  });
}

/** The score routes only the draft's own words. This routes the user's. */
async function recallLine(context: Context, folder: string, { examples }: Chore): Promise<string> {
  const skill = resolveSkill(context, folder);
  const router = await openRouter(context);
  try {
    const trial = router.withTrial({ add: [skill], inPlaceOf: [skill.name] });
    const isOffered = (prompt: string): boolean =>
      trial.route(prompt).matches.some(({ path, offered }) => offered && path === skill.path);
    return `It would be offered for ${examples.filter(isOffered).length} of the ${count(examples.length, 'request')} that it was drafted from.`;
  } finally {
    router.close();
  }
}

/** A model may fail while it revises, when the draft is there already. */
const leavingDraft =
  (folder: string) =>
  (error: unknown): never => {
    const { code, kind, message } = explain(error);
    const hint = `The draft is in ${folder}, as it was before that revision. Go on with it, or add --force to start again.`;
    throw new SkillwrightError({
      code,
      kind,
      message: `The draft was written, but revising it failed: ${message}`,
      hint,
    });
  };

async function draftChore(context: Context, proposal: Proposal, options: DistillOptions): Promise<Draft> {
  const mined = choreOf(proposal);
  const site = siteOf(context, proposal.id, mined, options);
  const chore = { ...mined, name: site.name };
  const notes = [splitLine(chore)];
  if (!needsWriting(site, options)) return assessDraft(context, site, 'existing', notes);
  const observed = observedSkill(chore);
  if (options.dryRun)
    return plannedDraft(site, observed, [...notes, ...(wantsModel(context, options) ? [NO_MODEL_ASKED] : [])]);

  const projects = proposal.quotes?.projects ?? [];
  const quoted = chore.examples.filter(({ length }) => length > LONGEST_TRIGGER);
  const unquoted = (text: string): string =>
    quoted.reduce((rest, prompt) => rest.replaceAll(prompt, '<request>'), text);
  const ask = optionalModel(context, options, 'have a model write the draft');
  const written = ask && (await writtenBy(ask, chore, evidenceOf(chore)));
  const clean = (text: string): string => unquoted(withoutPrivate(text, projects));
  const skill = written
    ? { ...observed, description: clean(written.description), body: clean(written.body) }
    : observed;
  await writeDraft(context, proposal.id, site, skill, { cases: minedCases(chore), quotes: proposal.quotes });
  const polished =
    ask && (await polish(context, site.folder, ask, options.rounds, unquoted).catch(leavingDraft(site.folder)));
  const author = polished ? `A model wrote it, with ${count(polished.revisions.length, 'revision')}.` : TEMPLATE_NOTE;
  return assessDraft(context, site, 'written', [author, await recallLine(context, site.folder, chore), ...notes]);
}

/** Writes the draft for an approved proposal, or finds the one that is there. It installs nothing. */
export async function distill(context: Context, typed: string, options: DistillOptions = {}): Promise<Draft> {
  const proposal = minedProposal(context, typed);
  requireApproval(proposal);
  if (proposal.kind === 'skill') return draftChore(context, proposal, options);
  const { skills, hosts } = detailsOf(proposal, sequenceSchema);
  return draftWorkflow(context, skills, { ...options, hosts });
}
