// What a chore's tasks show of how it is done: the steps with their parameters, and the failures with their repairs.
import * as z from 'zod';
import { inStrings } from '../../text/environment.js';
import { groupBy } from '../../text/tally.js';
import { ownersIn } from '../home-paths.js';
import { BLANKS, withoutPrivate, withoutRandom } from '../private-text.js';
import { distinct } from '../sets.js';
import { type CoreStep, coreOf, labeller, recoveryOf } from './core.js';
import { statementsOf } from './shell.js';
import type { Step } from './steps.js';
import { blanked, blankedStep, type Work } from './work.js';

export const procedureSchema = z.object({
  /** `text` has each parameter as `<name>`. `seen` is in how many of the tasks. */
  steps: z.array(
    z.object({ kind: z.enum(['command', 'edit', 'tool']), job: z.string(), text: z.string(), seen: z.int() }),
  ),
  parameters: z.array(z.string()),
  /** `repair` is what was done before the step worked. It is empty where a plain retry did, and absent where nothing did. */
  failures: z.array(
    z.object({ job: z.string(), error: z.string(), repair: z.array(z.string()).optional(), times: z.int() }),
  ),
  tasks: z.int(),
});
export type Procedure = z.output<typeof procedureSchema>;

const MAX_STEPS = 25;
const MAX_FAILURES = 8;
const MAX_REPAIR_STEPS = 3;
/** A date, a version or its `v`, a run of letters, or any one sign. */
const PART = /v(?=\d+\.\d)|\d+(?:[.-]\d+)+|[\p{L}\p{N}]+|<[\w-]+>|./gsu;
const SHAPES: readonly (readonly [name: string, shape: RegExp])[] = [
  ['date', /^\d{4}-\d\d(?:-\d\d)?$/],
  ['address', /^\d+(?:\.\d+){3}$/],
  ['version', /^v?\d+\.\d+/],
  ['number', /^\d+$/],
  ['url', /^https?:/],
  ['text', /\s/],
  ['file', /\.\w{1,5}$/],
  ['path', /\//],
];

/** Names each thing that varies. What has the same value in every task is one parameter, wherever it stands. */
class Parameters {
  private readonly values = new Map<string, Map<Work, string>>();

  /** `given` are the names that the steps have already, such as a tool's inputs. */
  constructor(given: readonly string[]) {
    for (const name of given) this.values.set(name, new Map());
  }

  get names(): string[] {
    return [...this.values.keys()];
  }

  nameOf(values: Map<Work, string>, option: string | undefined): string {
    for (const [name, known] of this.values) {
      const both = [...values].filter(([work]) => known.has(work));
      if (both.length > 0 && both.every(([work, value]) => known.get(work) === value)) return name;
    }
    const stem =
      option ?? SHAPES.find(([, shape]) => [...values.values()].every((value) => shape.test(value)))?.[0] ?? 'name';
    let name = stem;
    for (let number = 2; this.values.has(name); number++) name = `${stem}-${number}`;
    this.values.set(name, values);
    return name;
  }
}

/** Cuts the words at the same places, so that each column is fixed text or one parameter. */
function columnsOf(words: readonly string[]): string[][] {
  const split = words.map((word): string[] => word.match(PART) ?? []);
  const [first = []] = split;
  const isFixed = (partOf: (parts: string[]) => string | undefined): boolean =>
    distinct(split.map(partOf)).length === 1;
  const [shape = '', other] = distinct(
    split.map((parts) => parts.map((part) => part.replace(/^v?\d.*/, '0').replace(/^\p{L}.*/u, 'a')).join('')),
  );
  // The words of a sentence, or of a name with hyphens, vary as one.
  if (other === undefined && !/\s|a-a/.test(shape))
    return first.map((_, place) => split.map((parts) => parts[place] as string));
  // Otherwise only the two ends can be told from what varies between them.
  const room = Math.min(...split.map(({ length }) => length)) - 1;
  let [lead, tail] = [0, 0];
  while (lead < room && isFixed((parts) => parts[lead])) lead++;
  while (lead + tail < room && isFixed((parts) => parts.at(-1 - tail))) tail++;
  const cuts = (parts: string[]): string[][] => [
    parts.slice(0, lead),
    parts.slice(lead, parts.length - tail),
    parts.slice(parts.length - tail),
  ];
  return [0, 1, 2].map((column) => split.map((parts) => cuts(parts)[column]?.join('') ?? ''));
}

/** A word that varies, with what never does kept around its parameters. */
function varyingWord(words: Map<Work, string>, before: string, parameters: Parameters): string {
  const works = [...words.keys()];
  return columnsOf([...words.values()]).reduce((word, column) => {
    if (distinct(column).length === 1) return word + column[0];
    const option = /^(?:--([a-z][\w-]+) |\S* -{0,2}([a-z][\w-]+)=)["']?$/i.exec(`${before} ${word}`)?.findLast(Boolean);
    const values = new Map(works.map((work, place) => [work, column[place] as string]));
    return `${word}<${parameters.nameOf(values, option?.toLowerCase())}>`;
  }, '');
}

/** What must be equal for two commands to be compared word by word: how each starts its program, and its operators. */
function frameOf(words: readonly string[], job: readonly string[]): string[] {
  const isFrame = (word: string, place: number): boolean =>
    /^[|>;&]|^(?:run|exec)$/.test(word) ||
    job.includes(word) ||
    (place === 0 && words.length > 1 && !word.includes('='));
  return words.map((word, place) => (isFrame(word, place) ? word : ''));
}

function templateOf({ instances, label }: CoreStep, parameters: Parameters): string {
  // A step in someone else's home each time must not be taken in the user's own.
  const owners = distinct([...instances.values()].map(({ text }) => ownersIn(text).join()).filter(Boolean));
  const typed = [...instances].map(([work, step]) => {
    const safe = blankedStep(work, step, owners.length > 1 ? '<home>' : '~');
    const words = step.kind === 'edit' ? [safe] : (statementsOf(safe)[0] ?? []);
    return { work, words, frame: frameOf(words, label.split(' ')) };
  });
  const [alike = []] = [...groupBy(typed, ({ frame }) => frame.join(' ')).values()].sort((a, b) => b.length - a.length);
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

const saidAs = (step: Step, work: Work): string => `${step.kind === 'edit' ? 'edit ' : ''}${blankedStep(work, step)}`;

function failuresOf(works: readonly Work[]): Procedure['failures'] {
  const labelOf = labeller(works);
  const seen = works.flatMap((work) =>
    work.steps.flatMap((step, place) => {
      if (step.error === undefined || step.tier === 'look' || step.kind === 'edit') return [];
      const recovery = recoveryOf(work.steps, place, labelOf);
      const repair =
        recovery &&
        [...recovery.between, recovery.retry]
          .filter(({ tier, error, text }) => tier !== 'look' && error === undefined && text !== step.text)
          .slice(-MAX_REPAIR_STEPS);
      const error = blanked(work, step.error);
      return [
        {
          job: withoutPrivate(labelOf(step)),
          error,
          repair: repair?.map((one) => saidAs(one, work)),
          by: repair?.map(({ name }) => name),
        },
      ];
    }),
  );
  return [...groupBy(seen, ({ job, by }) => `${job} ${by}`).values()]
    .flatMap((same) => same.slice(0, 1).map(({ by: _, ...failure }) => ({ ...failure, times: same.length })))
    .sort((a, b) => b.times - a.times)
    .slice(0, MAX_FAILURES);
}

/** The most recent tasks say how it is done now. */
const MAX_TASKS = 200;

export function procedureOf(all: readonly Work[]): Procedure {
  const works = all.slice(-MAX_TASKS);
  const cores = coreOf(works).slice(0, MAX_STEPS);
  const parameters = new Parameters([
    ...BLANKS,
    ...cores.flatMap(({ step }) => (step.kind === 'tool' ? step.details : [])),
  ]);
  const templates = cores.map((core) => ({
    kind: core.step.kind,
    job: withoutPrivate(core.label),
    text: templateOf(core, parameters),
    seen: core.instances.size,
  }));
  // The commands of one loop have one text.
  const steps = templates.filter(({ text }, place) => text !== templates[place - 1]?.text);
  const isUsed = (name: string): boolean => steps.some(({ text }) => text.includes(`<${name}>`));
  const procedure = {
    steps,
    parameters: parameters.names.filter(isUsed),
    failures: failuresOf(works),
    tasks: works.length,
  };
  return inStrings(procedure, withoutRandom);
}

export const stepLine = ({ kind, text }: Procedure['steps'][number]): string =>
  kind === 'edit' ? `edit ${text}` : text;

/** The jobs of its steps, to show. In a job's name, `#` stands for any number. */
export const jobsOf = ({ steps }: Procedure): string[] => distinct(steps.map(({ job }) => job.replaceAll('#', '*')));
