import { groupBy } from '../../text/tally.js';
import { formatDay } from '../../text/time.js';
import { type Finding, STEPS, type Step } from './steps.js';

interface Audited {
  at: string;
  ok: boolean;
  steps: Partial<Record<Step, Finding>>;
}

/** `rate` is the share that passed of those that passed or failed, and null where there are none. */
export type Tally = Record<Finding['status'], number> & { rate: number | null };

export interface Rates {
  tasks: number;
  /** How many failed no step. */
  compliant: number;
  steps: Partial<Record<Step, Tally>>;
}

function tallyOf(findings: readonly Finding[]): Tally {
  const tally = { pass: 0, warn: 0, fail: 0, skip: 0 };
  for (const { status } of findings) tally[status] += 1;
  const decided = tally.pass + tally.fail;
  return { ...tally, rate: decided > 0 ? tally.pass / decided : null };
}

export function ratesOf(tasks: readonly Audited[]): Rates {
  const tallies = STEPS.flatMap((step) => {
    const findings = tasks.flatMap(({ steps }) => steps[step] ?? []);
    return findings.length > 0 ? [[step, tallyOf(findings)]] : [];
  });
  return { tasks: tasks.length, compliant: tasks.filter(({ ok }) => ok).length, steps: Object.fromEntries(tallies) };
}

function mondayOf(time: string): string {
  const day = new Date(time);
  return formatDay(day.setDate(day.getDate() - ((day.getDay() + 6) % 7)));
}

/** Each week goes by its Monday, on the user's own clock. */
export function ratesByWeek(tasks: readonly Audited[]): (Rates & { week: string })[] {
  const weeks = groupBy(tasks, ({ at }) => mondayOf(at));
  return Array.from(weeks, ([week, some]) => ({ week, ...ratesOf(some) }));
}
