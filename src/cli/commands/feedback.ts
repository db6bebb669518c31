import { Option } from 'commander';
import { forgetFeedback, giveFeedback, type Learned, listFeedback } from '../../gate/feedback.js';
import { SkillwrightError } from '../../store/errors.js';
import { count } from '../../text/format.js';
import { collect, examples } from '../options.js';
import type { Define } from '../session.js';
import { moreLine, style, table } from '../terminal.js';

interface Options {
  task?: true;
  simple?: true;
  right?: string[];
  wrong?: string[];
  list?: true;
  forget?: string;
}

const ROWS_SHOWN = 30;
const VERDICTS = ['task', 'simple', 'right', 'wrong'];

function rows(learned: readonly Learned[]): string {
  const cells = learned.map(({ id, verdict, skill = '', terms }) => [style.dim(id), verdict, skill, terms.join(' ')]);
  return [table(cells.slice(0, ROWS_SHOWN), { fit: true }), ...moreLine(learned.length - ROWS_SHOWN, '--json')].join(
    '\n',
  );
}

export const define: Define = (command, session) => {
  command
    .description('correct a misjudged prompt, so that the next one like it goes right')
    .argument('[prompt...]', 'by default, your latest prompt in this project')
    .addOption(new Option('--task', 'it was a task, and should be gated').conflicts('simple'))
    .option('--simple', 'it was no task, and should not be gated')
    .option('--right <skill>', 'this skill was right for it; repeatable', collect)
    .option('--wrong <skill>', 'this skill was wrong for it; repeatable', collect)
    .addOption(new Option('--list', 'show what was learned').conflicts([...VERDICTS, 'forget']))
    .addOption(new Option('--forget <id>', "erase one entry, or by a skill's name all of its").conflicts(VERDICTS))
    .addHelpText(
      'after',
      examples(
        'feedback --wrong csv-cleanup --right sql-query-tuning',
        'feedback "explain why the nightly report is late" --task',
        'feedback --list',
      ),
    )
    .action(async (words: string[], { task, simple, right, wrong, list, forget }: Options) => {
      const { context, options } = session;
      const { dryRun } = options;
      if (list) {
        const learned = listFeedback(context);
        return session.present({ learned }, () => (learned.length > 0 ? rows(learned) : 'Nothing was learned yet.'));
      }
      if (forget !== undefined) {
        const erased = await forgetFeedback(context, forget, dryRun);
        const heading = `${dryRun ? 'Would erase' : 'Erased'} ${count(erased.length, 'entry', 'entries')}:`;
        return session.present({ erased, dryRun }, () => `${heading}\n${rows(erased)}`);
      }
      if (!(task || simple || right || wrong)) {
        const hint = 'Give --task, --simple, --right SKILL or --wrong SKILL.';
        throw new SkillwrightError({ code: 'usage', message: 'Say what was misjudged.', hint });
      }
      const prompt = words.length > 0 ? words.join(' ') : undefined;
      const kind = task ? 'task' : simple && 'simple';
      const { learned, warnings } = await giveFeedback(context, { prompt, kind, right, wrong }, dryRun);
      const heading = `${dryRun ? 'Would record' : 'Recorded'}, for prompts with words like these:`;
      const notes = warnings.flatMap(({ message, hint }) => ['', style.yellow(message), hint]);
      session.present({ learned, warnings, dryRun }, () => [heading, rows(learned), ...notes].join('\n'));
    });
};
