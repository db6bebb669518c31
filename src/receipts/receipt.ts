import fs from 'node:fs';
import path from 'node:path';
import type { Mapping } from '../files/data.js';
import { digestFile } from '../files/digest.js';
import { isInside, realPath } from '../files/paths.js';
import { routeFrom } from '../files/spelling.js';
import { appendEvents } from '../ledger/append.js';
import type { LedgerEvent } from '../ledger/chain.js';
import { readLedger } from '../ledger/read.js';
import type { Context } from '../store/context.js';
import { hashName } from '../text/hash.js';
import type { Workspace } from '../workspace/workspace.js';

/** From the weakest to the strongest. One class never stands in for another. */
export const EVIDENCE_CLASSES = ['static', 'mechanical', 'fake-pipeline', 'integration', 'behaviour'] as const;
export type EvidenceClass = (typeof EVIDENCE_CLASSES)[number];

/** A review is somebody's reading of the skill, which no test can give. */
export const PROOF_CLASSES = [...EVIDENCE_CLASSES, 'review'] as const;
export type ProofClass = (typeof PROOF_CLASSES)[number];

/** A file of raw output that a receipt rests on. */
export interface Artifact {
  /** From the workspace, with `/`. */
  path: string;
  sha256: string;
}

export interface ReceiptDraft {
  /** A repository's `test`, one eval `case` over its runs, the gate's `verdict`, or a result that was `imported`. */
  kind: 'test' | 'case' | 'verdict' | 'imported';
  /** The id of the test or the case, or the skill's name for a verdict. */
  name: string;
  /** The digest of the skill that it speaks of. */
  skill: string;
  evidence: ProofClass;
  /** `unsettled` is whatever showed neither: an error, a blocked test, too little data. */
  outcome: 'passed' | 'failed' | 'unsettled';
  /** The ids of the requirements that it is evidence for. */
  requirements: string[];
  artifacts: Artifact[];
  /** What else it is bound to, such as the digests of case and profile. Never a prompt. */
  details: Mapping;
}

export interface Receipt extends ReceiptDraft {
  id: string;
  /** ISO 8601. */
  at: string;
}

/** What a receipt must show. Whatever is left out is not asked of it. */
export interface Claim {
  skill?: string;
  evidence?: ProofClass;
  requirement?: string;
}

export type ReceiptFault = 'not-passed' | 'stale' | 'wrong-class' | 'unrelated' | 'output-missing' | 'output-changed';

export const RECEIPT_EVENT = 'receipt.recorded';
const ID_LENGTH = 12;

export function receiptOf({ data, at, hash }: LedgerEvent<ReceiptDraft>): Receipt {
  return { id: hash.slice(0, ID_LENGTH), at, ...data };
}

/** Describes a file in the workspace for a receipt. */
export function artifactOf({ folder }: Workspace, file: string): Artifact {
  return { path: routeFrom(folder, file), sha256: digestFile(file).sha256 };
}

/** A scripted model shows that the pipeline works, and nothing of the skill. */
export const isScripted = ({ evidence }: Pick<ReceiptDraft, 'evidence'>): boolean => evidence === 'fake-pipeline';

type Runnable = { path: string; executable?: boolean };

/** Stands for which files have the run bit, which a digest leaves out. Empty where none has. */
export function runBitsIn(files: readonly Runnable[]): string {
  const runnable = files.filter(({ executable }) => executable).map((file) => file.path);
  return runnable.length > 0 ? hashName(runnable.join('\n')) : '';
}

/** Whether the receipt is bound to run bits, and to others than these. */
export const hasOtherRunBits = ({ details }: ReceiptDraft, runBits: string): boolean =>
  (details.runBits ?? runBits) !== runBits;

/** Receipts are events in the workspace's ledger, so one that is edited or removed breaks the chain. */
export async function recordReceipts(
  context: Context,
  { folder }: Workspace,
  drafts: readonly ReceiptDraft[],
): Promise<Receipt[]> {
  const events = drafts.map((data) => ({ type: RECEIPT_EVENT, data }));
  return (await appendEvents(context, folder, events)).map(receiptOf);
}

/** Every receipt, the oldest first. */
export function readReceipts({ folder }: Workspace): Receipt[] {
  return readLedger<ReceiptDraft>(folder, RECEIPT_EVENT).map(receiptOf);
}

/** What is wrong with the raw output that a receipt rests on. A link, or a path that leads out, counts as missing. */
export function artifactFault({ folder }: Workspace, { artifacts }: Receipt): ReceiptFault | undefined {
  const real = realPath(folder) ?? folder;
  for (const artifact of artifacts) {
    const file = path.join(real, artifact.path);
    if (!isInside(real, file) || realPath(file) !== file || !fs.statSync(file).isFile()) return 'output-missing';
    if (digestFile(file).sha256 !== artifact.sha256) return 'output-changed';
  }
  return undefined;
}

/** Why the receipt does not prove the claim, or undefined if it does. */
export function receiptFault(workspace: Workspace, receipt: Receipt, claim: Claim = {}): ReceiptFault | undefined {
  const { skill = receipt.skill, evidence = receipt.evidence, requirement } = claim;
  if (requirement !== undefined && !receipt.requirements.includes(requirement)) return 'unrelated';
  if (evidence !== receipt.evidence) return 'wrong-class';
  if (skill !== receipt.skill) return 'stale';
  return receipt.outcome === 'passed' ? artifactFault(workspace, receipt) : 'not-passed';
}
