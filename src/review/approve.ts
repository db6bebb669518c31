import type { Change } from '../changes/change.js';
import { planLessonCandidate } from '../evolve/improve/from-lessons.js';
import type { Proposal, ProposalKind } from '../proposals/proposal.js';
import { decide, refuseDecided, requireSoundLedger } from '../proposals/queue.js';
import type { Context } from '../store/context.js';
import { planApprovedRetirement } from './retirement.js';
import { planWorkshopDecision } from './workshop.js';

/** Checks that a proposal still holds and gives the Change that carries it out, which may have no steps. */
type Planner = (context: Context, proposal: Proposal, dryRun: boolean) => Promise<Change>;

/** Approval changes no file: it lets `distill` write a draft. */
const allowDraft: Planner = async (_, { title }) => ({ title, steps: [] });

const PLANNERS: Record<ProposalKind, Planner> = {
  retire: planApprovedRetirement,
  waive: planWorkshopDecision,
  finding: planWorkshopDecision,
  skill: allowDraft,
  workflow: allowDraft,
  lesson: planLessonCandidate,
};

interface Approval {
  change: Change;
  /** Marks the proposals as approved, once the change is applied. */
  record: (change: string | undefined, reason?: string) => Promise<unknown>;
}

/** What approving these proposals does, as one Change. */
export async function planApproval(
  context: Context,
  proposals: readonly Proposal[],
  dryRun = false,
): Promise<Approval> {
  for (const proposal of proposals) refuseDecided(proposal);
  requireSoundLedger(context);
  const changes: Change[] = [];
  for (const proposal of proposals) changes.push(await PLANNERS[proposal.kind](context, proposal, dryRun));
  const change = {
    title: changes.map(({ title }) => title).join('; '),
    steps: changes.flatMap(({ steps }) => steps),
    tidy: changes.flatMap(({ tidy = [] }) => tidy),
  };
  const ids = proposals.map(({ id }) => id);
  return { change, record: (id, reason) => decide(context, ids, { state: 'approved', reason, change: id }) };
}
