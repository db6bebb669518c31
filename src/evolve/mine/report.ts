// The findings as a page of Markdown.
import { count, formatNumber, listOf, shorten } from '../../text/format.js';
import { blocks, bullets, code, codeBlock, numbered } from '../../text/markdown.js';
import type { Covered, Excluded, Mined, Mining } from './findings.js';
import type { Procedure } from './procedure.js';

const quoted = (prompts: readonly string[]): string => bullets(prompts.map((prompt) => code(shorten(prompt, 300))));

/** An item of a list. A repair with a here-document stands below it as a block. */
export function failureLine({ job, error, repair }: Procedure['failures'][number]): string {
  const failure = `If ${code(job)} fails${error ? ` with ${code(error)}` : ''}`;
  if (!repair) return `${failure}, stop and tell the user: no repair was seen.`;
  if (repair.length === 0) return `${failure}, retry it once: that worked before.`;
  const lead = `${failure}, use what repaired it before:`;
  return repair.some((step) => step.includes('\n'))
    ? blocks(lead, codeBlock(repair.join('\n'))).replace(/\n(?=.)/g, '\n  ')
    : `${lead} ${listOf(repair.map(code), 'and then')}.`;
}

export function countsLine({ counts }: Mining): string {
  const notes = [
    ...(counts.protected > 0 ? [`${formatNumber(counts.protected)} came from protected jobs and were left out`] : []),
    ...(counts.decided > 0 ? [`${count(counts.decided, 'finding')} already had a decision`] : []),
  ];
  return `${[`Read ${count(counts.tasks, 'task')}, of which ${formatNumber(counts.withTools)} ran tools`, ...notes].join('; ')}.`;
}

export function missedLine({ skill, occurrences, unloaded, lessons }: Covered): string {
  const lesson = lessons.length > 0 ? ` It could learn from ${count(lessons.length, 'repaired failure')}.` : '';
  return `${skill} covers a chore that was done ${count(occurrences, 'time')}, ${formatNumber(unloaded)} of them without it.${lesson}`;
}

export const excludedLine = ({ domain, skill, occurrences }: Excluded): string =>
  `"${domain}" belongs to ${skill}: ${count(occurrences, 'task')} left out.`;

function proposalText(
  { id, kind, title, summary, effort, examples, steps, failures, heldOut }: Mined,
  place: number,
): string {
  const split = heldOut > 0 ? `Held out: ${count(heldOut, 'task')}, not shown here.` : 'There is no held-out.';
  return blocks(
    `## ${place + 1}. ${title}`,
    `${summary} It took ${count(effort.calls, 'tool call')} and about ${count(Math.max(1, Math.round(effort.seconds / 60)), 'minute')}. ${kind === 'skill' ? split : ''}`.trim(),
    quoted(examples),
    'Steps:',
    numbered(steps.map(code)),
    bullets(failures.map(failureLine)),
    `To go on: \`skillwright proposal approve ${id}\`, then \`skillwright distill ${id}\`.`,
  );
}

export function reportText(mining: Mining): string {
  const { proposals, missed, excluded } = mining;
  const page = blocks(
    '# Repeated work',
    `${countsLine(mining)} Proposals are ranked by the tool calls that their tasks took. All of this was observed, and none of it is proven.`,
    ...proposals.map(proposalText),
    missed.length > 0 && '## Work that a skill already covers',
    ...missed.map((one) => blocks(missedLine(one), quoted(one.examples), bullets(one.lessons.map(failureLine)))),
    excluded.length > 0 && blocks('## Excluded', bullets(excluded.map(excludedLine))),
  );
  return `${page}\n`;
}
