import { InvalidArgumentError } from 'commander';
import { type Score, scoreSkill } from '../../lint/score/score.js';
import { count } from '../../text/format.js';
import { examples } from '../options.js';
import type { Define } from '../session.js';
import { withSkillName } from '../skill-fields.js';
import { progressBar, style, table } from '../terminal.js';

function mark(value: string): number {
  const number = /^\d+(?:[.,]\d+)?$/.test(value.trim()) ? Number(value.replace(',', '.')) : Number.NaN;
  if (!(number <= 10)) throw new InvalidArgumentError('Use a number from 0 to 10.');
  return number;
}

function scoreLines({ skill, overall, verdict, dimensions, next, errors, note }: Score, min: number): string[] {
  const rows = dimensions.flatMap(({ id, score, evidence, next: edit }) => [
    [id.replace('-', ' '), score.toFixed(1).padStart(4), evidence.join('; ')],
    ...(edit ? [['', '', style.dim(`next: ${edit}`)]] : []),
  ]);
  const shortfall = overall < min ? ` That is under the minimum of ${min}.` : '';
  return [
    `${style.bold(skill.name)} scores ${overall.toFixed(1)} of 10: ${(verdict === 'good' ? style.green : style.yellow)(verdict)}.${shortfall}`,
    ...(errors.length > 0
      ? [
          style.red(
            `It also has ${count(errors.length, 'error')}, which \`skillwright lint\` explains. Mend those first.`,
          ),
        ]
      : []),
    '',
    table(rows),
    '',
    ...(next ? [`Most useful edit: ${next}`] : []),
    style.dim(note),
  ];
}

export const define: Define = (command, session) => {
  command
    .description("estimate a skill's quality in nine dimensions, with the next edit for each")
    .argument('[skill]', 'its name, id or path', '.')
    .option('--min <score>', 'exit 1 if the overall score is lower', mark)
    .addHelpText('after', examples('score pdf-forms', 'score skills/pdf-forms --root skills --min 7'))
    .action(async (typed: string, { min = 0 }: { min?: number }) => {
      const score = await scoreSkill(session.context, typed, progressBar());
      session.present(
        withSkillName(score),
        () => scoreLines(score, min).join('\n'),
        score.overall < min ? 'problem' : 'fine',
      );
    });
};
