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
import { blanked, type Work } from './work.js';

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

/** A step that failed in one task. `repair` is absent where it never worked. */
interface Mishap {
  work: Work;
  job: string;
  error: string;
  repair?: Step[];
}

function mishapsOf(work: Work, labelOf: (step: Step) => string): Mishap[] {
  return work.steps.flatMap((step, place) => {
    if (step.error === undefined || step.tier === 'look' || step.kind === 'edit') return [];
    const recovery = recoveryOf(work.steps, place, labelOf);
    const repair =
      recovery &&
      [...recovery.between, recovery.retry]
        .filter(({ tier, error, text }) => tier !== 'look' && error === undefined && text !== step.text)
        .slice(-MAX_REPAIR_STEPS);
    return [{ work, job: withoutPrivate(labelOf(step)), error: blanked(work, step.error), repair }];
  });
}

function failuresOf(works: readonly Work[], parameters: Parameters): Procedure['failures'] {
  const labelOf = labeller(works);
  const commandOf = (step: Step): string => JSON.stringify([step.setup, step.text]);
  /** A repair is told as the first task made it. Those that ran the very same command show whether its input is fixed. */
  const saidAs = (step: Step, place: number, same: readonly Mishap[]): string => {
    const taken = same.flatMap(({ work, repair }) => {
      const other = repair?.[place];
      return other && commandOf(other) === commandOf(step) ? [[work, other] as const] : [];
    });
    const text = templateOf({ label: labelOf(step), step, instances: new Map(taken) }, parameters);
    return stepLine({ kind: step.kind, text });
  };
  const seen = works.flatMap((work) => mishapsOf(work, labelOf));
  return [...groupBy(seen, ({ job, repair }) => `${job} ${repair?.map(({ name }) => name)}`).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_FAILURES)
    .flatMap((same) =>
      same.slice(0, 1).map(({ job, error, repair }) => ({
        job,
        error,
        repair: repair?.map((step, place) => saidAs(step, place, same)),
        times: same.length,
      })),
    );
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
  const failures = failuresOf(works, parameters);
  const lines = [...steps.map(({ text }) => text), ...failures.flatMap(({ repair = [] }) => repair)];
  const isUsed = (name: string): boolean => lines.some((line) => line.includes(`<${name}>`));
  const procedure = {
    steps,
    parameters: parameters.names.filter(isUsed),
    blanks: parameters.blanks.filter(isUsed),
    failures,
    tasks: works.length,
  };
  return inStrings(procedure, withoutRandom);
}

export const stepLine = ({ kind, text }: Pick<Step, 'kind' | 'text'>): string =>
  kind === 'edit' ? `edit ${text}` : text;

/** The jobs of its steps, to show. In a job's name, `#` stands for any number. */
export const jobsOf = ({ steps }: Procedure): string[] => distinct(steps.map(({ job }) => job.replaceAll('#', '*')));
