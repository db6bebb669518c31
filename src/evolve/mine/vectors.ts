// Each task as two vectors, of its steps and of its wording, in which what is rare in this history weighs most.
import { tally } from '../../text/tally.js';
import type { Step } from './steps.js';
import type { Work } from './work.js';

export type Vector = Map<string, number>;

export interface Profile {
  work: Work;
  steps: Vector;
  words: Vector;
  /** From 0 to 1: how far equal steps alone show that two tasks are the same chore. */
  trust: number;
}

const WEIGHT = { special: 1, routine: 0.55, edits: 0.6, lead: 0.5, details: 0.6, loneWord: 0.5 };
const TRUST = { base: 0.42, special: 0.27, routine: 0.05 };
/** What comes once is no rarer, for our purpose, than what comes three times. */
const LEAST_COUNT = 3;

export function dot(one: Vector, other: Vector): number {
  if (other.size < one.size) return dot(other, one);
  let sum = 0;
  for (const [key, value] of one) sum += value * (other.get(key) ?? 0);
  return sum;
}

export function addTo(sum: Vector, vector: Vector): Vector {
  for (const [key, value] of vector) sum.set(key, value + (sum.get(key) ?? 0));
  return sum;
}

function unit(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector));
  for (const [key, value] of vector) vector.set(key, value / length);
  return vector;
}

const detailKey = ({ kind, name }: Step, detail: string): string => `${kind === 'edit' ? kind : name}\t${detail}`;

/** The keys in a vector of steps that say what a step does, and not to what: its job, subcommand, options and types of file. */
export function marksOf(step: Step): string[] {
  const details = step.details.filter((detail) => /^-|\*/.test(detail));
  return [step.name, ...[...(step.lead ? [step.lead] : []), ...details].map((detail) => detailKey(step, detail))];
}

const acting = ({ steps }: Work): Step[] => steps.filter(({ tier }) => tier !== 'look');

/** A detail that no other task has is an argument, and is left out. A job that no other has still counts against a match. */
function featuresOf(work: Work): { key: string; weight: number; isDetail: boolean }[] {
  const steps = acting(work);
  const edits = new Set(steps.filter(({ kind }) => kind === 'edit').map(({ name }) => name)).size;
  return steps.flatMap((step) => {
    const { kind, name, tier, lead, details } = step;
    const weight = kind === 'edit' ? WEIGHT.edits / Math.sqrt(edits) : WEIGHT[tier as 'special' | 'routine'];
    const detail = (text: string, share: number) => ({
      key: detailKey(step, text),
      weight: weight * share,
      isDetail: true,
    });
    return [
      { key: name, weight, isDetail: false },
      ...details.map((text) => detail(text, WEIGHT.details / Math.sqrt(details.length))),
      ...(lead ? [detail(lead, WEIGHT.lead)] : []),
    ];
  });
}

function trustOf(work: Work): number {
  const steps = new Map(
    acting(work).map(({ kind, name, lead, tier }) => [kind === 'edit' ? kind : `${name} ${lead}`, tier]),
  );
  return Math.min(
    1,
    [...steps.values()].reduce((sum, tier) => sum + TRUST[tier as 'special' | 'routine'], TRUST.base),
  );
}

function* keysOf(works: readonly Work[], keys: (work: Work) => readonly string[]): Generator<string> {
  for (const work of works) yield* new Set(keys(work));
}

/** The profiles of the tasks that did more than look around. */
export function profilesOf(all: readonly Work[]): Profile[] {
  const works = all.filter((work) => acting(work).length > 0);
  const stepCounts = tally(keysOf(works, (work) => featuresOf(work).map(({ key }) => key)));
  const wordCounts = tally(keysOf(all, ({ topics }) => topics));
  // The square root keeps a chore's frequent steps from vanishing beside one rare step that it sometimes has.
  const rarity = (times: number): number => Math.log(1 + all.length / Math.max(LEAST_COUNT, times));
  return works.map((work) => {
    const steps: Vector = new Map();
    for (const { key, weight, isDetail } of featuresOf(work)) {
      const times = stepCounts.get(key) ?? 1;
      if (times > 1 || !isDetail) steps.set(key, Math.max(steps.get(key) ?? 0, weight * Math.sqrt(rarity(times))));
    }
    const words: Vector = new Map();
    for (const topic of work.topics) {
      const times = wordCounts.get(topic) ?? 1;
      words.set(topic, rarity(times) * (times > 1 ? 1 : WEIGHT.loneWord));
    }
    return { work, steps: unit(steps), words: unit(words), trust: trustOf(work) };
  });
}
