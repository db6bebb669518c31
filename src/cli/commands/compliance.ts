import { parseHost } from '../../hosts/table.js';
import { count, formatNumber, percent, shorten } from '../../text/format.js';
import { formatDay } from '../../text/time.js';
import { type Audit, type AuditedTask, auditCompliance } from '../../upkeep/compliance/audit.js';
import type { Rates } from '../../upkeep/compliance/rates.js';
import { STEPS, type Step } from '../../upkeep/compliance/steps.js';
import type { UsageFilter } from '../../upkeep/usage/filter.js';
import { diagnosticLines } from '../diagnostics.js';
import { examples, periodOptions, someOf } from '../options.js';
import type { Define } from '../session.js';
import { progressBar, style, table } from '../terminal.js';

interface Options extends UsageFilter {
  step?: Step[];
  strict?: true;
  all?: true;
}

const TASKS_SHOWN = 10;
const WEEKS_SHOWN = 12;
const PROMPT_LENGTH = 80;
const STYLES = { pass: style.green, warn: style.yellow, fail: style.red, skip: style.dim };

function taskLines({ at, host, prompt, steps }: AuditedTask, isWhole: boolean): string[] {
  const rows = Object.entries(steps)
    .filter(([, { status }]) => isWhole || status === 'fail')
    .map(([step, { status, detail }]) => [STYLES[status](status), step, detail]);
  return ['', `${style.dim(`${formatDay(at)} ${host}`)}  ${shorten(prompt, PROMPT_LENGTH)}`, table(rows)];
}

function rateTable({ rates, weeks }: Audit, all: boolean): string {
  const row = (label: string, { tasks, steps }: Rates): string[] => [
    label,
    formatNumber(tasks),
    ...Object.values(steps).map(({ rate }) => percent(rate)),
  ];
  return table([
    ['Week of', 'tasks', ...Object.keys(rates.steps)].map(style.dim),
    ...(all ? weeks : weeks.slice(-WEEKS_SHOWN)).map((week) => row(week.week, week)),
    ...(weeks.length > 1 ? [row('All', rates)] : []),
  ]);
}

function gateLines({ denied, declined, letGo, corrected }: Audit['gate']): string[] {
  if (denied + declined + letGo + corrected === 0) return [];
  const totals = `${count(denied, 'call')} denied, ${count(declined, 'match', 'matches')} declined, ${count(letGo, 'task')} let go`;
  return ['', `The gate, lately: ${totals}, ${count(corrected, 'correction')} from you.`];
}

/** Of one transcript every step is shown, and of the whole history the failures. */
function describe(audit: Audit, isWhole: boolean, all: boolean): string[] {
  const { tasks, rates, gate } = audit;
  if (tasks.length === 0) return ['No task was found in the transcripts.', ...gateLines(gate)];
  const listed = tasks.filter(({ ok }) => isWhole || !ok);
  const shown = all ? listed : listed.slice(-TASKS_SHOWN);
  return [
    `${formatNumber(rates.compliant)} of ${count(rates.tasks, 'task')} passed every step that applies.`,
    '',
    rateTable(audit, all),
    ...gateLines(gate),
    ...shown.flatMap((task) => taskLines(task, isWhole)),
    ...(shown.length < listed.length
      ? ['', `--all shows the ${formatNumber(listed.length - shown.length)} earlier.`]
      : []),
  ];
}

export const define: Define = (command, session) => {
  periodOptions(command)
    .description('audit whether your agents looked before they acted')
    .argument('[transcript]', "a file or folder; by default, all of your hosts' transcripts")
    .option('--step <step>', `only ${STEPS.join(', ')}; repeatable`, someOf(STEPS))
    .option('--strict', 'fail what the evidence leaves open')
    .option('--host <host>', 'only this host', parseHost)
    .option('--project <folder>', 'only conversations that began in or below this folder')
    .option('--all', 'print every week and task')
    .addHelpText('after', examples('compliance --since 8w', 'compliance session.jsonl --step match --strict'))
    .action(async (transcript: string | undefined, { step, all, ...options }: Options) => {
      const request = { ...options, transcript, steps: step, progress: progressBar() };
      const audit = await auditCompliance(session.context, request);
      const lines = (): string[] => describe(audit, transcript !== undefined, all === true);
      const text = (): string => [...lines(), ...diagnosticLines(audit.diagnostics)].join('\n');
      session.present(audit, text, audit.ok ? 'fine' : 'problem');
    });
};
