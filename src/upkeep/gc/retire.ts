import path from 'node:path';
import * as z from 'zod';
import type { Change, Step } from '../../changes/change.js';
import { entryAt } from '../../changes/content.js';
import { editConfig, move } from '../../changes/steps.js';
import { shortPath } from '../../files/paths.js';
import type { Library } from '../../library/library.js';
import { REGISTRY } from '../../library/registry.js';
import type { Skill } from '../../library/skill.js';
import type { Identity, ProposalDraft } from '../../proposals/proposal.js';
import { readProposals, wasRejected } from '../../proposals/queue.js';
import type { Context } from '../../store/context.js';
import { statePath } from '../../store/state.js';
import { count } from '../../text/format.js';
import { formatDay } from '../../text/time.js';
import { piecesOf } from './location.js';
import type { Finding } from './verdict.js';

/** What a retirement proposal holds, so that approval can judge the skill again in the same way from any folder. */
export const retirementSchema = z.object({
  skillId: z.string(),
  path: z.string(),
  days: z.number(),
  isNamed: z.boolean(),
  /** For a project's skill. */
  cwd: z.string().optional(),
  roots: z.array(z.string()),
});

/** Time passing is no new evidence. A later use, followed by another silence, is. */
function retirementIdentity({ skill, lastUsed, generatedAt }: Finding): Identity {
  return { kind: 'retire', subject: skill.id, basis: [`${generatedAt} ${lastUsed}`] };
}

/** Whether the path lies on one of the skill's shelves in the archive. */
export const isShelved = (skillId: string, file: string): boolean =>
  file.includes(`${path.sep}archive${path.sep}${skillId}`);

function movesOf(context: Context, library: Library, skill: Skill): { from: string; to: string }[] {
  const { links, own } = piecesOf(skill, library);
  const stem = path.join(context.home, 'archive', skill.id);
  let shelf = stem;
  for (let copy = 2; entryAt(shelf); copy++) shelf = `${stem}-${copy}`;
  const moves = links.map((from, place) => ({ from, to: path.join(shelf, `link-${place + 1}`) }));
  return own ? [...moves, { from: own, to: path.join(shelf, path.basename(own)) }] : moves;
}

/** An id stands for a place, so a skill that the user later writes there must not pass for a generated one. */
function unmark(context: Context, skills: readonly Skill[]): Step[] {
  const edits = skills.flatMap(({ id, generatedAt: before }) =>
    before ? [{ at: ['skills', id, 'generatedAt'], before }] : [],
  );
  return edits.length > 0 ? [editConfig(statePath(context, REGISTRY), 'json', edits)] : [];
}

/** Why the user is not asked again about a retirement, if so. To undo one is to reject it. */
export function refusals(context: Context): (finding: Finding) => string | undefined {
  const proposals = readProposals(context);
  const undone = proposals.filter(({ state }) => state === 'undone');
  return (finding) => {
    const identity = retirementIdentity(finding);
    if (wasRejected(undone, identity)) return 'You undid its retirement.';
    return wasRejected(proposals, identity) ? 'You rejected its retirement.' : undefined;
  };
}

/** Moves the skills into our archive. */
export function planRetirement(context: Context, library: Library, skills: readonly Skill[]): Change {
  const title = `Retire ${skills.length === 1 ? skills[0]?.name : count(skills.length, 'unused skill')}`;
  const moves = skills.flatMap((skill) => movesOf(context, library, skill)).map(({ from, to }) => move(from, to));
  return { title, steps: [...unmark(context, skills), ...moves] };
}

export function retirementDraft(
  context: Context,
  library: Library,
  finding: Finding,
  how: { days: number; isNamed: boolean },
): ProposalDraft {
  const { skill, reason, generatedAt, lastUsed } = finding;
  const moves = movesOf(context, library, skill).map(
    ({ from, to }) => `Moves ${shortPath(context, from)} to ${shortPath(context, to)}.`,
  );
  const cwd = skill.scope === 'project' ? context.cwd : undefined;
  const details: z.input<typeof retirementSchema> = {
    skillId: skill.id,
    path: skill.path,
    ...how,
    cwd,
    roots: [...context.roots],
  };
  return {
    ...retirementIdentity(finding),
    title: `Retire ${skill.name}`,
    skill: skill.name,
    evidence: [
      reason,
      lastUsed ? `It was last used on ${formatDay(lastUsed)}.` : 'No use of it was ever seen.',
      ...(generatedAt ? [`Skillwright generated it on ${formatDay(generatedAt)}.`] : []),
      'No skill, workflow, rule file, hook, MCP server or scheduled job names it.',
    ],
    effect: [
      ...moves,
      ...(generatedAt ? ['Takes its mark as generated out of the registry.'] : []),
      'Nothing is deleted, and `skillwright gc --restore` brings it back.',
    ],
    details,
    recurs: true,
  };
}
