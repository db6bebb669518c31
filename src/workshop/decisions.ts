// Between a workspace and the proposal queue, where a person decides on its waivers and findings.
import path from 'node:path';
import { valueAt } from '../files/data.js';
import { readLedger } from '../ledger/read.js';
import type { Proposal } from '../proposals/proposal.js';
import { readProposals } from '../proposals/queue.js';
import type { Book } from './book.js';
import type { WorkshopEvent } from './state.js';

/** The fields that tie a proposal to its workspace. */
export function originOf({ workspace }: Book): { skill?: string; details: { workspace: string } } {
  return { skill: workspace.skill && path.basename(workspace.skill), details: { workspace: workspace.folder } };
}

export function workspaceFolderOf({ kind, details }: Proposal): string | undefined {
  const folder = valueAt(details, 'workspace');
  return (kind === 'waive' || kind === 'finding') && typeof folder === 'string' ? folder : undefined;
}

/** Copies into the workspace the decisions that it waits for. They are read from our home's ledger, where an edit would show. */
export async function takeDecisions(book: Book): Promise<void> {
  const { state, context } = book;
  const waiting = () => [...state.requirements.values()].filter(({ asked }) => asked);
  const undecided = () => state.findings.filter(({ id, selected }) => selected && !state.adoptions.has(id));
  if (waiting().length + undecided().length === 0) return;
  const decided = readLedger<{ id: string }>(context.home, 'proposal.');
  const approvals = new Map(decided.map(({ type, data }) => [data.id, type === 'proposal.approved']));
  // One that has come back with new evidence waits again, whatever was said of it before.
  for (const proposal of readProposals(context)) if (proposal.state === 'pending') approvals.delete(proposal.id);
  await book.record(() => [
    ...waiting().flatMap(({ id, asked }): WorkshopEvent | [] => {
      const isApproved = asked && approvals.get(asked.proposal);
      if (!asked || isApproved === undefined) return [];
      return isApproved
        ? { type: 'requirement.waived', data: { id, ...asked } }
        : { type: 'waiver.refused', data: { id } };
    }),
    ...undecided().flatMap(({ id }): WorkshopEvent | [] => {
      const adopted = approvals.get(id);
      return adopted === undefined ? [] : { type: 'discover.decided', data: { id, adopted } };
    }),
  ]);
}
