// The words and tables that the terminal and the HTML report share. Nothing here needs Node.
import { count, formatNumber, percent } from '../../text/format.js';
import type { Arm } from '../gate.js';
import type { ByArm, EvalReport, Figures, TriggerFigures } from './model.js';

export const ARM_TITLES: Record<Arm, string> = { baseline: 'No skill', current: 'Current', candidate: 'Candidate' };

const HELPS_TITLES = {
  yes: 'Beats having no skill',
  no: 'Worse than having no skill',
  inconclusive: 'Not shown to beat having no skill',
};
const VERDICT_TITLES = { keep: 'Keep', reject: 'Reject', inconclusive: 'Inconclusive' };

export function headline({ verdict, helps = 'inconclusive', diagnostic, judgedOn, decision }: EvalReport): string {
  if (!verdict && judgedOn === 'trigger') return `Trigger cases only${diagnostic ? ' (diagnostic)' : ''}`;
  const alone = decision.basis === 'critical-failure' ? 'Fails a critical case' : HELPS_TITLES[helps];
  const title = verdict ? VERDICT_TITLES[verdict] : alone;
  return `${title}${judgedOn === 'trigger' ? ', on trigger cases' : ''}${diagnostic ? ' (diagnostic)' : ''}`;
}

const armsIn = <Value>(byArm: ByArm<Value>): [Arm, Value][] => Object.entries(byArm) as [Arm, Value][];

/** A heading and a row for each arm in each group. Columns that no case gives a meaning are left out. */
export function behaviourRows(groups: Record<string, ByArm<Figures>>): string[][] {
  const rows = Object.entries(groups).flatMap(([group, byArm]) =>
    armsIn(byArm).map(([arm, figures], place) => ({ group: place === 0 ? group : '', arm, ...figures })),
  );
  type Row = (typeof rows)[number];
  const columns: [string, (row: Row) => string, ((row: Row) => boolean)?][] = [
    ['', (row) => row.group],
    ['', (row) => ARM_TITLES[row.arm]],
    ['Pass rate', (row) => percent(row.passRate?.mean)],
    ['Graded', (row) => `${row.graded}/${row.planned}`],
    ['Required', ({ required }) => `${required.met}/${required.of}`, (row) => row.required.of > 0],
    ['Forbidden', ({ forbidden }) => `${forbidden.shown}/${forbidden.of}`, (row) => row.forbidden.of > 0],
    ['Critical failures', (row) => String(row.criticalFailures), (row) => row.criticalFailures > 0],
    ['Tokens', (row) => formatNumber(row.tokens)],
    ['Time', (row) => `${(row.ms / 1000).toFixed(1)} s`],
    ['Tool calls', (row) => row.toolCalls.toFixed(1), (row) => row.toolCalls > 0],
  ];
  const shown = columns.filter(([, , matters]) => !matters || rows.some(matters));
  return [shown.map(([title]) => title), ...rows.map((row) => shown.map(([, cell]) => cell(row)))];
}

export function triggerRows(groups: Record<string, ByArm<TriggerFigures>>): string[][] {
  const rows = Object.entries(groups).flatMap(([group, byArm]) =>
    armsIn(byArm).map(([arm, { precision, recall, f1, falseNegatives, falsePositives }], place) => [
      ...[place === 0 ? group : '', ARM_TITLES[arm]],
      ...[precision, recall, f1].map(percent),
      ...[falseNegatives, falsePositives].map(String),
    ]),
  );
  return [['', '', 'Precision', 'Recall', 'F1', 'Missed', 'False triggers'], ...rows];
}

/** Whatever kept a case or a run from a grade, with like causes together. */
export function problemLines({ cases, runs, stopped }: EvalReport): string[] {
  const causes = new Map<string, Set<string>>();
  for (const { id, unsupported, runs: own } of cases) {
    const messages = [
      unsupported && `Not run, since ${unsupported}.`,
      ...own.map(({ error }) => error && `Error: ${error.message}`),
    ];
    for (const message of messages) if (message) causes.set(message, (causes.get(message) ?? new Set()).add(id));
  }
  const lines = [...causes].map(
    ([message, [...ids]]) =>
      `${message} (${ids.length > 3 ? `${count(ids.length, 'case')}, such as` : 'case'} ${ids.slice(0, 3).join(', ')})`,
  );
  const why = stopped === 'interrupted' ? 'It was interrupted' : `The ${stopped} budget (--max-${stopped}) ran out`;
  return [
    ...(stopped ? [`${why}, with ${count(runs.missing, 'run')} to go. The same command resumes it.`] : []),
    ...lines,
  ];
}

export function preferenceLine({ preference }: EvalReport): string | undefined {
  if (!preference) return undefined;
  const { arm, rival, win, loss, tie, undecided } = preference;
  const rest = undecided > 0 ? `, ${undecided} undecided` : '';
  return `Blind comparison in both orders: ${ARM_TITLES[arm]} preferred ${win}, ${ARM_TITLES[rival]} ${loss}, tied ${tie}${rest}.`;
}
