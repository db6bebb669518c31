import { propose } from '../../proposals/queue.js';
import { SkillwrightError } from '../../store/errors.js';
import { oneLine, shorten } from '../../text/format.js';
import type { Book } from '../book.js';
import { originOf } from '../decisions.js';
import { MAX_TEXT_LENGTH } from './requirement.js';

/** Takes a requirement out of the denominator, by name and with a reason. A P0 only goes to the proposal queue. */
export async function waive(book: Book, typed: string, given: string): Promise<void> {
  const { id, text, request, revision, isCritical, waiver, asked } = book.requirement(typed);
  const reason = shorten(oneLine(given), MAX_TEXT_LENGTH);
  if (!reason)
    throw new SkillwrightError({ code: 'usage', message: 'A waiver needs a reason.', hint: 'Give --reason.' });
  if (waiver || asked) return;
  if (!isCritical) return book.record(() => [{ type: 'requirement.waived', data: { id, reason } }]);
  const draft = {
    ...originOf(book),
    kind: 'waive' as const,
    // The anchor makes each request a new one, so that no earlier approval can stand in for it.
    subject: `${book.state.anchor} ${id} ${revision}`,
    basis: [reason],
    title: `Waive the P0 requirement ${id}`,
    evidence: [reason, ...(request ? [] : [`${id}: ${text}`])],
    effect: [`${id} no longer counts in the audit, which names it as waived.`],
  };
  const [queued] = book.dryRun ? [] : await propose(book.context, [draft], { isAskedFor: true });
  await book.record(() => [{ type: 'waiver.asked', data: { id, reason, proposal: queued?.id ?? 'ID' } }]);
}

/** Puts a waived requirement back. */
export function restore(book: Book, typed: string): Promise<void> {
  return book.record(() => {
    const { id, waiver, asked } = book.requirement(typed);
    return waiver || asked ? [{ type: 'requirement.restored', data: { id } }] : [];
  });
}
