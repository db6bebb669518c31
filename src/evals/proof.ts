// What an eval leaves in the ledger, and what the ledger then says of a version of a skill.
import fs from 'node:fs';
import path from 'node:path';
import { scanTree } from '../files/tree.js';
import { readLedger } from '../ledger/read.js';
import {
  artifactFault,
  artifactOf,
  type Receipt,
  type ReceiptDraft,
  readReceipts,
  recordReceipts,
} from '../receipts/receipt.js';
import { shippedFiles } from '../skill/digest.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';
import { formatDay } from '../text/time.js';
import { isWorkspace, type Workspace } from '../workspace/workspace.js';
import { loadCases } from './cases.js';
import { type Iteration, OUTPUT_FILE, RECEIPT_FILE, runFolder } from './iteration.js';
import type { EvalPlan } from './plan.js';
import { isUnchanged } from './plan.js';
import { isGraded } from './record.js';
import { evidenceOf, outcomesByCase } from './report/build.js';
import type { EvalReport, Outcome } from './report/model.js';

export interface Promotion {
  /** The digests of the skill before and after. */
  from: string;
  to: string;
  /** The id of the verdict's receipt. */
  verdict: string;
  /** A person overrode a verdict that proved nothing. */
  unproven: boolean;
}

export interface Proof {
  /** `proven`: the last eval of these bytes showed a gain. `unproven`: a person promoted them without one. */
  state: 'proven' | 'unproven' | 'none';
  /** The last verdict on these bytes, as a candidate or by themselves. */
  verdict?: Receipt;
  /** What to show wherever the skill is reported on. */
  warnings: string[];
}

export const PROMOTION_EVENT = 'skill.promoted';
const OUTCOMES = { keep: 'passed', reject: 'failed', inconclusive: 'unsettled' } as const;

/** One receipt for each case in each arm that has a skill. It has passed only if every one of its runs did. */
function caseReceipts(
  { workspace, digests, namedCases }: EvalPlan,
  iteration: Iteration,
  report: EvalReport,
  outcomes: readonly Outcome[],
): ReceiptDraft[] {
  const reportFile = artifactOf(workspace, report.files.json);
  return [...outcomesByCase(outcomes)].flatMap(([one, all]) =>
    (['current', 'candidate'] as const).flatMap((arm) => {
      const runs = all.filter(({ slot }) => slot.arm === arm);
      const records = runs.flatMap(({ record }) => (record && isGraded(record) ? record : []));
      const stored = runs.filter(({ record }) => record?.digests.output).map(({ slot }) => runFolder(iteration, slot));
      const files = stored.flatMap((folder) =>
        [RECEIPT_FILE, OUTPUT_FILE].map((name) => artifactOf(workspace, path.join(folder, name))),
      );
      const hasFailed = records.some(({ checks }) => checks.some(({ passed }) => !passed));
      const outcome = hasFailed ? 'failed' : records.length === runs.length ? 'passed' : 'unsettled';
      const skill = digests[arm];
      if (!skill || records.length === 0) return [];
      const details = {
        kind: one.kind,
        case: one.digest,
        profile: records[0]?.digests.profile,
        runs: runs.length,
        namedCases,
      };
      const evidence = stored.length > 0 ? evidenceOf(iteration) : 'mechanical';
      const artifacts = stored.length > 0 ? files : [reportFile];
      return [
        {
          kind: 'case',
          name: one.id,
          skill,
          evidence,
          outcome,
          requirements: one.requirements,
          artifacts,
          details,
        } as const,
      ];
    }),
  );
}

export async function recordEval(
  context: Context,
  plan: EvalPlan,
  iteration: Iteration,
  report: EvalReport,
  outcomes: readonly Outcome[],
): Promise<void> {
  const { workspace, digests, versions, namedCases } = plan;
  const { verdict, basis, reason, use, harmed } = report.decision;
  const conclusion: ReceiptDraft = {
    kind: 'verdict',
    name: report.skill,
    skill: digests.candidate ?? digests.current,
    evidence: report.evidence,
    outcome: OUTCOMES[verdict],
    requirements: [],
    artifacts: [artifactOf(workspace, report.files.json)],
    details: {
      ...digests,
      verdict,
      basis,
      reason,
      use,
      judgedOn: plan.judgedOn,
      harmed:
        harmed &&
        plan.cases.flatMap(({ id, kind, digest }) => (kind === plan.judgedOn && harmed.includes(id) ? digest : [])),
      candidateFolder: versions.candidate?.folder,
      candidateRoute: versions.candidate && path.relative(workspace.folder, versions.candidate.folder),
      namedCases,
    },
  };
  // An eval that could never have given a keep must not displace one that did, unless it rejects.
  const isPartial =
    plan.isSelection ||
    isUnchanged(digests) ||
    (digests.candidate ? plan.options.triggers && plan.judgedOn === 'behaviour' : plan.judgedOn === 'trigger');
  await recordReceipts(context, workspace, [
    ...caseReceipts(plan, iteration, report, outcomes),
    ...(isPartial && verdict !== 'reject' ? [] : [conclusion]),
  ]);
}

/** The reason of an earlier verdict that found a new harm in these versions, on this model and in a case that is as it was. */
export function standingRejection({ workspace, digests, casesFolder, subject, cases }: EvalPlan): string | undefined {
  const stillHolds = ({ harmed, namedCases }: Receipt['details']): boolean => {
    if (!Array.isArray(harmed)) return false;
    const load = () => loadCases(casesFolder, subject.skill.name, workspace, namedCases as string | undefined);
    return [...cases, ...(attempt([], casesFolder, load) ?? [])].some(({ digest }) => harmed.includes(digest));
  };
  const receipts = digests.profile ? readReceipts(workspace) : [];
  const rejection = receipts.find(
    ({ details }) =>
      (['current', 'candidate', 'profile'] as const).every((key) => details[key] === digests[key]) &&
      stillHolds(details),
  );
  return rejection?.details.reason as string | undefined;
}

/** Whether a verdict shows a gain that a real model or our router made, with its report still as it was. */
export function isProof(workspace: Workspace, verdict: Receipt): boolean {
  return verdict.outcome === 'passed' && verdict.evidence !== 'fake-pipeline' && !artifactFault(workspace, verdict);
}

/** Trigger cases judge the description alone, so behind them the last verdict on the same body stands if it rejects. */
function rejectionOfBody(verdicts: readonly Receipt[], digest: string): Receipt | undefined {
  const sameBody = new Set<unknown>([digest]);
  for (const { skill, details } of verdicts.toReversed())
    if (details.judgedOn === 'trigger' && sameBody.has(skill)) sameBody.add(details.current);
  const last = verdicts.findLast(({ skill, details }) => details.judgedOn !== 'trigger' && sameBody.has(skill));
  return last?.outcome === 'failed' ? last : undefined;
}

/** Where the verdict's candidate lies now, which may have moved with the workspace. */
export function candidateFolderOf(workspace: Workspace, verdict: Receipt | undefined): string | undefined {
  const { candidateFolder, candidateRoute } = (verdict?.details ?? {}) as Record<string, string | undefined>;
  const moved = candidateRoute && path.resolve(workspace.folder, candidateRoute);
  return moved && fs.existsSync(moved) ? moved : candidateFolder;
}

/** What is known of the version of a skill that has this digest. */
export function proofOf(workspace: Workspace, digest: string): Proof {
  const verdicts = readReceipts(workspace).filter(({ kind }) => kind === 'verdict');
  const verdict = rejectionOfBody(verdicts, digest) ?? verdicts.findLast(({ skill }) => skill === digest);
  const promotion = readLedger<Promotion>(workspace.folder, PROMOTION_EVENT).findLast(({ data }) => data.to === digest);
  const warnings = promotion?.data.unproven
    ? [`This version was promoted with --unproven on ${formatDay(promotion.at)}.`]
    : [];
  if (verdict && isProof(workspace, verdict)) return { state: 'proven', verdict, warnings };
  return { state: promotion?.data.unproven ? 'unproven' : 'none', verdict, warnings };
}

/** What is known of the skill in this folder as it now is: nothing, if it has no workspace or no digest. */
export function presentProof(workspace: Workspace, folder: string): Proof | undefined {
  const tree = isWorkspace(workspace.folder) ? scanTree(folder, shippedFiles(folder)) : undefined;
  return tree?.refused.length === 0 ? proofOf(workspace, tree.digest) : undefined;
}
