import { presentHash } from '../../files/present-hash.js';
import { appendEvents } from '../../ledger/append.js';
import type { Passage } from '../../sources/extract/passages.js';
import { portablePaths } from '../../sources/portable.js';
import { contentOf, readSources } from '../../sources/registry.js';
import type { Context } from '../../store/context.js';
import { explain } from '../../store/errors.js';
import type { Workspace } from '../../workspace/workspace.js';
import { cardEvent, cardNamed, type JudgedCard, readCards, type Trace } from './card.js';
import { findQuotation } from './quotation.js';
import { readSource } from './trace.js';

export interface CheckedCard extends JudgedCard {
  /** Its source is no longer the bytes that it was checked against. */
  stale: boolean;
}

export interface StaleCard {
  id: string;
  source: string;
  /** `moved` means that the quotation still stands in the changed source. */
  finding: 'moved' | 'quotation-gone' | 'source-gone';
  message: string;
  refreshed: boolean;
}

/** Gives the file that a card must now agree with: its source, or the latest snapshot of its URL. */
function latestFinder(context: Context, workspace: Workspace): (card: Trace) => string {
  const snapshots = new Map(
    readSources(context, workspace).map((source) => [source.snapshot?.finalUrl, contentOf(workspace, source)]),
  );
  return ({ source, url }) => (url && snapshots.get(url)) || source;
}

/** Every card, with whether it is stale. Each source is hashed once. */
export function listCards(context: Context, workspace: Workspace): CheckedCard[] {
  const latestOf = latestFinder(context, workspace);
  const hashes = new Map<string, string | undefined>();
  return readCards(context, workspace).map((card) => {
    const file = latestOf(card);
    if (card.untraceable) return { ...card, stale: false };
    if (!hashes.has(file)) hashes.set(file, presentHash(file));
    return { ...card, stale: hashes.get(file) !== card.sha256 };
  });
}

function retrace(card: JudgedCard, passages: readonly Passage[]): Trace['locator'] {
  const { member, page, part } = card.locator ?? {};
  const places = [card.locator, { member, page, part }, {}];
  return places.reduce<Trace['locator']>(
    (found, place) => found ?? findQuotation(passages, card.quote ?? '', place),
    undefined,
  );
}

/** Looks for each stale card's quotation in its source as that now is. With `refresh`, those that stand are made fresh. */
export async function checkCards(
  context: Context,
  workspace: Workspace,
  { refresh = false } = {},
): Promise<{ checked: number; stale: StaleCard[] }> {
  const cards = listCards(context, workspace).filter(({ status }) => status !== 'rejected');
  const latestOf = latestFinder(context, workspace);
  const stale: StaleCard[] = [];
  const anchors = new Map<string, Trace>();
  const changed = cards.filter((card) => card.stale);
  for (const source of new Set(changed.map(latestOf))) {
    const now = await readSource(context, workspace, source).catch(explain);
    for (const card of changed.filter((one) => latestOf(one) === source)) {
      const report = (finding: StaleCard['finding'], message: string): void => {
        stale.push({ id: card.id, source, finding, message, refreshed: refresh && finding === 'moved' });
      };
      if (now instanceof Error) {
        report('source-gone', `The source cannot be read: ${now.message}`);
        continue;
      }
      const locator = retrace(card, now.passages);
      if (locator) anchors.set(card.id, { source, sha256: now.sha256, locator });
      report(
        locator ? 'moved' : 'quotation-gone',
        `The source has changed, and ${locator ? 'still' : 'no longer'} has the quotation.`,
      );
    }
  }
  if (refresh && anchors.size > 0) {
    await appendEvents(context, workspace.folder, () => {
      const present = readCards(context, workspace);
      const paths = portablePaths(context, workspace);
      return Array.from(anchors, ([id, anchor]) => cardEvent(paths, { ...cardNamed(present, id), ...anchor }));
    });
  }
  return { checked: cards.length, stale };
}
