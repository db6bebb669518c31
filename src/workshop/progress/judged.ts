import { decidingVerdict } from '../../evals/proof.js';
import { receiptOf } from '../../receipts/receipt.js';
import type { Audit } from '../audit/audit.js';
import type { Book } from '../book.js';

/** What the evals of the skill's present bytes hold against shipping them. */
export interface Judged {
  /** The reason of a rejection that stands. */
  rejection?: string;
  /** Why they are not proven, unless a person has vouched for them. */
  gap?: string;
}

/** An eval is optional, so bytes that none has judged have nothing against them. */
export function judgedOf({ state, workspace, declared }: Book, { skill, digest }: Audit): Judged {
  const verdicts = state.receipts.filter(({ data }) => data.kind === 'verdict').map(receiptOf);
  if (!skill || !digest || !verdicts.some((verdict) => verdict.skill === digest)) return {};
  const { verdict, gap } = decidingVerdict(workspace, skill, digest, verdicts, declared.cases);
  if (verdict?.outcome === 'failed') return { rejection: String(verdict.details.reason) };
  return state.vouched.has(digest) ? {} : { gap };
}
