import { removeSkills } from '../../library/registry/remove.js';
import { listOf } from '../../text/format.js';
import { examples } from '../options.js';
import { describeSelected, type SelectionOptions, withSelection } from '../selection.js';
import type { Define } from '../session.js';

export const define: Define = (command, session) => {
  withSelection(command)
    .description('forget a registered skill or source, deleting no file')
    .addHelpText('after', examples('remove release-notes', 'remove --source team'))
    .action(async (skill: string | undefined, { tagged, source }: SelectionOptions) => {
      const { dryRun } = session.options;
      const removed = await removeSkills(session.context, { skill, tag: tagged, source }, { dryRun });
      const where = removed.keptFor ? ` in this project; it stays in ${listOf(removed.keptFor)}` : '';
      session.present(
        { ...removed, dryRun },
        () =>
          `${dryRun ? 'Would forget' : 'Forgot'} ${describeSelected(removed)}${where}. The files stay where they are.`,
      );
    });
};
