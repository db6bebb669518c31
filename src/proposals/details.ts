// What each kind of proposal needs when it comes to be carried out.
import type * as z from 'zod';
import { SkillwrightError } from '../store/errors.js';
import { validate } from '../store/schema.js';
import type { Proposal } from './proposal.js';

const dropHint = (id: string): string => `Drop it with \`skillwright proposal reject ${id}\`.`;

export function detailsOf<Schema extends z.ZodType>({ id, details }: Proposal, schema: Schema): z.output<Schema> {
  return validate(schema, details, { source: `Proposal ${id}`, code: 'unreadable_state', hint: dropHint(id) });
}

/** The world has moved on while the proposal waited. `why` is a sentence. */
export function staleProposal({ id }: Proposal, why: string): SkillwrightError {
  const message = `Proposal ${id} no longer holds. ${why}`;
  return new SkillwrightError({ code: 'proposal_stale', kind: 'problem', message, hint: dropHint(id) });
}
