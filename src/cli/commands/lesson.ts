import type { Command } from 'commander';
import { checkLedger } from '../../ledger/read.js';
import { graphOfLessons, type LessonGraph, type LessonQuery, queryLessons } from '../../lessons/graph.js';
import { LESSON_KINDS, LESSON_STATES, type Lesson, lessonText, readLessons } from '../../lessons/lesson.js';
import { type LessonInput, recordLesson, type VerifyOptions, verifyLesson } from '../../lessons/record.js';
import { count, shorten } from '../../text/format.js';
import { collect, commaList, examples, oneOf, wholeNumber } from '../options.js';
import type { Define, Session } from '../session.js';
import { withSkillName } from '../skill-fields.js';
import { style, table } from '../terminal.js';

const EDGES_SHOWN = 100;

function checkJournal(session: Session): void {
  const { head, problem } = checkLedger(session.context.home);
  const text =
    problem?.message ?? `The journal is sound: ${count(head.events, 'event')}, each linked to the one before.`;
  session.present(
    { ok: !problem, events: head.events, head: head.hash, problem },
    () => text,
    problem ? 'problem' : 'fine',
  );
}

function listing({ lessons, total }: { lessons: Lesson[]; total: number }): string {
  if (total === 0) return 'No lesson fits. Record one with `skillwright lesson record`.';
  const rows = lessons.map((lesson) => [
    style.bold(lesson.id),
    lesson.state,
    lesson.skill?.name ?? '',
    lessonText(lesson),
  ]);
  const rest = total > lessons.length ? '\n\nRaise --limit for the rest.' : '';
  const reasons = lessons.flatMap(({ id, reason }) => (reason ? `\n${id} is stale. ${reason}` : []));
  return `${count(total, 'lesson')}.\n\n${table(rows, { fit: true })}${reasons.length > 0 ? '\n' : ''}${reasons.join('')}${rest}`;
}

function graphText({ nodes, edges }: LessonGraph): string {
  const rows = edges.slice(0, EDGES_SHOWN).map(({ from, kind, to }) => [from, kind.replace('_', ' '), shorten(to, 80)]);
  const rest = edges.length > rows.length ? '--json gives the rest.' : '';
  return [`${count(nodes.length, 'node')} and ${count(edges.length, 'edge')}.`, table(rows), rest]
    .filter(Boolean)
    .join('\n\n');
}

function defineRecord(command: Command, session: Session): void {
  command
    .description('record a way of working, or an error with its fix')
    .option('--skill <skill>', 'the skill that it is about')
    .option('--kind <kind>', 'workflow or error; an error if --error or --fix is given', oneOf(LESSON_KINDS))
    .option('--step <text>', 'a step; repeatable', collect)
    .option('--error <text>', 'what went wrong')
    .option('--fix <text>', 'what repaired it')
    .option('--source <text>', 'where it comes from, such as a run or a file')
    .option('--tag <tags>', 'tags, with commas between', commaList)
    .option('--related <id>', 'an earlier lesson that it builds on; repeatable', collect)
    .action(async (summary: string, { step, tag, ...given }: LessonInput & { step?: string[]; tag?: string[] }) => {
      const { dryRun } = session.options;
      const { lesson, isNew } = await recordLesson(session.context, {
        ...given,
        summary,
        steps: step,
        tags: tag,
        dryRun,
      });
      const done = isNew ? (dryRun ? 'This would record' : 'Recorded') : 'That is already';
      session.present(
        { id: lesson.id, lesson: withSkillName(lesson), isNew },
        () =>
          `${done} ${lesson.id}. Only a receipt verifies it: \`skillwright lesson verify ${lesson.id} --receipt ID\`.`,
      );
    });
}

export const define: Define = (command, session) => {
  command
    .description('keep what was learned, and what proves it')
    .addHelpText(
      'after',
      examples(
        'lesson record "Scans need OCR first" --skill pdf --error "no text layer" --fix "run ocrmypdf"',
        'lesson verify lesson-1a2b --receipt 3f9c01d2e4a7',
        'lesson query "text layer" --state verified',
        'lesson propose lesson-1a2b',
      ),
    );
  defineRecord(command.command('record <summary>'), session);
  command
    .command('verify [id]')
    .description("verify a lesson with a passing receipt; with no lesson, check the journal's integrity")
    .option('--receipt <id>', 'its id, or the name of its test or case')
    .option('--workspace <dir>', 'where the receipt is kept')
    .action(async (id: string | undefined, options: VerifyOptions) => {
      if (id === undefined && options.receipt === undefined) return checkJournal(session);
      const { dryRun } = session.options;
      const lesson = await verifyLesson(session.context, id ?? '', { ...options, dryRun });
      session.present(
        { lesson: withSkillName(lesson) },
        () =>
          `Receipt ${lesson.receipt?.id} ${dryRun ? 'would verify' : 'verifies'} ${lesson.id}, until the skill changes or ${lesson.receipt?.name} stops passing.`,
      );
    });
  command
    .command('graph')
    .description('show how lessons, skills, tags, errors and receipts are linked')
    .action(() => {
      const graph = graphOfLessons(readLessons(session.context));
      session.present(graph, () => graphText(graph));
    });
  command
    .command('query [text]')
    .description('find lessons')
    .option('--skill <name>', 'about this skill')
    .option('--tag <tag>', 'with this tag')
    .option('--kind <kind>', 'workflow or error', oneOf(LESSON_KINDS))
    .option('--state <state>', 'observed, verified or stale', oneOf(LESSON_STATES))
    .option('--near <id>', 'linked to this lesson')
    .option('--limit <n>', 'at most this many (default: 20)', wholeNumber(1, 10_000))
    .action((text: string | undefined, query: LessonQuery) => {
      const found = queryLessons(session.context, { ...query, text });
      session.present({ ...found, lessons: found.lessons.map(withSkillName) }, () => listing(found));
    });
  command
    .command('propose <lesson...>')
    .description('propose a change to a skill from verified lessons; name the skill for all of its own')
    .option('--workspace <dir>', 'where the candidate will be written')
    .action(async (typed: string[], { workspace }: { workspace?: string }) => {
      const { dryRun } = session.options;
      const { proposeFromLessons } = await import('../../evolve/improve/from-lessons.js');
      const { id, title, effect, details } = await proposeFromLessons(session.context, typed, { workspace, dryRun });
      const text = dryRun
        ? `This would propose: ${title}.`
        : `Proposed: ${title}. Read it with \`skillwright proposal show ${id}\`.`;
      session.present({ proposal: { id, title, effect, details } }, () => text);
    });
};
