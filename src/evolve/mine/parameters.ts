// What differs between the tasks of a chore, and the name that it gets.

import { cached } from '../../store/cached.js';
import type { Blank } from '../../text/addresses.js';
import { distinct } from '../sets.js';
import type { Work } from './work.js';

/** It stands for a home folder that is someone else's each time. */
export const HOME = 'home';
/** A date, a version or its `v`, a run of letters, or any one sign. */
const PART = /v(?=\d+\.\d)|\d+(?:(?:-|\.(?!\d[a-z]{1,2}\b))\d+)+|[\p{L}\p{N}]+|<[\w-]+>|./gsu;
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
export class Parameters {
  private readonly values = new Map<string, Map<Work, string>>();
  private readonly privateValues = new Map<string, string[]>();
  private readonly tasks = new Map<Work, number>();
  private readonly blankNames = new Map<string, string>();

  /** `given` are the names that the steps have already, such as a tool's inputs. */
  constructor(given: readonly string[]) {
    for (const name of [HOME, ...given]) this.values.set(name, new Map());
  }

  get names(): string[] {
    return [...this.values.keys()];
  }

  /** Those of the names that stand where something private was. */
  get blanks(): string[] {
    return [HOME, ...this.blankNames.values()];
  }

  /** A task's first private path has one name, its second another, and so on. */
  blankFor(work: Work): Blank {
    return (kind, value) => {
      const known = cached(this.privateValues, `${kind} ${cached(this.tasks, work, () => this.tasks.size)}`, () => []);
      const place = known.includes(value) ? known.indexOf(value) : known.push(value) - 1;
      return `<${cached(this.blankNames, `${kind} ${place}`, () => this.add(kind, new Map()))}>`;
    };
  }

  nameOf(values: Map<Work, string>, option: string | undefined): string {
    for (const [name, known] of this.values) {
      const both = [...values].filter(([work]) => known.has(work));
      if (both.length > 0 && both.every(([work, value]) => known.get(work) === value)) return name;
    }
    const stem =
      option ?? SHAPES.find(([, shape]) => [...values.values()].every((value) => shape.test(value)))?.[0] ?? 'name';
    return this.add(stem, values);
  }

  private add(stem: string, values: Map<Work, string>): string {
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
export function varyingWord(words: Map<Work, string>, before: string, parameters: Parameters): string {
  const works = [...words.keys()];
  return columnsOf([...words.values()]).reduce((word, column) => {
    if (distinct(column).length === 1) return word + column[0];
    const option = /^(?:--([a-z][\w-]+) |\S* -{0,2}([a-z][\w-]+)=)["']?$/i.exec(`${before} ${word}`)?.findLast(Boolean);
    const values = new Map(works.map((work, place) => [work, column[place] as string]));
    return `${word}<${parameters.nameOf(values, option?.toLowerCase())}>`;
  }, '');
}
