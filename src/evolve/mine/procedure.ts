// What a chore's tasks show of how it is done: the steps with their parameters, and the failures with their repairs.
import * as z from 'zod';
import { inStrings } from '../../text/environment.js';
import { groupBy } from '../../text/tally.js';
import { withoutPrivate, withoutRandom } from '../private-text.js';
import { distinct } from '../sets.js';
import { coreOf, labeller, recoveryOf } from './core.js';
import { Parameters } from './parameters.js';
import type { Step } from './steps.js';
import { templateOf } from './template.js';
import { blanked, blankedStep, type Work } from './work.js';

export const procedureSchema = z.object({
  /** `text` has each parameter as `<name>`, and several lines if it has a here-document. `seen` is in how many of the tasks. */
  steps: z.array(
    z.object({ kind: z.enum(['command', 'edit', 'tool']), job: z.string(), text: z.string(), seen: z.int() }),
  ),
  parameters: z.array(z.string()),
  /** Those of the parameters that stand where something private was. */
  blanks: z.array(z.string()).optional(),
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

const saidAs = (step: Step, work: Work): string =>
  step.kind === 'edit'
    ? `edit ${blankedStep(work, step)}`
    : blankedStep(work, { ...step, text: [...(step.setup ?? []), step.text].join(' && ') }).replace(/^cd \. && /, '');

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
  const parameters = new Parameters(cores.flatMap(({ step }) => (step.kind === 'tool' ? step.details : [])));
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
    blanks: parameters.blanks.filter(isUsed),
    failures: failuresOf(works),
    tasks: works.length,
  };
  return inStrings(procedure, withoutRandom);
}

export const stepLine = ({ kind, text }: Procedure['steps'][number]): string =>
  kind === 'edit' ? `edit ${text}` : text;

/** The jobs of its steps, to show. In a job's name, `#` stands for any number. */
export const jobsOf = ({ steps }: Procedure): string[] => distinct(steps.map(({ job }) => job.replaceAll('#', '*')));
