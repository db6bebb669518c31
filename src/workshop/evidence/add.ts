import { appendEvents } from '../../ledger/append.js';
import type { EventDraft } from '../../ledger/chain.js';
import { portablePaths } from '../../sources/portable.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { formatNumber, shorten } from '../../text/format.js';
import { redactData } from '../../text/redact.js';
import { ensureWorkspace, type Workspace } from '../../workspace/workspace.js';
import {
  type Card,
  type CardKind,
  cardEvent,
  cardNamed,
  type JudgedCard,
  type Judgement,
  judged,
  readCards,
} from './card.js';
import { type Citation, trace } from './trace.js';

export interface CardDraft extends Citation, Judgement {
  kind?: CardKind;
  /** An observation without one claims just what it quotes. */
  claim?: string;
}

const MAX_QUOTE_LENGTH = 10_000;
const CLAIM_LENGTH = 200;

/** The answers that were given. A blank one is none. */
function answersOf({ changes, novel, reject }: Judgement): Judgement {
  return Object.fromEntries(Object.entries({ changes, novel, reject }).filter(([, answer]) => answer?.trim()));
}

/** Records the one event that `draft` makes of the present state, under the ledger's lock, and gives its data. */
export async function recordOne<Data>(
  context: Context,
  workspace: Workspace,
  draft: () => EventDraft<Data>,
  dryRun = false,
): Promise<Data> {
  if (dryRun) return redactData(draft().data);
  const [event] = await appendEvents(context, ensureWorkspace(workspace).folder, () => [draft()]);
  return event?.data as Data;
}

/** Records the card that `draft` makes of the present ones. */
async function recordCard(
  context: Context,
  workspace: Workspace,
  draft: (cards: JudgedCard[]) => Card,
  dryRun: boolean,
): Promise<JudgedCard> {
  const paths = portablePaths(context, workspace);
  const event = (): EventDraft<Card> => cardEvent(paths, draft(readCards(context, workspace)));
  const card = await recordOne(context, workspace, event, dryRun);
  return judged({ ...card, source: paths.find(card.source) });
}

/** Makes a card. One whose quotation is not in its source is kept too, as rejected. */
export async function addCard(
  context: Context,
  workspace: Workspace,
  draft: CardDraft,
  { dryRun = false } = {},
): Promise<JudgedCard> {
  const { kind = 'observation' } = draft;
  if (kind !== 'observation' && !draft.claim?.trim()) {
    const hint = 'Put it in your own words, as the first argument.';
    throw new SkillwrightError({ code: 'usage', message: `A card of the kind ${kind} needs a claim.`, hint });
  }
  const traced = await trace(context, workspace, draft);
  const { quote = '' } = traced;
  if (quote.length > MAX_QUOTE_LENGTH) {
    const message = `The quotation has more than ${formatNumber(MAX_QUOTE_LENGTH)} characters.`;
    throw new SkillwrightError({ code: 'quote_too_long', message, hint: 'Quote only what bears on the claim.' });
  }
  const claim = draft.claim?.trim() || shorten(quote.trim(), CLAIM_LENGTH);
  if (!claim) {
    const message = `The card would say nothing. ${traced.untraceable ?? 'Its quotation is blank.'}`;
    throw new SkillwrightError({ code: 'empty_card', message, hint: 'Give --quote, or a place that has text.' });
  }
  const card = { kind, claim, ...traced, ...answersOf(draft) };
  return recordCard(context, workspace, (cards) => ({ id: `E${cards.length + 1}`, ...card }), dryRun);
}

/** Answers for a card, or rejects it. New answers lift an earlier rejection, though never a lack of trace. */
export async function judgeCard(
  context: Context,
  workspace: Workspace,
  id: string,
  judgement: Judgement,
  { dryRun = false } = {},
): Promise<JudgedCard> {
  const answers = answersOf(judgement);
  if (Object.keys(answers).length === 0)
    throw new SkillwrightError({
      code: 'usage',
      message: 'No answer was given.',
      hint: 'Give --changes and --novel, or --reject.',
    });
  return recordCard(
    context,
    workspace,
    (cards) => ({ ...cardNamed(cards, id), reject: undefined, ...answers }),
    dryRun,
  );
}
