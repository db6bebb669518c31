import fs from 'node:fs';
import type { Change } from '../../changes/change.js';
import type { Proposal } from '../../proposals/proposal.js';
import { propose, requireSoundLedger } from '../../proposals/queue.js';
import type { Context } from '../../store/context.js';
import { type Assessment, assessSkills, type GcOptions } from './assess.js';
import { planRetirement, retirementDraft, retirementSchema } from './retire.js';
import { settleRetirements } from './settle.js';

export interface Collection extends Assessment {
  /** One for each skill to retire; none in a dry run. */
  proposals: Proposal[];
  /** What approving them all would do. */
  change: Change;
}

/** Judges the skills and brings the retirement proposals up to date. It moves nothing: that takes a person. */
export async function proposeRetirements(context: Context, options: GcOptions = {}): Promise<Collection> {
  if (!options.dryRun) await settleRetirements(context);
  const assessment = await assessSkills(context, options);
  const { findings, library, days } = assessment;
  const doomed = findings.filter(({ verdict }) => verdict === 'retire');
  const change = planRetirement(
    context,
    library,
    doomed.map(({ skill }) => skill),
  );
  if (options.dryRun) return { ...assessment, change, proposals: [] };

  const isNamed = Boolean(options.names?.length);
  const verdicts = new Map(findings.map(({ skill, verdict }) => [skill.id, verdict]));
  const isObsolete = ({ kind, details }: Proposal): boolean => {
    const earlier = kind === 'retire' ? retirementSchema.safeParse(details).data : undefined;
    if (!earlier) return false;
    const verdict = earlier.days === days && earlier.isNamed === isNamed ? verdicts.get(earlier.skillId) : undefined;
    return !fs.existsSync(earlier.path) || (verdict !== undefined && verdict !== 'retire');
  };
  const drafts = doomed.map((finding) => retirementDraft(context, library, finding, { days, isNamed }));
  return { ...assessment, change, proposals: await propose(context, drafts, { isObsolete, isAskedFor: isNamed }) };
}

/** As `proposeRetirements`, for a person who may approve them all at once. `record` follows the applied change. */
export async function planCollection(
  context: Context,
  options: GcOptions & { propose?: boolean },
): Promise<Collection & { record: () => Promise<void> }> {
  const collection = await proposeRetirements(context, options);
  if (collection.proposals.length > 0 && !options.propose) requireSoundLedger(context);
  return { ...collection, record: () => settleRetirements(context) };
}
