// A command means what it does only in its folder, with its variables and with its input, so each is kept with those.
import { shorten } from '../../text/format.js';
import { quoteForShell } from '../../text/quote.js';
import { MAX_SCRIPT_LENGTH, withoutHereDocuments } from '../../text/shell.js';
import { statementsOf } from './shell.js';

export interface Situation {
  /** The commands that lead to its folder and set what it needs. */
  setup?: string[];
  /** The text of its here-document. */
  input?: string;
}

/** One mark for all tasks, and one that no inner here-document has. */
export const END_OF_INPUT = 'END_OF_INPUT';
const MAX_SETUP = 8;
const MAX_INPUT_LENGTH = 2000;
const MAX_QUOTED_LENGTH = 100;
const MARK = /^HERE(\d+)$/;
const MOVE = /^(?:cd|pushd|popd|set-location)(?: |$)/i;
const MOVE_FROM_ANYWHERE = /^(?:cd|set-location) (?:\/d )?["']?(?:[/~]|\$\{?HOME|[a-z]:)/i;
const FOR_ALL_AFTER = /^(?:export|source|\.) |^\$env:\w+ ?=/i;
const ASSIGNMENT = /^(\w+)=/;

/** Of the plain variables, only those that it names, itself or through another. */
function neededBy(command: string, earlier: readonly string[]): string[] {
  const needed: string[] = [];
  for (const line of earlier.toReversed()) {
    const name = ASSIGNMENT.exec(line)?.[1];
    const isNamed = (text: string): boolean => text.includes(`$${name}`) || text.includes(`\${${name}`);
    if (name === undefined || [command, ...needed].some(isNamed)) needed.unshift(line);
  }
  return needed.slice(-MAX_SETUP);
}

/** The script with a mark for each here-document. One that is only a long argument, such as a commit's message, becomes that. */
function marked(script: string): { text: string; inputs: { text: string; end: string }[] } {
  const inputs: { text: string; end: string }[] = [];
  const text = withoutHereDocuments(script.slice(0, MAX_SCRIPT_LENGTH), (body, quote) => {
    inputs.push({ text: body, end: quote + END_OF_INPUT + quote });
    return ` << HERE${inputs.length - 1} `;
  });
  const asArgument = (_: string, place: string): string =>
    shorten(inputs[Number(place)]?.text.replace(/["'`$\\]/g, '') ?? '', MAX_QUOTED_LENGTH);
  return { text: inputs.length > 0 ? text.replace(/\$\(cat +<< HERE(\d+)\s*\)/g, asArgument) : text, inputs };
}

export const isMove = (line: string): boolean => MOVE.test(line);

function withLine(setup: readonly string[], line: string): string[] {
  // A move that nothing followed is undone by one to a whole path.
  const kept = MOVE_FROM_ANYWHERE.test(line) ? setup.slice(0, setup.findLastIndex((one) => !isMove(one)) + 1) : setup;
  return [...kept, line];
}

/** Whether the word ends in a bracket that it did not open. */
function closesBracket(word: string): boolean {
  const bare = word.replace(/"(?:\\.|[^"\\])*"|'[^']*'|\\./g, '');
  return bare.endsWith(')') && bare.split(')').length > bare.split('(').length;
}

/** The statements of a script. `folder` is where it starts, if not in the project. */
export function situatedStatementsOf(script: string, folder?: string): (Situation & { words: string[] })[] {
  const { text, inputs } = marked(script);
  const inputAt = (word: string) => inputs[Number(MARK.exec(word)?.[1])];
  let setup = folder ? [`cd ${quoteForShell(folder)}`] : [];
  /** What holds again once a subshell ends. */
  let outside: string[] | undefined;
  return statementsOf(text).map((typed) => {
    const parts = typed.map((word) => inputAt(word)?.end ?? word.replace(/ << HERE\d+ /g, ''));
    if (/^\((?!\()/.test(parts[0] ?? '')) [outside, parts[0]] = [setup, parts[0]?.slice(1) ?? ''];
    const closing = outside ? parts.findLastIndex(closesBracket) : -1;
    const words = parts.map((word, place) => (place === closing ? word.slice(0, -1) : word)).filter(Boolean);
    const line = words.join(' ');
    const input = typed
      .map(inputAt)
      .find(Boolean)
      ?.text.slice(0, MAX_INPUT_LENGTH + 1);
    const needed = setup.length > 0 ? neededBy(`${line} ${input}`, setup) : setup;
    if (closing >= 0) [setup, outside] = [outside ?? [], undefined];
    else if (isMove(line) || FOR_ALL_AFTER.test(line) || (line && words.every((word) => ASSIGNMENT.test(word))))
      setup = withLine(setup, line);
    return { words, ...(needed.length > 0 && { setup: needed }), ...(input !== undefined && { input }) };
  });
}

export const isWholeInput = (input: string): boolean => input.length <= MAX_INPUT_LENGTH;
