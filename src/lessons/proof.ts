// What it takes for a receipt to verify a lesson. It is asked again whenever the lesson is read.

import type { Tree } from '../files/tree.js';
import { Declared } from '../receipts/declared.js';
import { Freshness } from '../receipts/freshness.js';
import { type Receipt, type ReceiptFault, receiptFault } from '../receipts/receipt.js';
import type { Context } from '../store/context.js';
import type { Workspace } from '../workspace/workspace.js';

/** What is known now of a lesson's skill. */
export interface Facts {
  workspace: Workspace;
  /** The oldest first. */
  receipts: readonly Receipt[];
  freshness: Freshness;
}

/** The skill is the lesson's own, though its workspace may serve others too. */
export const freshnessOf = (context: Context, workspace: Workspace, folder: string, tree: Tree): Freshness =>
  new Freshness(new Declared(context, workspace, folder), tree);

/** The classes of evidence in which something really ran. */
const PROOFS: readonly Receipt['evidence'][] = ['mechanical', 'integration', 'behaviour'];
const FAULTS: Record<ReceiptFault, string> = {
  'not-passed': 'did not pass',
  stale: 'is for another skill, or for other bytes than this one has now',
  'wrong-class': 'is of another class of evidence',
  unrelated: 'is about something else',
  'output-missing': 'has lost its output',
  'output-changed': 'has output that was edited',
};

const isOfRouting = ({ details }: Receipt): boolean => (details.judgedOn ?? details.kind) === 'trigger';

const isRerunOf = (first: Receipt, later: Receipt): boolean =>
  (['kind', 'name', 'skill', 'evidence'] as const).every((field) => later[field] === first[field]);

/** Why the receipt does not verify a lesson, completing "Receipt R ...". Undefined if it does. */
export function whyNoProof(receipt: Receipt, { workspace, receipts, freshness }: Facts): string | undefined {
  const fault = receiptFault(workspace, receipt, { skill: freshness.digest });
  if (fault) return FAULTS[fault];
  if (!PROOFS.includes(receipt.evidence)) return 'comes from a scripted model, or from a reading or a review';
  if (isOfRouting(receipt)) return 'shows only when the skill is offered, and not what it does';
  if (freshness.isStale(receipt)) return 'ran before its test, its cases or a run bit last changed';
  const later = receipts.slice(receipts.indexOf(receipt) + 1);
  const setback = later.find((one) => one.outcome !== 'passed' && isRerunOf(receipt, one));
  return setback && `was followed by ${setback.id}, in which ${setback.name} did not pass`;
}
