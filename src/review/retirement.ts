import fs from 'node:fs';
import type { Change } from '../changes/change.js';
import type { Proposal } from '../proposals/proposal.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { validate } from '../store/schema.js';
import { assessSkills } from '../upkeep/gc/assess.js';
import { planRetirement, retirementSchema } from '../upkeep/gc/retire.js';

/** Judges the skill afresh, since it may have been used, pinned or referred to while the proposal waited. */
export async function planApprovedRetirement(
  context: Context,
  { id, details }: Proposal,
  dryRun: boolean,
): Promise<Change> {
  const hint = `Drop it with \`skillwright proposal reject ${id}\`.`;
  const stale = (why: string): SkillwrightError =>
    new SkillwrightError({
      code: 'proposal_stale',
      kind: 'problem',
      message: `Proposal ${id} no longer holds. ${why}`,
      hint,
    });
  const {
    skillId,
    path,
    days,
    isNamed,
    cwd = context.cwd,
    roots,
  } = validate(retirementSchema, details, { source: `Proposal ${id}`, code: 'unreadable_state', hint });
  if (!fs.existsSync(path)) throw stale(`${path} has gone.`);
  const there = { ...context, cwd, roots };
  const { findings, library } = await assessSkills(there, { days, dryRun, names: isNamed ? [path] : [] });
  const finding = findings.find(({ skill }) => skill.id === skillId);
  if (finding?.verdict !== 'retire') throw stale(finding?.reason ?? 'The skill is no longer in the library.');
  return planRetirement(there, library, [finding.skill]);
}
