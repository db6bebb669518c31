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

export const END_OF_INPUT = 'EOF';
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

/** The statements of a script that do something. `folder` is where it starts, if not in the project. */
export function situatedStatementsOf(script: string, folder?: string): (Situation & { words: string[] })[] {
  const { text, inputs } = marked(script);
  let setup = folder ? [`cd ${quoteForShell(folder)}`] : [];
  /** What holds again once a subshell ends. */
  let outside: string[] | undefined;
  return statementsOf(text).flatMap((typed) => {
    const opens = /^\(cd$/.test(typed[0] ?? '');
    if (opens) outside = setup;
    const closes = outside !== undefined && /^[^(]*\)$/.test(typed.at(-1) ?? '');
    const inputAt = (word = '') => inputs[Number(MARK.exec(word)?.[1])];
    const words = typed.map((word) => inputAt(word)?.end ?? word.replace(/ << HERE\d+ /g, ''));
    if (opens) words[0] = 'cd';
    if (closes) words.push(words.pop()?.slice(0, -1) ?? '');
    const line = words.join(' ').trim();
    const input = typed
      .map(inputAt)
      .find(Boolean)
      ?.text.slice(0, MAX_INPUT_LENGTH + 1);
    const before = setup;
    const isSetup = MOVE.test(line) || FOR_ALL_AFTER.test(line) || words.every((word) => ASSIGNMENT.test(word));
    if (isSetup) setup = [...setup.filter((one) => !(MOVE_FROM_ANYWHERE.test(line) && MOVE.test(one))), line];
    if (closes) [setup, outside] = [outside ?? [], undefined];
    const needed = before.length > 0 ? neededBy(`${line} ${input}`, before) : before;
    return {
      words: words.filter(Boolean),
      ...(needed.length > 0 && { setup: needed }),
      ...(input !== undefined && { input }),
    };
  });
}

export const isWholeInput = (input: string): boolean => input.length <= MAX_INPUT_LENGTH;
