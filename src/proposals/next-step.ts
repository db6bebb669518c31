import type { Proposal } from './proposal.js';

/** Approving a skill or a workflow makes nothing yet. This is the command that then writes its draft. */
export const draftCommandOf = ({ id, kind }: Pick<Proposal, 'id' | 'kind'>): string | undefined =>
  kind === 'skill' || kind === 'workflow' ? `skillwright distill ${id}` : undefined;
