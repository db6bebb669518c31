import * as z from 'zod';
import { readHistory } from '../../changes/history.js';
import { shortPath } from '../../files/paths.js';
import { nextCommandOf } from '../../proposals/next-step.js';
import { findProposal, readProposals, rejectProposals } from '../../proposals/queue.js';
import { quoteForShell } from '../../text/quote.js';
import { type Desk, endpoint, fingerprint, refuseStale } from './desk.js';

export function proposals({ context }: Desk) {
  return {
    proposals: readProposals(context).map((proposal) => ({
      ...proposal,
      seen: fingerprint(proposal),
      next: nextCommandOf(proposal, (file) => quoteForShell(file, context.platform)),
    })),
  };
}

export const reject = endpoint(
  z.object({ id: z.string(), seen: z.string(), reason: z.string().optional() }),
  async ({ context }, { id, seen, reason }) => {
    const proposal = findProposal(readProposals(context), id);
    refuseStale(seen, proposal);
    return { proposals: await rejectProposals(context, [proposal], { reason }) };
  },
);

export function history({ context }: Desk) {
  const shorten = (paths: readonly string[]): string[] => paths.map((file) => shortPath(context, file));
  return { changes: readHistory(context).map((entry) => ({ ...entry, paths: shorten(entry.paths) })) };
}
