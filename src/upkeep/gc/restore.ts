// Brings single skills back from the archive, by their share of the steps that would undo their retirement.
import fs from 'node:fs';
import path from 'node:path';
import type { Change, Step } from '../../changes/change.js';
import { undoFile } from '../../changes/folders.js';
import { readHistory } from '../../changes/history.js';
import { readChange } from '../../changes/saved.js';
import { withEdits } from '../../changes/steps.js';
import { detailsOf } from '../../proposals/details.js';
import type { Proposal } from '../../proposals/proposal.js';
import { readProposals, standingChange } from '../../proposals/queue.js';
import type { Context } from '../../store/context.js';
import { refusal } from '../../store/refusal.js';
import { listOf, shorten } from '../../text/format.js';
import { isShelved, retirementSchema } from './retire.js';
import { settleRetirements } from './settle.js';

type Retirement = Proposal & { change: string };

const skillIdOf = (proposal: Proposal): string => detailsOf(proposal, retirementSchema).skillId;

/** The retirements that stand, of skills with that name or id, or the one proposal with that id. */
export function retirementsOf(context: Context, typed: string): Retirement[] {
  const history = readHistory(context);
  return readProposals(context)
    .filter(
      (one) =>
        one.kind === 'retire' && [one.skill?.toLowerCase(), one.id, skillIdOf(one)].includes(typed.toLowerCase()),
    )
    .flatMap((one) => {
      const change = standingChange(history, one);
      return change ? { ...one, change } : [];
    });
}

function retirementOf(context: Context, typed: string): Retirement {
  const [proposal, ...others] = retirementsOf(context, typed);
  if (!proposal) {
    const hint = 'Run `skillwright proposal list --all` to see the retirements.';
    throw refusal('not_retired', `No skill called "${shorten(typed, 100)}" is in the archive.`, hint);
  }
  if (others.length === 0) return proposal;
  const choices = [proposal, ...others].map((one) => `${one.id} (${detailsOf(one, retirementSchema).path})`);
  throw refusal('ambiguous_skill', `Several retired skills are called ${typed}.`, `Name ${listOf(choices, 'or')}.`);
}

/** Its moves, and its mark in the registry. */
function shareOf(steps: readonly Step[], skillId: string): Step[] {
  return steps.flatMap((step): Step[] => {
    if (step.kind !== 'config') return isShelved(skillId, step.path) ? [step] : [];
    return withEdits(step, ({ at }) => at.includes(skillId));
  });
}

/** It counts as an undo of these retirements alone. */
export async function planRestoration(context: Context, names: readonly string[], dryRun: boolean): Promise<Change> {
  if (names.length === 0)
    throw refusal('usage', 'Name the skills to restore.', '`skillwright proposal list --all` shows the retirements.');
  if (!dryRun) await settleRetirements(context);
  const found = names.map((typed) => retirementOf(context, typed));
  const retired = [...new Map(found.map((one) => [one.id, one])).values()];
  const steps = retired.flatMap((one) => shareOf(readChange(undoFile(context, one.change)).steps, skillIdOf(one)));
  const gone = steps.find((step) => step.kind === 'move' && !fs.lstatSync(step.path, { throwIfNoEntry: false }));
  if (gone) {
    const hint = 'Put that folder back, or install the skill again from where you got it.';
    throw refusal('not_retired', `The archive no longer holds ${gone.path}.`, hint);
  }
  return {
    title: `Restore ${listOf(retired.map(({ skill, id }) => skill ?? id))}`,
    steps,
    tidy: steps.flatMap((step) => (step.kind === 'move' ? path.dirname(step.path) : [])),
    undoesParts: retired.map(({ change, id }) => ({ change, part: id })),
  };
}
