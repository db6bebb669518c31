// The steps that most tasks of a group have in common.

import { groupBy, tally } from '../../text/tally.js';
import { distinct } from '../sets.js';
import type { Step } from './steps.js';
import type { Work } from './work.js';

export interface CoreStep {
  label: string;
  /** The step as each task that has it last took it. */
  instances: Map<Work, Step>;
  /** One of them. */
  step: Step;
}

const COMMON = 0.6;
/** Looking around is a step only if nearly every task does it. */
const COMMON_LOOK = 0.85;

/** Gives a step the most exact name that most of the tasks share. */
export function labeller(works: readonly Work[]): (step: Step) => string {
  const exact = ({ name, lead }: Step): string => (lead ? `${name} ${lead}` : name);
  const counts = tally(works.flatMap(({ steps }) => distinct(steps.map(exact))));
  return (step) => {
    if ((counts.get(exact(step)) ?? 0) >= COMMON * works.length) return exact(step);
    return step.kind === 'edit' ? `edit ${step.details[0]}` : step.name;
  };
}

/** For a step that failed and later worked: what was done in between, and the step as it then was. */
export function recoveryOf(
  steps: readonly Step[],
  place: number,
  labelOf: (step: Step) => string,
): { between: Step[]; retry: Step } | undefined {
  const [failed, ...later] = steps[place]?.error === undefined ? [] : steps.slice(place);
  const retry = failed && later.find((step) => labelOf(step) === labelOf(failed) && step.error === undefined);
  return retry && { between: later.slice(0, later.indexOf(retry)), retry };
}

/**
 * A step that is taken again with other arguments is a second step. One that is retried or repeated is not, unless
 * another special step came between, as `bibtex` does between two runs of `pdflatex`.
 */
function placedSteps(work: Work, labelOf: (step: Step) => string) {
  const placed = new Map<string, { key: string; label: string; work: Work; step: Step; place: number }>();
  const texts = new Map<string, string[]>();
  let lastSpecial: string | undefined;
  for (const [place, step] of work.steps.entries()) {
    const label = labelOf(step);
    const earlier = texts.get(label) ?? [];
    const key = `${label} ${step.kind === 'edit' ? 0 : earlier.length}`;
    const isSpecial = step.tier === 'special';
    if (earlier.includes(step.text) && (!isSpecial || lastSpecial === step.text)) continue;
    if (isSpecial && step.error === undefined) lastSpecial = step.text;
    placed.set(key, { key, label, work, step, place: place / work.steps.length });
    if (step.error === undefined) texts.set(label, [...earlier, step.text]);
  }
  return [...placed.values()];
}

/** In their usual order. What was only ever done to repair a failure is not among them. */
export function coreOf(works: readonly Work[]): CoreStep[] {
  const labelOf = labeller(works);
  const taken = groupBy(
    works.flatMap((work) => placedSteps(work, labelOf)),
    ({ key }) => key,
  );
  const repairs = new Set(
    works.flatMap(({ steps }) => steps.flatMap((_, place) => recoveryOf(steps, place, labelOf)?.between ?? [])),
  );
  return [...taken.values()]
    .filter((all) => !all.every(({ step }) => repairs.has(step)))
    .filter((all) => all.length >= works.length * (all[0]?.step.tier === 'look' ? COMMON_LOOK : COMMON))
    .map((all) => ({ all, place: all.reduce((sum, { place }) => sum + place, 0) / all.length }))
    .sort((a, b) => a.place - b.place)
    .flatMap(({ all }) =>
      all
        .slice(0, 1)
        .map(({ label, step }) => ({ label, step, instances: new Map(all.map((one) => [one.work, one.step])) })),
    );
}
