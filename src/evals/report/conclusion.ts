// Puts an eval's outcomes before the gate.

import { type CaseKind, questionOf } from '../../skill/cases/frozen.js';
import { count, firstFewOf } from '../../text/format.js';
import { mean } from '../../text/tally.js';
import { type Arm, type CaseResults, type Decision, decide, MIN_CASES, type Observation, rivalsOf } from '../gate.js';
import type { Iteration } from '../iteration.js';
import { isUnchanged } from '../plan.js';
import { isGraded, observationOf } from '../record.js';
import type { SplitCase } from '../split.js';
import type { Outcome } from './model.js';

type Results = ReadonlyMap<SplitCase, readonly Outcome[]>;

function resultsOf(one: SplitCase, outcomes: readonly Outcome[]): CaseResults {
  const records = outcomes.flatMap(({ record }) => (record && isGraded(record) ? record : []));
  const of = (arm: Arm): Observation[] => records.filter((record) => record.arm === arm).map(observationOf);
  // With no skill there is nothing to trigger.
  const baseline =
    one.kind === 'trigger' ? [{ score: Number(!one.shouldTrigger), tokens: 0, violations: [] }] : of('baseline');
  return {
    id: one.id,
    task: questionOf(one),
    heldOut: one.split === 'held-out',
    critical: one.critical,
    missing: one.unsupported ? 1 : outcomes.length - records.length,
    runs: { baseline, current: of('current'), candidate: of('candidate') },
  };
}

/** A case that cannot be run bars a verdict only where the verdict would rest on it. */
function casesOfKind(results: Results, kind: CaseKind): CaseResults[] {
  return [...results]
    .filter(([one]) => one.kind === kind && (!one.unsupported || one.critical || one.split === 'held-out'))
    .map(([one, outcomes]) => resultsOf(one, outcomes));
}

function againstNone(cases: readonly CaseResults[]): Decision {
  // Nothing is being chosen here, so a set too small to halve is used whole.
  const isSmall = cases.filter(({ heldOut }) => heldOut).length < MIN_CASES;
  const decision = decide(isSmall ? cases.map((one) => ({ ...one, heldOut: true })) : cases, 1, 'current', 'baseline');
  return { ...decision, next: isSmall ? decision.next?.replace('held-out ', '') : decision.next };
}

const LACKING: Record<CaseKind, Pick<Decision, 'reason' | 'next'>> = {
  trigger: {
    reason: 'Only the description differs, and there is no trigger case.',
    next: 'Add twenty trigger cases; --init writes a start.',
  },
  behaviour: {
    reason: 'More than the description differs, and no behaviour case was run.',
    next: 'Run behaviour cases with a model.',
  },
};

const SAME_BYTES = {
  reason: 'The candidate has the same bytes as the skill, so any difference is noise.',
  next: 'Change the candidate, then run this again.',
};

/** By themselves, trigger cases show when a skill is found, and nothing of whether it then helps. */
function foundOnly(cases: readonly CaseResults[]): Pick<Decision, 'reason' | 'next'> {
  const right = cases.filter(({ runs }) => mean(runs.current.map(({ score }) => score)) > 0.5).length;
  return {
    reason: `The skill is found when it should be, and only then, in ${right} of ${count(cases.length, 'case')}.`,
    next: 'Whether it then helps takes behaviour cases and a model.',
  };
}

export function concludeFrom(results: Results, { judgedOn, digests, use, isSelection }: Iteration): Decision {
  const cases = casesOfKind(results, judgedOn);
  const decision = digests.candidate ? decide(cases, use) : againstNone(cases);
  const undecided = { ...decision, verdict: 'inconclusive', basis: 'too-few-cases' } as const;
  if (isUnchanged(digests)) return { ...undecided, basis: 'unclear', ...SAME_BYTES };
  if (isSelection && decision.basis !== 'regression')
    return { ...undecided, reason: 'Only a selection of the cases was run.', next: 'Run all of them for a verdict.' };
  if (!digests.candidate) return judgedOn === 'trigger' ? { ...undecided, ...foundOnly(cases) } : decision;
  if (cases.length === 0) return { ...undecided, ...LACKING[judgedOn] };
  // Better answers are no gain if the skill is no longer found.
  const found = decide(casesOfKind(results, 'trigger'), use);
  if (judgedOn === 'trigger' || !['worse', 'regression'].includes(found.basis)) return decision;
  return {
    ...decision,
    verdict: 'reject',
    basis: found.basis,
    reason: `On trigger cases: ${found.reason}`,
    harmedTriggers: found.harmed,
    next: undefined,
  };
}

export const describeCritical = (ids: readonly string[]): string =>
  `It fails the critical ${ids.length === 1 ? 'case' : 'cases'} ${firstFewOf(ids)}, so it is not proven for shipping.`;

/** A critical failure that the rival shares is no harm, so a candidate may still replace the skill. Neither is fit to ship. */
export function withCriticalFailures(decision: Decision, results: Results, { digests }: Iteration): Decision {
  const [arm] = rivalsOf(digests);
  const failedCritical = casesOfKind(results, 'behaviour')
    .filter(({ critical, runs }) => critical && runs[arm].some(({ score }) => score < 1))
    .map(({ id }) => id);
  if (failedCritical.length === 0 || decision.verdict === 'reject') return decision;
  const named = { ...decision, failedCritical, reason: `${decision.reason} ${describeCritical(failedCritical)}` };
  if (digests.candidate || decision.verdict !== 'keep') return named;
  const next = 'Mend the skill, or the case if it is wrong.';
  return { ...named, verdict: 'inconclusive', basis: 'critical-failure', next };
}

/** A harm that shows only now and then would otherwise be gone after enough tries. */
export function unlessRejected(decision: Decision, rejection: string | undefined): Decision {
  if (rejection === undefined || decision.verdict === 'reject') return decision;
  const next = 'Change the candidate, or that case if it is wrong.';
  return {
    ...decision,
    verdict: 'reject',
    basis: 'regression',
    reason: `An earlier eval of these bytes stands. ${rejection}`,
    next,
  };
}
