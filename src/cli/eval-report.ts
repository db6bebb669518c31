import { dollars } from '../evals/estimate.js';
import type { EvalReport } from '../evals/report/model.js';
import { promotableAs } from '../evals/report/promotion.js';
import { behaviourRows, headline, preferenceLine, problemLines, triggerRows } from '../evals/report/words.js';
import { shortPath } from '../files/paths.js';
import { describeProfile } from '../model/profile.js';
import type { Context } from '../store/context.js';
import { count, formatNumber, shorten } from '../text/format.js';
import { moreLine, style, table } from './terminal.js';

const COLOURS = { keep: style.green, reject: style.red, inconclusive: style.yellow };
const SHOWN = 5;
const TRUSTED_COMMAND = 'The command is taken for a real agent. If it follows a script, give --scripted.';

const headed = ([heading = [], ...rows]: string[][]): string => table([heading.map(style.dim), ...rows]);

function some(lines: readonly string[]): string[] {
  return [...lines.slice(0, SHOWN), ...moreLine(lines.length - SHOWN, 'report', '')];
}

/** Held-out prompts stay out of sight, so that nobody tunes to them by accident. */
function triggerMistakes({ cases, arms }: EvalReport): string[] {
  return cases
    .filter(
      ({ kind, split, runs }) =>
        kind === 'trigger' &&
        split === 'development' &&
        runs.some(({ arm, status }) => arm === arms.at(-1) && status === 'failed'),
    )
    .map(({ shouldTrigger, prompt }) => `${shouldTrigger ? 'Missed' : 'False trigger'}: ${shorten(prompt, 100)}`);
}

function spendingLine({ profile, runs, spent, diagnostic }: EvalReport): string | undefined {
  if (!profile || diagnostic) return undefined;
  const reused = runs.reused > 0 ? `, ${formatNumber(runs.reused)} from before` : '';
  const tokens = `${spent.estimated.includes('tokens') ? 'about ' : ''}${count(spent.tokens, 'token')}`;
  const cost = `${dollars(spent.cost)}${spent.estimated.includes('cost') && !profile.price ? ' at an assumed price' : ''}`;
  return `${formatNumber(runs.graded)} of ${count(runs.planned, 'run')} graded${reused}, with ${describeProfile(profile)}: ${tokens}, ${cost}.`;
}

/** `promote` is the command that a kept candidate calls for. */
export function evalText(context: Context, report: EvalReport, promote: string | undefined): string {
  const { decision, behaviour, triggers, files } = report;
  const hasTypes = Object.keys(behaviour?.byType ?? {}).length > 1;
  const isTrusted = report.profile?.runner === 'command' && report.evidence === 'behaviour' && !report.diagnostic;
  // A budget that ran out is no fault to mend, and its own line says how to go on.
  const next = promotableAs(report) === 'proven' ? promote : report.stopped ? undefined : decision.next;
  const paragraphs = [
    [
      `${style.bold(COLOURS[decision.verdict](`${headline(report)}.`))} ${decision.reason}`,
      decision.use > 1 && `These held-out cases have now been used ${decision.use} times, so the test is stricter.`,
    ],
    [behaviour && headed(behaviourRows({ ...behaviour.bySplit, ...(hasTypes && behaviour.byType) }))],
    triggers
      ? [
          `Triggers, through ${triggers.through}:`,
          headed(triggerRows({ all: triggers.all, ...triggers.bySplit })),
          ...some(triggerMistakes(report)),
        ]
      : [],
    [preferenceLine(report), ...some(problemLines(report)).map(style.yellow), ...report.notes],
    [spendingLine(report), isTrusted && TRUSTED_COMMAND, `Report: ${shortPath(context, files.html)}`, next],
  ];
  return paragraphs
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}
