import { type AddOptions, addSource } from '../../library/registry/add.js';
import { projectsOf } from '../../library/registry/effects.js';
import { count, listOf } from '../../text/format.js';
import { diagnosticLines } from '../diagnostics.js';
import { commaList, examples, oneOf } from '../options.js';
import type { Define } from '../session.js';

export const define: Define = (command, session) => {
  command
    .description('register a skill or a folder of skills where it lies')
    .argument('<path>', 'the folder; nothing is copied')
    .option('--label <label>', "a unique name for this source; by default the folder's")
    .option(
      '--scope <scope>',
      'user for everywhere, the default, or project for this one and any other that adds it',
      oneOf(['user', 'project']),
    )
    .option('--tag <tag>', 'a tag for all its skills; repeatable', commaList)
    .addHelpText('after', examples('add ~/work/team-skills --label team --tag work'))
    .action(async (path: string, { tag, ...options }: AddOptions & { tag?: string[] }) => {
      const { dryRun } = session.options;
      const added = await addSource(session.context, path, { ...options, tags: tag, dryRun });
      const verb = dryRun ? 'Would register' : added.isNew ? 'Registered' : 'Already registered:';
      const where = added.source.project ? `, for ${listOf(projectsOf(added.source))} only` : '';
      const answer = `${verb} ${count(added.skills.length, 'skill')} in ${added.source.path} as "${added.source.label}"${where}.`;
      session.present({ ...added, dryRun }, () =>
        [answer, 'Try `skillwright route "a task"`.', ...diagnosticLines(added.diagnostics)].join('\n'),
      );
    });
};
