import { InvalidArgumentError, Option } from 'commander';
import { type EvalPreview, evaluate, previewEval } from '../../evals/evaluate.js';
import type { EvalOptions } from '../../evals/plan.js';
import { replayEval } from '../../evals/replay.js';
import type { EvalReport } from '../../evals/report/model.js';
import { SPLITS } from '../../skill/cases/case.js';
import { count } from '../../text/format.js';
import { quoteForShell } from '../../text/quote.js';
import { duration } from '../durations.js';
import { evalText } from '../eval-report.js';
import { interruptible } from '../interrupt.js';
import { collect, examples, oneOf, wholeNumber } from '../options.js';
import { profileOptions } from '../profile-options.js';
import type { Define, Session } from '../session.js';
import { progressBar } from '../terminal.js';

function money(typed: string): number {
  const value = Number(typed.replace(/^\$/, ''));
  if (!(value > 0 && Number.isFinite(value)))
    throw new InvalidArgumentError('Use an amount of US dollars, such as 2.50.');
  return value;
}

/** With a candidate only `keep` is fine. Without one, an answer that is merely uncertain is no problem. */
function isFine({ verdict, helps, runs, behaviour }: EvalReport): boolean {
  if (verdict) return verdict === 'keep';
  return (
    helps !== 'no' &&
    runs.graded === runs.planned &&
    behaviour?.all.current?.graded !== 0 &&
    !behaviour?.all.current?.criticalFailures
  );
}

function previewText({ skill, summary, cases, reused, scripts, notes }: EvalPreview): string {
  const heldOut = cases.filter(({ split }) => split === 'held-out').length;
  return [
    `The eval of ${skill} would make ${summary}.`,
    `It has ${count(cases.length, 'case')}, ${heldOut} held out.${reused > 0 ? ` ${count(reused, 'run')} from before would be kept.` : ''}`,
    ...cases.flatMap(({ id, unsupported }) => (unsupported ? `Case ${id} cannot be run, since ${unsupported}.` : [])),
    ...scripts.map((script) => `With --run-scripts it would run: ${script}`),
    ...notes,
  ].join('\n');
}

async function scaffold(session: Session, skill: string): Promise<void> {
  const [{ planStarterCases }, { offerChange }] = await Promise.all([
    import('../../evals/scaffold.js'),
    import('../consent.js'),
  ]);
  await offerChange(session, () => planStarterCases(session.context, skill), {
    consented: true,
    unchanged: 'The skill already has cases of both kinds.',
    next: [
      `Rewrite them as real requests, twenty of each kind. Then run \`skillwright eval ${quoteForShell(skill, session.context.platform)}\`.`,
    ],
  });
}

export const define: Define = (command, session) => {
  command
    .description('measure whether a skill, or a change to it, helps')
    .argument('[skill]', 'its name, id or path', '.')
    .option('--candidate <dir>', 'a changed copy to judge against the skill')
    .option('--against <ref>', 'judge the skill on disk against this git revision of it')
    .option('--init', 'write cases to start from')
    .option('--triggers', 'run only the trigger cases: offline, unless a host is named')
    .option('--cases <path>', "a file or folder of cases, in place of the skill's own")
    .option('--case <id>', 'only this case; repeatable', collect)
    .option('--split <split>', `only the cases of one side: ${SPLITS.join(' or ')}`, oneOf(SPLITS))
    .option('--runs <n>', 'runs of each case in each arm (default: 3)', wholeNumber(1, 1000))
    .option('--compare', 'also have the judge compare answers blind, in both orders')
    .option('--run-scripts', "consent to run the cases' scripts on this machine")
    .option('--fresh', 'start anew, and do not resume an unfinished eval')
    .addOption(
      new Option('--replay', 'grade the stored runs again, at no cost').conflicts([
        'init',
        'fresh',
        'queue',
        'compare',
      ]),
    )
    .option('--workspace <dir>', 'where runs and receipts are kept');
  profileOptions(command.optionsGroup('Model:'))
    .optionsGroup('Limits:')
    .option('--max-cost <dollars>', 'stop after spending this much (default: 25)', money)
    .option('--max-tokens <n>', 'stop after this many tokens (default: 20000000)', wholeNumber(1, 1e12))
    .option('--max-time <time>', 'stop after this long, such as 90s or 15m (default: 2h)', duration)
    .option('--timeout <time>', 'the longest that one run may take (default: 5m)', duration)
    .option('--concurrency <n>', 'runs at once (default: 4)', wholeNumber(1, 1000))
    .option('--queue <url>', 'send the runs to workers, through Redis or PostgreSQL')
    .addHelpText(
      'after',
      examples(
        'eval pdf --triggers',
        'eval pdf --candidate ./pdf-next --runner claude --allow model',
        'eval ./pdf --against HEAD --profile local --allow model',
      ),
    )
    .action(async (skill: string, given: EvalOptions & { init?: true; replay?: true }) => {
      const { context } = session;
      const options = { ...given, allow: session.options.allow, dryRun: session.options.dryRun };
      if (given.init) return scaffold(session, skill);
      if (options.dryRun && !given.replay) {
        const preview = await previewEval(context, skill, options);
        return session.present(preview, () => previewText(preview));
      }
      const report = given.replay
        ? await replayEval(context, skill, options)
        : await interruptible((signal) => evaluate(context, skill, options, { signal, progress: progressBar() }));
      const quoted = (word: string): string => quoteForShell(word, context.platform);
      const promote =
        given.candidate &&
        `Swap it in with \`skillwright promote ${quoted(skill)}${given.workspace ? ` --workspace ${quoted(given.workspace)}` : ''}\`.`;
      session.present(report, () => evalText(context, report, promote), isFine(report) ? 'fine' : 'problem');
    });
};
