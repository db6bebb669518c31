import { type PromoteOptions, planPromotion } from '../../evals/promote.js';
import { settleChange } from '../consent.js';
import { examples } from '../options.js';
import type { Define } from '../session.js';
import { style } from '../terminal.js';

export const define: Define = (command, session) => {
  command
    .description('swap in a candidate that the gate has kept')
    .argument('[skill]', 'its name, id or path', '.')
    .option('--candidate <dir>', 'the candidate (default: the one judged last)')
    .option('--unproven', 'promote on an inconclusive verdict; this is recorded and shown from then on')
    .option('--workspace <dir>', 'where the verdict is kept')
    .addHelpText('after', examples('promote pdf', 'promote pdf --candidate ./pdf-next --unproven'))
    .action(async (typed: string, options: PromoteOptions) => {
      const plan = await planPromotion(session.context, typed, options);
      const { skill, from, to, verdict, unproven, reason, record } = plan;
      const notes = [unproven ? `${style.yellow('Unproven.')} ${reason}` : reason];
      const unchanged = `${skill} has the candidate's bytes already. Only the record of that was missing.`;
      const { change, lines, outcome } = await settleChange(session, plan.change, { notes, unchanged, record });
      session.present({ skill, from, to, receipt: verdict, unproven, change }, () => lines().join('\n'), outcome);
    });
};
