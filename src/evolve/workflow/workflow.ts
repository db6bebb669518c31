import { findSkill } from '../../library/find.js';
import { loadLibrary } from '../../library/library.js';
import { readProposals } from '../../proposals/queue.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import {
  assessDraft,
  type Draft,
  type DraftOptions,
  needsWriting,
  plannedDraft,
  TEMPLATE_NOTE,
  writeDraft,
} from '../distill/draft.js';
import { siteOf } from '../distill/site.js';
import { workflowName } from '../mine/drafts.js';
import { MAX_WORKFLOW_SKILLS } from '../mine/sequences.js';
import { checkChain } from './hand-offs.js';
import { orchestratorOf } from './orchestrator.js';

/** Whether a proposed workflow has this name. */
export const isProposedAs = (context: Context, name: string): boolean =>
  readProposals(context).some(({ kind, skill }) => kind === 'workflow' && skill === name.toLowerCase());

/** Checks that the skills make a chain, and writes the draft of a skill that runs them in order. */
export async function draftWorkflow(
  context: Context,
  typed: readonly string[],
  options: DraftOptions & { hosts?: readonly string[] } = {},
): Promise<Draft> {
  const library = loadLibrary(context);
  const skills = typed.map((one) => findSkill(library, one));
  if (skills.length < 2 || skills.length > MAX_WORKFLOW_SKILLS || new Set(skills).size < skills.length)
    throw new SkillwrightError({
      code: 'usage',
      message: `A workflow takes from 2 to ${MAX_WORKFLOW_SKILLS} different skills.`,
      hint: 'Name each once, in order.',
    });
  const { handOffs, problems } = checkChain(context, library, skills);
  if (problems.length > 0) {
    throw new SkillwrightError({
      code: 'skills_do_not_fit',
      kind: 'problem',
      message: `These skills make no workflow: ${problems.join('; ').replace(/\.$/, '')}.`,
      hint: 'Change their order or choice, or correct what they declare.',
    });
  }
  const names = skills.map(({ name }) => name);
  const key = `workflow ${names.join(' ')}`;
  const hosts =
    options.hosts ??
    skills
      .flatMap((skill) => skill.hosts.map(({ host }) => host))
      .filter((host) => skills.every((skill) => skill.hosts.some((seen) => seen.host === host)));
  const site = siteOf(context, key, { name: workflowName(names), hosts }, options);
  const notes = handOffs.map(
    ({ from, to, fit, reason }) => `${from} to ${to} ${fit === 'fits' ? 'fits' : 'could not be checked'}: ${reason}.`,
  );
  if (!needsWriting(site, options)) return assessDraft(context, site, 'existing', notes);
  const skill = orchestratorOf(site.name, skills, handOffs);
  if (options.dryRun) return plannedDraft(site, skill, notes);
  await writeDraft(context, key, site, skill);
  return assessDraft(context, site, 'written', [TEMPLATE_NOTE, ...notes]);
}
