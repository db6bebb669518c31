import { SkillwrightError } from '../../store/errors.js';
import { count, listOf } from '../../text/format.js';
import { type Erased, type ForgetFilter, forget } from '../../upkeep/usage/forget.js';
import { ask, canAsk } from '../ask.js';
import type { Define } from '../session.js';

const EXAMPLES = `
Examples:
  skillwright forget --project ~/work/client
  skillwright forget --since 2027-01-10 --until 2027-01-12 --yes`;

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

export const define: Define = (command, session) => {
  command
    .description('erase what Skillwright kept from your transcripts')
    .option('--project <folder>', 'what it kept from conversations that began in or below this folder')
    .option('--since <when>', 'from this date or time ago, such as 2027-01-31 or 30d')
    .option('--until <when>', 'up to and including this date, or up to this time ago')
    .option('--all', 'everything')
    .addHelpText('after', EXAMPLES)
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
      if (
        options.dryRun ||
        !(
          options.yes ||
          (!options.json && canAsk() && (await ask(`Erase ${describe(planned)}? This cannot be undone.`)))
        )
      ) {
        const text = `This would erase ${describe(planned)}, for good.\nNothing was erased.${options.dryRun ? '' : ' Add --yes to erase it.'}`;
        const status = options.dryRun ? 'planned' : 'unconfirmed';
        return session.present({ status, erased: planned }, () => text, options.dryRun ? 'fine' : 'blocked');
      }
      const erased = await forget(context, filter);
      const text = `Erased ${describe(erased)}.\nYour hosts' own transcripts are untouched, but this part of them will not be read again.`;
      session.present({ status: 'erased', erased }, () => text);
    });
};
