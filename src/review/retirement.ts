import fs from 'node:fs';
import type { Change } from '../changes/change.js';
import { readHistory } from '../changes/history.js';
import { detailsOf, staleProposal } from '../proposals/details.js';
import type { Proposal } from '../proposals/proposal.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { assessSkills } from '../upkeep/gc/assess.js';
import { planRetirement, retirementSchema } from '../upkeep/gc/retire.js';
import { changeThatRetired, settleRetirements } from '../upkeep/gc/settle.js';

/** Judges the skill afresh, since it may have been used, pinned or referred to while the proposal waited. */
export async function planApprovedRetirement(context: Context, proposal: Proposal, dryRun: boolean): Promise<Change> {
  const { skillId, path, days, isNamed, cwd = context.cwd, roots } = detailsOf(proposal, retirementSchema);
  const change = changeThatRetired(readHistory(context), proposal);
  if (change && !change.undoneBy) {
    if (!dryRun) await settleRetirements(context);
    throw new SkillwrightError({
      code: 'already_retired',
      kind: 'problem',
      message: `${proposal.skill} is in the archive already, by change ${change.id}.`,
      hint: `Nothing needs doing. \`skillwright gc --restore ${proposal.id}\` brings it back.`,
    });
  }
  if (!fs.existsSync(path)) throw staleProposal(proposal, `${path} has gone.`);
  const there = { ...context, cwd, roots };
  const { findings, library } = await assessSkills(there, { days, dryRun, names: isNamed ? [path] : [] });
  const finding = findings.find(({ skill }) => skill.id === skillId);
  if (finding?.verdict !== 'retire')
    throw staleProposal(proposal, finding?.reason ?? 'The skill is no longer in the library.');
  return planRetirement(there, library, [finding.skill]);
}
