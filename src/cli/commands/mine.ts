import type { Mining } from '../../evolve/mine/findings.js';
import { type MineOptions, mine } from '../../evolve/mine/mine.js';
import { countsLine, excludedLine, missedLine } from '../../evolve/mine/report.js';
import { shortPath } from '../../files/paths.js';
import { OCCURRENCES } from '../../settings/evolve.js';
import type { Context } from '../../store/context.js';
import { count, oneLine } from '../../text/format.js';
import { diagnosticLines } from '../diagnostics.js';
import { collect, examples, periodOptions, wholeNumber } from '../options.js';
import type { Define } from '../session.js';
import { moreLine, progressBar, style, table } from '../terminal.js';

const SHOWN = 15;

function capped(heading: string, lines: readonly string[]): string[] {
  const rest = moreLine(lines.length - SHOWN, 'report');
  return lines.length > 0 ? ['', heading, ...lines.slice(0, SHOWN), ...rest] : [];
}

function miningLines(context: Context, mining: Mining): string[] {
  const { proposals, missed, excluded, diagnostics, report } = mining;
  const rows = proposals.map(({ id, name, occurrences, steps }) => [
    style.bold(id),
    name,
    count(occurrences, 'time'),
    oneLine(steps.join('; ')),
  ]);
  const [first] = proposals;
  return [
    `${first ? count(proposals.length, 'proposal') : 'Nothing new to propose'}. ${countsLine(mining)}`,
    ...capped('The most effort first:', first ? table(rows, { fit: true }).split('\n') : []),
    ...capped(
      'Already covered:',
      missed.map((one) => `  ${missedLine(one)}`),
    ),
    ...capped(
      'Excluded:',
      excluded.map((one) => `  ${excludedLine(one)}`),
    ),
    ...diagnosticLines(diagnostics),
    '',
    report ? `The report is ${shortPath(context, report)}.` : 'Nothing was written.',
    ...(first && report ? [`Read the first with \`skillwright proposal show ${first.id}\`.`] : []),
  ];
}

export const define: Define = (command, session) => {
  periodOptions(command)
    .description('find repeated work in your transcripts, and propose skills and workflows for it')
    .option(
      '--min <n>',
      'in how many conversations work must recur; by default the setting mine.occurrences',
      wholeNumber(OCCURRENCES.least, OCCURRENCES.most),
    )
    .option('--from <path>', 'also read this transcript, or folder of them; repeatable', collect)
    .addHelpText('after', examples('mine', 'mine --since 30d --min 5'))
    .action(async (options: MineOptions) => {
      const { context } = session;
      const mining = await mine(context, { ...options, dryRun: session.options.dryRun, progress: progressBar() });
      session.present(mining, () => miningLines(context, mining).join('\n'));
    });
};
