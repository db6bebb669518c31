import { readLedger } from '../../ledger/read.js';
import type { Locator } from '../../sources/locator.js';
import { type PortablePaths, portablePaths } from '../../sources/portable.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import type { Workspace } from '../../workspace/workspace.js';

/** What a source says, what the author makes of it, or what the skill should do about it. */
export const CARD_KINDS = ['observation', 'interpretation', 'proposal'] as const;
export type CardKind = (typeof CARD_KINDS)[number];

/** Where a card's quotation stands. With `untraceable`, why it could not be found there. */
export interface Trace {
  /** An absolute path, or a URL that has no snapshot. */
  source: string;
  /** Where the source was fetched from. */
  url?: string;
  sha256?: string;
  locator?: Locator;
  quote?: string;
  untraceable?: string;
}

/** The author's answers, which no program can give. */
export interface Judgement {
  /** The decision that this would change on a new task. */
  changes?: string;
  /** Why a capable agent would not know it anyway. */
  novel?: string;
  /** Why it is not worth keeping. */
  reject?: string;
}

export interface Card extends Trace, Judgement {
  id: string;
  kind: CardKind;
  claim: string;
}

export interface JudgedCard extends Card {
  status: 'accepted' | 'pending' | 'rejected';
  /** Why it is not accepted. */
  reason?: string;
}

/** Its data is the whole card, so the last event of an id is the card. */
const CARD_EVENT = 'evidence.card';

export function judged(card: Card): JudgedCard {
  const rejection = card.untraceable ?? card.reject;
  if (rejection) return { ...card, status: 'rejected', reason: rejection };
  const open = [
    !card.changes && 'which decision it would change (--changes)',
    !card.novel && 'why it is not common sense (--novel)',
  ].filter(Boolean);
  return open.length > 0
    ? { ...card, status: 'pending', reason: `Say ${open.join(' and ')}.` }
    : { ...card, status: 'accepted' };
}

/** Every card in the order of their ids, the rejected ones included. */
export function readCards(context: Context, workspace: Workspace): JudgedCard[] {
  const { find } = portablePaths(context, workspace);
  const cards = new Map(readLedger<Card>(workspace.folder, CARD_EVENT).map(({ data }) => [data.id, data]));
  return Array.from(cards.values(), (card) => judged({ ...card, source: find(card.source) }));
}

export function cardNamed<Found extends Card>(cards: readonly Found[], id: string): Found {
  const card = cards.find((one) => one.id === id.toUpperCase());
  if (card) return card;
  throw new SkillwrightError({
    code: 'card_not_found',
    message: `There is no card ${id}.`,
    hint: 'See them with `skillwright evidence list`.',
  });
}

/** The card as the ledger keeps it. */
export function cardEvent(
  { record }: PortablePaths,
  { status, reason, ...card }: Card & Partial<JudgedCard>,
): { type: string; data: Card } {
  return { type: CARD_EVENT, data: { ...card, source: record(card.source) } };
}
