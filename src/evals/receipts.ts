// What an eval leaves in the ledger, and the earlier rejection that it must answer to.
import path from 'node:path';
import { artifactOf, type Receipt, type ReceiptDraft, readReceipts, recordReceipts } from '../receipts/receipt.js';
import { type FrozenCase, loadCases } from '../skill/cases/frozen.js';
import { portablePaths } from '../sources/portable.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';
import { type Iteration, OUTPUT_FILE, RECEIPT_FILE, runFolder } from './iteration.js';
import type { EvalPlan } from './plan.js';
import { isUnchanged } from './plan.js';
import { isGraded } from './record.js';
import { evidenceOf, outcomesByCase } from './report/build.js';
import type { EvalReport, Outcome } from './report/model.js';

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
  const { workspace, digests, versions, namedCases, casesLeftOut } = plan;
  const { verdict, basis, reason, use, harmed, harmedTriggers, failedCritical } = report.decision;
  const harmedCases = plan.cases.filter(({ id, kind }) =>
    (kind === plan.judgedOn ? harmed : harmedTriggers)?.includes(id),
  );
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
      failedCritical,
      judgedOn: plan.judgedOn,
      harmed: harmedCases.length > 0 ? harmedCases.map(({ digest }) => digest) : undefined,
      candidateFolder: versions.candidate && portablePaths(context, workspace).record(versions.candidate.folder),
      namedCases,
      casesLeftOut,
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
    const isHarmed = ({ digest }: FrozenCase): boolean => harmed.includes(digest);
    // The router answers alike while the library does, so to put those cases to it again settles them.
    const isRetried = (digest: unknown): boolean => cases.some((one) => one.digest === digest);
    if (!digests.profile && harmed.every(isRetried)) return false;
    const load = () => loadCases(casesFolder, subject.skill.name, workspace, namedCases as string | undefined);
    return cases.some(isHarmed) || (attempt([], casesFolder, load) ?? []).some(isHarmed);
  };
  const rejection = readReceipts(workspace).find(
    ({ details }) =>
      (['current', 'candidate', 'profile'] as const).every((key) => details[key] === digests[key]) &&
      stillHolds(details),
  );
  return rejection?.details.reason as string | undefined;
}
