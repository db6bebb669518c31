import path from 'node:path';
import type { EvidenceClass } from '../../receipts/receipt.js';
import { redact } from '../../text/redact.js';
import { ARMS, type Arm } from '../gate.js';
import type { Iteration } from '../iteration.js';
import { armsOf } from '../plan.js';
import { isGraded, scoreOf } from '../record.js';
import type { SplitCase } from '../split.js';
import { concludeFrom, unlessRejected, withCriticalFailures } from './conclusion.js';
import { figuresOf, triggerFiguresOf } from './figures.js';
import { fitCases, SHORTENED_NOTE } from './fit.js';
import type { ByArm, CaseView, EvalReport, Outcome, RunView, Spending } from './model.js';

export interface Findings extends Partial<Spending> {
  iteration: Iteration;
  skillFolder: string;
  cases: readonly SplitCase[];
  casesLeftOut?: number;
  outcomes: readonly Outcome[];
  notes: readonly string[];
  diagnostic?: boolean;
  /** Why an earlier eval rejected these bytes, where that still stands. */
  rejection?: string;
}

const HELPS = { keep: 'yes', reject: 'no', inconclusive: 'inconclusive' } as const;
const SCRIPTED_NOTE =
  'The model was scripted, so this shows that the pipeline works, and nothing of how a real model behaves.';

/** A profile says whether its model is real. The router alone is a mechanical check. */
export function evidenceOf({ profile, judge }: Iteration): EvidenceClass {
  if (!profile) return 'mechanical';
  return profile.scripted || judge?.scripted ? 'fake-pipeline' : 'behaviour';
}

export function outcomesByCase(
  outcomes: readonly Outcome[],
  cases: readonly SplitCase[] = [],
): Map<SplitCase, Outcome[]> {
  const groups = new Map(cases.map((one) => [one, [] as Outcome[]]));
  for (const outcome of outcomes) {
    const group = groups.get(outcome.slot.case) ?? [];
    groups.set(outcome.slot.case, group);
    group.push(outcome);
  }
  return groups;
}

export function viewOfRun({ slot: { arm, run }, record }: Outcome): RunView {
  const { checks = [], answer = '', ms = 0, toolCalls = 0, usedSkill = false } = record ?? {};
  const seen = { arm, run, checks, answer, ms, toolCalls, usedSkill, tokens: record?.usage.tokens ?? 0 };
  const error = record?.failure ?? record?.gradingFailure;
  if (!record || !isGraded(record)) return { ...seen, status: error ? 'error' : 'missing', error };
  const score = scoreOf(record);
  return { ...seen, status: score === 1 ? 'passed' : 'failed', score };
}

export function viewOfCase([one, outcomes]: [SplitCase, Outcome[]]): CaseView {
  const { id, name, kind, type, split, critical, shouldTrigger, unsupported } = one;
  const runs = outcomes.map(viewOfRun).sort((a, b) => ARMS.indexOf(a.arm) - ARMS.indexOf(b.arm) || a.run - b.run);
  return { id, name, kind, type, split, critical, prompt: redact(one.prompt), shouldTrigger, unsupported, runs };
}

function breakDown<Value>(
  cases: readonly CaseView[],
  arms: readonly Arm[],
  measure: (some: CaseView[], arm: Arm) => Value,
) {
  const byArm = (some: CaseView[]): ByArm<Value> => Object.fromEntries(arms.map((arm) => [arm, measure(some, arm)]));
  const by = (field: 'split' | 'type') =>
    Object.fromEntries(
      [...new Set(cases.map((one) => one[field]))]
        .sort()
        .map((key) => [key, byArm(cases.filter((one) => one[field] === key))]),
    );
  return { all: byArm([...cases]), bySplit: by('split'), byType: by('type') };
}

export function buildReport(findings: Findings): EvalReport {
  const { iteration, outcomes, skillFolder, stopped, preference, reused = 0, diagnostic = false } = findings;
  const { skill, judgedOn, profile, judge, digests, folder } = iteration;
  const results = outcomesByCase(outcomes, findings.cases);
  const ruling = unlessRejected(concludeFrom(results, iteration), findings.rejection);
  const decision = withCriticalFailures(ruling, results, iteration);
  const cases = [...results].map(viewOfCase);
  const arms = armsOf(digests);
  const ofKind = (kind: string): CaseView[] => cases.filter((one) => one.kind === kind);
  const [behaviour, triggers] = [ofKind('behaviour'), ofKind('trigger')];
  const isHosted = iteration.cases.some(({ kind, runs }) => kind === 'trigger' && runs > 0);
  const runs = (isHosted ? cases : behaviour).flatMap((one) => one.runs);
  const tally = (...statuses: string[]): number => runs.filter(({ status }) => statuses.includes(status)).length;
  const evidence = evidenceOf(iteration);
  const shown = fitCases(cases);
  const fileOf = (name: string): string => path.join(folder, name);
  return {
    version: 1,
    skill,
    ...(digests.candidate ? { verdict: decision.verdict } : { helps: HELPS[decision.verdict] }),
    ...{ decision, judgedOn, diagnostic, evidence, stopped, skillFolder, profile, judge, digests, arms },
    runs: {
      planned: runs.length,
      graded: tally('passed', 'failed'),
      errors: tally('error'),
      missing: tally('missing'),
      reused,
    },
    spent: findings.spent ?? { tokens: 0, cost: 0, estimated: [] },
    behaviour: behaviour.length > 0 ? breakDown(behaviour, arms, figuresOf) : undefined,
    triggers:
      triggers.length > 0
        ? {
            through: (isHosted && profile?.runner) || 'router',
            ...breakDown(triggers, arms.slice(1), triggerFiguresOf),
          }
        : undefined,
    preference,
    casesLeftOut: findings.casesLeftOut,
    ...shown,
    notes: [
      ...findings.notes,
      ...(shown.shortened ? [SHORTENED_NOTE] : []),
      ...(evidence === 'fake-pipeline' ? [SCRIPTED_NOTE] : []),
    ],
    files: {
      folder,
      json: fileOf('report.json'),
      html: fileOf('report.html'),
      junit: fileOf('junit.xml'),
      benchmark: fileOf('benchmark.json'),
    },
  };
}
