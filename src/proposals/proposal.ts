import * as z from 'zod';
import { hashName } from '../text/hash.js';

/** Each kind has a way to be carried out in `review/`. */
export const PROPOSAL_KINDS = ['retire', 'waive', 'finding', 'skill', 'workflow', 'lesson'] as const;
export type ProposalKind = (typeof PROPOSAL_KINDS)[number];

export const quotesSchema = z.object({ projects: z.array(z.string()), since: z.number(), until: z.number() });
export type Quotes = z.output<typeof quotesSchema>;

const contentSchema = z.object({
  kind: z.enum(PROPOSAL_KINDS),
  /** What is suggested, as an order. */
  title: z.string(),
  /** The name of the skill that it is about. */
  skill: z.string().optional(),
  /** Why, as sentences. */
  evidence: z.array(z.string()),
  /** Exactly what approval will do, as sentences. */
  effect: z.array(z.string()),
  /** Whatever its kind needs in order to carry it out. */
  details: z.unknown(),
  /** Where and when the conversations took place that it quotes, so that `forget` can erase it. */
  quotes: quotesSchema.optional(),
  /** Whether an approval is used up once it is carried out, so that the same may be proposed again. */
  recurs: z.boolean().optional(),
});

export const proposalSchema = contentSchema.extend({
  id: z.string(),
  /** Hashes of its basis. */
  basis: z.array(z.string()),
  state: z.enum(['pending', 'approved', 'rejected']),
  /** ISO 8601. */
  proposedAt: z.string(),
  decision: z.object({ at: z.string(), reason: z.string().optional(), change: z.string().optional() }).optional(),
  /** The changes that carried it out before it was proposed again, the newest first. An undo may bring one back. */
  earlierChanges: z.array(z.string()).optional(),
});

export type StoredProposal = z.output<typeof proposalSchema>;

/** `undone` is not stored: the history of changes tells it, so that it ends when the undo is itself undone. */
export interface Proposal extends Omit<StoredProposal, 'state'> {
  state: StoredProposal['state'] | 'undone';
  /** The id of the change that reverted its own. */
  undoneBy?: string;
}

/** Approving any other kind changes no file, even where it is approved together with one of these. */
export const changesFiles = ({ kind }: Pick<Proposal, 'kind'>): boolean => kind === 'retire' || kind === 'lesson';

/** What makes two proposals the same. It is stored only as hashes. */
export interface Identity {
  kind: ProposalKind;
  /** What it is about, such as a skill's id. */
  subject: string;
  /** One stable key for each piece of evidence. A rejected proposal returns only with a key that it did not have. */
  basis: readonly string[];
}

export type ProposalDraft = Identity & z.input<typeof contentSchema>;

export const idOf = ({ kind, subject }: Identity): string => `${kind}-${hashName(subject).slice(-8)}`;
