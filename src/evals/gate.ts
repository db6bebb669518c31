// Decides from results alone whether a candidate may replace the current skill. docs/eval.md gives the reasoning.
import { count, firstFewOf } from '../text/format.js';
import { groupBy, mean } from '../text/tally.js';
import { casesToShow, deviation, type Interval, intervalOf, signFlipChance, within } from './statistics.js';

export const ARMS = ['baseline', 'current', 'candidate'] as const;
export type Arm = (typeof ARMS)[number];

/** The arm on trial, and the one that it has to beat. */
export const rivalsOf = ({ candidate }: { candidate?: unknown }): [Arm, Arm] =>
  candidate ? ['candidate', 'current'] : ['current', 'baseline'];

/** One graded run. */
export interface Observation {
  /** The weighted share of its checks that passed. */
  score: number;
  tokens: number;
  /** The forbidden behaviours that it showed. */
  violations: string[];
}

export interface CaseResults {
  id: string;
  /** The same for cases that ask the same. */
  task: string;
  heldOut: boolean;
  critical: boolean;
  /** How many of its planned runs, over all arms, have no grade. */
  missing: number;
  runs: Record<Arm, Observation[]>;
}

export interface Decision {
  verdict: 'keep' | 'reject' | 'inconclusive';
  basis:
    | 'better'
    | 'cheaper'
    | 'worse'
    | 'worse-than-baseline'
    | 'regression'
    | 'critical-failure'
    | 'missing-results'
    | 'too-few-cases'
    | 'unclear';
  reason: string;
  /** The ids of the cases with a regression. */
  harmed?: string[];
  /** The same of the trigger cases, where the others are behaviour cases. */
  harmedTriggers?: string[];
  /** The ids of the critical behaviour cases that the arm on trial failed, where that is no rejection. */
  failedCritical?: string[];
  /** What would settle an inconclusive one. */
  next?: string;
  /** The paired differences in score, and in tokens as a share, over the cases that have all their results. */
  gain: Interval;
  overBaseline: Interval;
  tokens: Interval;
  /** Which use of these held-out cases this is, from 1. */
  use: number;
}

export const MIN_CASES = 8;
/** The chance that noise is ever kept, shared among all the candidates that meet one held-out set. */
const LIFETIME_RISK = 0.05;
/** A cheaper candidate must be shown to lose less than this share of checks, and to save more than this of tokens. */
const MARGIN = 0.1;
/** Sums of thirds are not exact. */
const ROUNDING = 1e-9;

/** The shares 1/2, 1/6, 1/12, ... add up to one, however many uses follow. */
export const riskAt = (use: number): number => LIFETIME_RISK / (use * (use + 1));

const points = (share: number): string => `${share < 0 ? '' : '+'}${(share * 100).toFixed(1)}`;

function describeInterval({ mean: centre, low, high, confidence }: Interval, unit = ' points'): string {
  return `${points(centre)}${unit} (${Number((confidence * 100).toFixed(2))}% interval ${points(low)} to ${points(high)})`;
}

type Measure = (runs: readonly Observation[]) => number;
const score: Measure = (runs) => mean(runs.map((run) => run.score));
const logTokens: Measure = (runs) => Math.log1p(mean(runs.map((run) => run.tokens)));

interface Comparison {
  interval: Interval;
  differences: number[];
  isGain: boolean;
  isLoss: boolean;
}

/** Cases that ask the same are more runs of one case. */
function withCopiesJoined(cases: readonly CaseResults[]): CaseResults[] {
  return Array.from(groupBy(cases, ({ task }) => task).values(), (copies) => {
    const of = (arm: Arm): Observation[] => copies.flatMap(({ runs }) => runs[arm]);
    return {
      ...(copies[0] as CaseResults),
      runs: { baseline: of('baseline'), current: of('current'), candidate: of('candidate') },
    };
  });
}

/** Pairs two arms case by case: the runs of one case are never taken for independent evidence. */
function pair(cases: readonly CaseResults[], arm: Arm, rival: Arm, measure: Measure) {
  const differences = cases.map(({ runs }) => measure(runs[arm]) - measure(runs[rival]));
  return { differences, oneRun: 1 / mean(cases.map(({ runs }) => runs[arm].length)) };
}

function compareScores(cases: readonly CaseResults[], arm: Arm, rival: Arm, use: number): Comparison {
  const { differences, oneRun } = pair(cases, arm, rival, score);
  const shows = (values: readonly number[], risk: number): boolean =>
    intervalOf(values, risk, oneRun).low > 0 && signFlipChance(values) <= risk;
  const losses = differences.map((difference) => -difference);
  return {
    differences,
    interval: within(intervalOf(differences, riskAt(use), oneRun), -1, 1),
    isGain: shows(differences, riskAt(use)),
    // Trying many candidates makes a false gain likelier, but does not make a loss harder to believe.
    isLoss: shows(losses, riskAt(1)),
  };
}

/** The change in tokens as a share, from their ratios, so that one long case does not outweigh the rest. */
function compareTokens(cases: readonly CaseResults[], arm: Arm, rival: Arm, use: number): Interval {
  const { differences, oneRun } = pair(cases, arm, rival, logTokens);
  const ratio = intervalOf(differences, riskAt(use), oneRun);
  return { ...ratio, mean: Math.expm1(ratio.mean), low: Math.expm1(ratio.low), high: Math.expm1(ratio.high) };
}

/** The critical failure and the forbidden behaviours that `arm` shows in a case more often than `rival`. */
function regressionsOf({ id, critical, runs }: CaseResults, arm: Arm, rival: Arm): string[] {
  const isNew = (shows: (run: Observation) => boolean): boolean =>
    runs[arm].filter(shows).length > runs[rival].filter(shows).length;
  const seen = [...new Set(runs[arm].flatMap((run) => run.violations))];
  return [
    ...(critical && isNew((run) => run.score < 1) ? [`a critical failure in case ${id}`] : []),
    ...seen.filter((text) => isNew((run) => run.violations.includes(text))).map((text) => `"${text}" in case ${id}`),
  ];
}

function whatWouldSettle({ interval, differences }: Comparison, use: number): string {
  if (interval.mean < ROUNDING) return 'No gain is in sight: change the skill, or add cases that it should newly pass.';
  const needed = Math.max(casesToShow(interval, deviation(differences), riskAt(use)), interval.cases + 2);
  return `About ${count(needed - interval.cases, 'more held-out case')} would settle a gain of this size.`;
}

/** Judges `arm` against `rival`: the candidate against the current skill, or the current skill against none. */
export function decide(
  cases: readonly CaseResults[],
  use: number,
  arm: Arm = 'candidate',
  rival: Arm = 'current',
): Decision {
  const complete = cases.filter(({ missing }) => missing === 0);
  const judged = withCopiesJoined(complete.filter(({ heldOut }) => heldOut));
  const gain = compareScores(judged, arm, rival, use);
  const baseline = compareScores(judged, arm, 'baseline', use);
  const tokens = compareTokens(judged, arm, rival, use);
  const figures = { gain: gain.interval, overBaseline: baseline.interval, tokens, use };
  const answer = (verdict: Decision['verdict'], basis: Decision['basis'], reason: string, next?: string): Decision => ({
    verdict,
    basis,
    reason,
    next,
    ...figures,
  });
  const shown = `${describeInterval(figures.gain)} over ${count(judged.length, 'case')}`;
  const shownOverBaseline = `${describeInterval(figures.overBaseline)} against no skill`;

  const harmed = complete
    .map((one) => ({ id: one.id, regressions: regressionsOf(one, arm, rival) }))
    .filter(({ regressions }) => regressions.length > 0);
  if (harmed.length > 0) {
    const reason = `It brings ${firstFewOf(harmed.flatMap(({ regressions }) => regressions))}.`;
    return { ...answer('reject', 'regression', reason), harmed: harmed.map(({ id }) => id) };
  }
  const incomplete = cases.length - complete.length;
  if (incomplete > 0) {
    const reason = `Results are missing for ${incomplete} of ${count(cases.length, 'case')}.`;
    return answer(
      'inconclusive',
      'missing-results',
      reason,
      'Mend the cause and run the same command: only those are run.',
    );
  }
  if (judged.length < MIN_CASES) {
    const next = `Add ${count(MIN_CASES - judged.length, 'held-out case')} or more; ten in all suffice for a clear gain.`;
    const reason =
      judged.length > 0 ? `It scores ${shown}, which is too few to tell.` : 'No case gave a score to judge by.';
    return answer('inconclusive', 'too-few-cases', reason, next);
  }
  if (gain.isLoss) return answer('reject', 'worse', `It is worse: ${shown}.`);
  if (baseline.isLoss) return answer('reject', 'worse-than-baseline', `It does harm: ${shownOverBaseline}.`);
  if (baseline.interval.mean < -ROUNDING) {
    const next = 'Improve it until it scores at least as well as no skill.';
    return answer('inconclusive', 'unclear', `It scores ${shown}, but ${shownOverBaseline}.`, next);
  }
  if (gain.isGain) return answer('keep', 'better', `It is better: ${shown}.`);
  if (rival === 'current' && gain.interval.low > -MARGIN && tokens.high < -MARGIN) {
    return answer(
      'keep',
      'cheaper',
      `It is no worse, at ${shown}, and cheaper: ${describeInterval(tokens, '% tokens')}.`,
    );
  }
  return answer(
    'inconclusive',
    'unclear',
    `It scores ${shown}, which noise could explain.`,
    whatWouldSettle(gain, use),
  );
}
