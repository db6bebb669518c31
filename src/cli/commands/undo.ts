import { planUndo } from '../../changes/undo.js';
import { offerChange } from '../consent.js';
import { examples } from '../options.js';
import type { Define } from '../session.js';

export const define: Define = (command, session) => {
  command
    .description('revert a change, by default the last')
    .argument('[id]', 'a change from `skillwright history`')
    .addHelpText('after', examples('undo', 'undo 3 --dry-run'))
    .action(async (id: string | undefined) => {
      await offerChange(session, () => {
        const { change, missing, notes } = planUndo(session.context, id);
        const result = missing.length > 0 ? 'recorded, but not all that it wrote is still there' : undefined;
        return { change, notes, result, data: { missing } };
      });
    });
};
