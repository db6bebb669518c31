import { readChange } from '../../changes/saved.js';
import { keepBriefIndex } from '../../connect/rules.js';
import { resolvePath } from '../../store/context.js';
import { offerChange } from '../consent.js';
import { examples } from '../options.js';
import type { Define } from '../session.js';

export const define: Define = (command, session) => {
  command
    .description('apply a plan that --save-plan wrote')
    .argument('<plan>', 'the file')
    .addHelpText('after', examples('connect --save-plan plan.json', 'apply plan.json'))
    .action(async (file: string) => {
      const { context } = session;
      // A saved plan holds only its steps, and that of `connect --rules` points to an index that is no part of them.
      const record = (): void => keepBriefIndex(context);
      await offerChange(session, readChange(resolvePath(context, file)), { whole: true, record });
    });
};
