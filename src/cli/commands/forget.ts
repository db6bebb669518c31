import { shortPath } from '../../files/paths.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { count, listOf } from '../../text/format.js';
import { type Erased, type ForgetFilter, type Forgetting, forget } from '../../upkeep/usage/forget.js';
import { consentTo, withheldLines } from '../ask.js';
import { examples, periodOptions } from '../options.js';
import type { Define } from '../session.js';

function describe({ uses, offers, conversations, proposals, examples, minedCases, requests }: Erased): string {
  return listOf([
    count(uses, 'use'),
    count(offers, 'offer'),
    `the times of ${count(conversations, 'conversation')}`,
    count(proposals, 'proposal'),
    count(examples, 'learned example'),
    ...(minedCases > 0 ? [`the mined cases and eval runs of ${count(minedCases, 'skill')}`] : []),
    ...(requests > 0 ? [`the text of ${count(requests, 'imported request')}`] : []),
  ]);
}

const NAMES_STAY = [
  'The ledger and the history keep the names of those skills, where you decided on or installed one, and no prompt.',
  'The ledger is a hash chain that a removed entry would break, and `undo` needs the history.',
];

function draftLines(context: Context, { erased, drafts, kept }: Forgetting): string[] {
  const section = (heading: string, files: readonly string[]): string[] =>
    files.length > 0 ? ['', heading, ...files.map((file) => `  ${shortPath(context, file)}`)] : [];
  return [
    ...section('The erasure includes what was drafted from those conversations, with any edits of yours:', drafts),
    ...section(
      'These were made from them too, and may quote them. They are yours, so they stay until you delete them:',
      kept,
    ),
    ...(erased.proposals + erased.minedCases > 0 ? ['', ...NAMES_STAY] : []),
  ];
}

export const define: Define = (command, session) => {
  periodOptions(command)
    .description('erase what Skillwright kept from your transcripts')
    .option(
      '--project <folder>',
      'what it kept from conversations that began in or below this folder, or its git worktrees',
    )
    .option('--all', 'everything')
    .addHelpText(
      'after',
      examples('forget --project ~/work/client', 'forget --since 2027-01-10 --until 2027-01-12 --yes'),
    )
    .action(async ({ all = false, ...filter }: ForgetFilter & { all?: boolean }) => {
      const { context, options } = session;
      if (all === Object.keys(filter).length > 0) {
        const message = all ? '--all cannot be narrowed.' : 'Say what to forget.';
        throw new SkillwrightError({
          code: 'usage',
          message,
          hint: 'Give --project, --since or --until, or else --all alone.',
        });
      }
      const planned = await forget(context, filter, true);
      const plan = (): string[] => [
        `This would erase ${describe(planned.erased)}, for good.`,
        "Your hosts' own transcripts would stay, but this part of them would not be read again, by any command.",
        ...draftLines(context, planned),
      ];
      const status = await consentTo(options, 'Erase it?', plan);
      if (status !== 'given') {
        const text = (): string => withheldLines(status, plan).join('\n');
        return session.present({ status, ...planned }, text, status === 'planned' ? 'fine' : 'blocked');
      }
      const done = await forget(context, filter);
      const lines = [
        `Erased ${describe(done.erased)}.`,
        "Your hosts' own transcripts are untouched, but this part of them will not be read again.",
        ...draftLines(context, done),
      ];
      session.present({ status: 'erased', ...done }, () => lines.join('\n'));
    });
};
