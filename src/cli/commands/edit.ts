import { Option } from 'commander';
import { editSkills, type Marks } from '../../library/registry/edit.js';
import { commaList, examples, oneOf } from '../options.js';
import { describeSelected, type SelectionOptions, withSelection } from '../selection.js';
import type { Define } from '../session.js';

interface Options extends SelectionOptions, Pick<Marks, 'placement' | 'path' | 'accept'> {
  enable?: true;
  disable?: true;
  pin?: true;
  unpin?: true;
  unaccept?: true;
  tag?: string[];
  untag?: string[];
}

export const define: Define = (command, session) => {
  withSelection(command)
    .description('enable, disable, tag, pin, place or rebind skills')
    .addOption(new Option('--enable', 'offer and serve it again').conflicts('disable'))
    .option('--disable', 'neither offer nor serve it')
    .option('--tag <tag>', 'add a tag; repeatable', commaList)
    .option('--untag <tag>', 'remove a tag; repeatable', commaList)
    .addOption(new Option('--pin', 'never retire it').conflicts('unpin'))
    .option('--unpin', 'undo --pin')
    .option(
      '--placement <where>',
      "host keeps it in the hosts' own lists under --slim; library does not",
      oneOf(['host', 'library']),
    )
    .option('--path <folder>', 'where it now lies; its id stays the same')
    .addOption(
      new Option('--accept', 'trust its present text and files in spite of a safety error').conflicts('unaccept'),
    )
    .option('--unaccept', 'undo --accept')
    .addHelpText('after', examples('edit release-notes --pin --tag docs', 'edit --source team --disable'))
    .action(async (skill: string | undefined, options: Options) => {
      const marks: Marks = {
        enabled: options.disable ? false : options.enable,
        pinned: options.unpin ? false : options.pin,
        addTags: options.tag,
        removeTags: options.untag,
        placement: options.placement,
        path: options.path,
        accept: options.unaccept ? false : options.accept,
      };
      const { dryRun } = session.options;
      const edited = await editSkills(session.context, { skill, tag: options.tagged, source: options.source }, marks, {
        dryRun,
      });
      const next = options.placement ? ' Run `skillwright connect --slim` to bring the hosts in line.' : '';
      const trusted = (edited.accepted ?? []).map(
        ({ path, line, message }) =>
          `\n  ${dryRun ? 'Would trust' : 'Trusted'} ${path}${line ? `:${line}` : ''}: ${message}`,
      );
      session.present(
        { ...edited, dryRun },
        () => `${dryRun ? 'Would change' : 'Changed'} ${describeSelected(edited)}.${next}${trusted.join('')}`,
      );
    });
};
