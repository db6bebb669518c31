import type { Change } from '../changes/change.js';
import { staleProposal } from '../proposals/details.js';
import type { Proposal } from '../proposals/proposal.js';
import type { Context } from '../store/context.js';
import { Book } from '../workshop/book.js';
import { workspaceFolderOf } from '../workshop/decisions.js';
import { workspaceAt } from '../workspace/workspace.js';

/** A waiver or a finding changes no file: its workspace takes the decision from the ledger. It must still await one. */
export async function planWorkshopDecision(context: Context, proposal: Proposal): Promise<Change> {
  const { id, title } = proposal;
  const folder = workspaceFolderOf(proposal);
  const state = folder === undefined ? undefined : new Book(context, workspaceAt(folder)).state;
  const isAwaited =
    state?.findings.some((finding) => finding.id === id) ||
    [...(state?.requirements.values() ?? [])].some(({ asked }) => asked?.proposal === id);
  if (isAwaited) return { title, steps: [] };
  throw staleProposal(proposal, 'Its workspace has moved, or what it is about has changed.');
}
