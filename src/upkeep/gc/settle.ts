// A retirement is a change and then a decision in the queue. A kill may come between the two.
import { type HistoryEntry, readHistory } from '../../changes/history.js';
import { recoverChanges } from '../../changes/recover.js';
import type { Proposal } from '../../proposals/proposal.js';
import { decide, readProposals } from '../../proposals/queue.js';
import type { Context } from '../../store/context.js';
import { count } from '../../text/format.js';
import { groupBy } from '../../text/tally.js';
import { isShelved, retirementSchema } from './retire.js';

/** The change that has moved the proposal's skill into the archive since it was proposed, if any has. */
export function changeThatRetired(
  history: readonly HistoryEntry[],
  { kind, details, proposedAt }: Proposal,
): HistoryEntry | undefined {
  const skillId = kind === 'retire' && retirementSchema.safeParse(details).data?.skillId;
  if (!skillId) return undefined;
  return history.findLast(
    ({ time, undoes, undoesParts, paths }) =>
      time >= proposedAt && !undoes && !undoesParts && paths.some((file) => isShelved(skillId, file)),
  );
}

/** Records as approved each waiting retirement that has been carried out, after taking back one that is half done. */
export async function settleRetirements(context: Context): Promise<void> {
  await recoverChanges(context);
  const waiting = readProposals(context).filter(({ kind, state }) => kind === 'retire' && state === 'pending');
  const history = waiting.length > 0 ? readHistory(context) : [];
  for (const [change, proposals] of groupBy(waiting, (proposal) => changeThatRetired(history, proposal)?.id)) {
    if (change === undefined) continue;
    const { days, isNamed } = retirementSchema.parse(proposals[0]?.details);
    const ids = proposals.map(({ id }) => id);
    const reason = isNamed ? 'Named by the user; confirmed.' : `Unused for ${count(days, 'day')}; confirmed.`;
    await decide(context, ids, { state: 'approved', reason, change });
  }
}
