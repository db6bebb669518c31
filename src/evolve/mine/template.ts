// One text for a step that each task took in its own way, with `<name>` for what differs.
import { groupBy } from '../../text/tally.js';
import { type Blanking, ownersIn } from '../home-paths.js';
import { withProjectAs } from '../private-text.js';
import { distinct } from '../sets.js';
import type { CoreStep } from './core.js';
import { HOME, type Parameters, varyingWord } from './parameters.js';
import { END_OF_INPUT, isMove, isWholeInput } from './script.js';
import { statementsOf } from './shell.js';
import type { Step } from './steps.js';
import { blanked, blankedStep, type Work } from './work.js';

/** Inputs that differ in more of their words than this are written anew each time. */
const MOST_VARYING = 1 / 3;
const INTO_PROJECT = /^cd ["']?(?:\.\/?)?["']?$/;

/** What must be equal for two commands to be compared word by word: how each starts its program, and its operators. */
function frameOf(words: readonly string[], job: readonly string[]): string[] {
  const isFrame = (word: string, place: number): boolean =>
    /^[|>;&]|^(?:run|exec)$/.test(word) ||
    job.includes(word) ||
    (place === 0 && words.length > 1 && !word.includes('='));
  return words.map((word, place) => (isFrame(word, place) ? word : ''));
}

const largestGroup = <Item>(items: readonly Item[], keyOf: (item: Item) => string | number): Item[] =>
  [...groupBy(items, keyOf).values()].sort((a, b) => b.length - a.length)[0] ?? [];

function commandOf(commands: readonly { work: Work; words: string[] }[], job: string, parameters: Parameters): string {
  const typed = commands.map((one) => ({ ...one, frame: frameOf(one.words, job.split(' ')) }));
  const alike = largestGroup(typed, ({ frame }) => frame.join(' '));
  const { words: model = [], frame = [] } = alike[0] ?? {};
  const words = model.map((word, place) => {
    const isFixed = frame[place] || /^-[\w-]+$/.test(word) || typed.every((one) => one.words.includes(word));
    const values = new Map(alike.map((one) => [one.work, one.words[place] as string]));
    if (isFixed || (alike.length > 1 && distinct(values.values()).length === 1)) return word;
    return alike.length > 1
      ? varyingWord(values, model[place - 1] ?? '', parameters)
      : `<${parameters.nameOf(values, undefined)}>`;
  });
  return words.join(' ');
}

/** `isWhole` goes by the input as it was typed, since blanking can make a cut one short enough. */
function inputOf(inputs: ReadonlyMap<Work, string>, isWhole: (work: Work) => boolean, parameters: Parameters): string {
  const split = [...inputs].map(([work, text]) => ({ work, words: text.split(/(\s+)/) }));
  const alike = largestGroup(split, ({ words }) => words.length).filter(({ work }) => isWhole(work));
  const columns = (alike[0]?.words ?? []).map(
    (_, place) => new Map(alike.map(({ work, words }) => [work, words[place] as string])),
  );
  const varies = (column: Map<Work, string>): boolean =>
    distinct([...column.values()].map((word) => word.trim())).length > 1;
  if (alike.length < 2 || columns.filter(varies).length > (MOST_VARYING * columns.length) / 2)
    return `<${parameters.nameOf(new Map(inputs), 'input')}>`;
  return columns
    .map((column) => (varies(column) ? varyingWord(column, '', parameters) : [...column.values()][0]))
    .join('');
}

/** What one task's step may show: the words of its setup and of its command, and its input. */
function safeParts(work: Work, step: Step, blanking: Required<Omit<Blanking, 'form'>>) {
  let hasMoved = false;
  // After a move, a path from the project would lead elsewhere.
  const rooted = (text: string): string =>
    hasMoved ? withProjectAs(work.project, () => blanking.blank('project', ''), text) : text;
  const safe = (text: string): string => blanked(work, rooted(text), { ...blanking, form: 'command' });
  const setup = (step.setup ?? []).flatMap((line) => {
    const shown = safe(line);
    if (INTO_PROJECT.test(shown)) return [];
    hasMoved ||= isMove(line);
    return [...(statementsOf(shown)[0] ?? []), '&&'];
  });
  const text = blankedStep(work, { ...step, text: rooted(step.text) }, blanking);
  const words = step.kind === 'edit' ? [text] : (statementsOf(text)[0] ?? []);
  return { setup, words, input: step.input === undefined ? undefined : safe(step.input) };
}

/** With the folder, the variables and the input that at least half of the tasks gave it. */
export function templateOf({ instances, label }: CoreStep, parameters: Parameters): string {
  const steps = [...instances];
  // A step in someone else's home each time must not be taken in the user's own.
  const owners = distinct(steps.map(([, { text }]) => ownersIn(text).join()).filter(Boolean));
  const blanking = (work: Work) => ({
    home: owners.length > 1 ? `<${HOME}>` : '~',
    blank: parameters.blankFor(work),
  });
  const isUsual = ({ length }: readonly unknown[]): boolean => 2 * length >= steps.length;

  const taken = steps.map(([work, step]) => ({ work, ...safeParts(work, step, blanking(work)) }));
  const setups = taken.filter(({ setup }) => setup.length > 0).map(({ work, setup }) => ({ work, words: setup }));
  const setup = isUsual(setups) ? `${commandOf(setups, 'cd export source', parameters)} ` : '';
  const command = setup + commandOf(taken, label, parameters);
  const inputs = taken.flatMap(({ work, input }) => (input === undefined ? [] : [[work, input] as const]));
  if (inputs.length === 0 || !command.includes(' << ')) return command;
  const isWhole = (work: Work): boolean => isWholeInput(instances.get(work)?.input ?? '');
  return [command, inputOf(new Map(inputs), isWhole, parameters), END_OF_INPUT].join('\n');
}
