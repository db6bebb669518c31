// A skill that says what was observed, and no more. What was not seen is left out, so that its score shows the gap.
import { type NewSkill, titleOf } from '../../skill/write.js';
import { count, listOf, shorten } from '../../text/format.js';
import { blocks, bullets, code, codeBlock, numbered } from '../../text/markdown.js';
import { REDACTED } from '../../text/redact.js';
import type { Chore } from '../mine/drafts.js';
import { jobsOf, type Procedure, stepLine } from '../mine/procedure.js';
import { failureLine } from '../mine/report.js';
import { localInvocationsOf } from '../mine/shell.js';
import { distinct } from '../sets.js';

const MAX_JOBS_NAMED = 6;
const MAX_ASSERTIONS = 8;
const ORDERS = { command: 'Run', edit: 'Edit', tool: 'Call the tool' };

const taskOf = (name: string): string => name.replaceAll('-', ' ');

function descriptionOf({ name, keywords, procedure }: Chore): string {
  const mentions = keywords.length > 0 ? `, or when a request mentions ${listOf(keywords, 'or')}` : '';
  return shorten(
    `${titleOf(name)} by the usual steps: ${jobsOf(procedure).slice(0, MAX_JOBS_NAMED).join(', ')}. Use when the task is "${taskOf(name)}"${mentions}. Not for general questions about those tools.`,
    1000,
  );
}

function programsOf(steps: Procedure['steps']): string[] {
  // To a shell, a parameter would be two redirections.
  const scripts = steps.flatMap(({ kind, text }) => (kind === 'command' ? text.replace(/<[\w-]+>/g, '*') : []));
  const programs = scripts.flatMap(localInvocationsOf).map(({ program }) => program);
  return distinct(programs).filter(
    (program) => !/\*|^(?:for|read|done|fi|cd|pushd|popd|export|source|\.|echo|printf|\[+)$/.test(program),
  );
}

function inputsOf({ steps, parameters, blanks }: Procedure): string[] {
  const whereIs = (name: string): string => {
    const used = steps.flatMap(({ text }, place) => (text.includes(`<${name}>`) ? [String(place + 1)] : []));
    return used.length === 0 ? 'a repair' : `${used.length > 1 ? 'steps' : 'step'} ${listOf(used)}`;
  };
  const whatIs = (name: string): string =>
    blanks?.includes(name) ? 'stands for something private that was left out' : 'changes from one time to the next';
  const programs = programsOf(steps).map(code);
  return [
    ...parameters.map((name) => `${code(`<${name}>`)} ${whatIs(name)}, in ${whereIs(name)}. Take it from the request.`),
    ...(programs.length > 0 ? [`It requires ${listOf(programs)}.`] : []),
    ...(steps.some(({ text }) => text.includes(REDACTED))
      ? [`${code(REDACTED)} stands for a credential. Take it from the environment, and never write it down.`]
      : []),
    ...(parameters.length > 0
      ? ['If the request does not settle a value, ask the user for it before the first step.']
      : []),
  ];
}

function bodyOf({ name, procedure }: Chore): string {
  const { steps, failures, tasks } = procedure;
  const inputs = inputsOf(procedure);
  const seenIn = (seen: number): string => (seen < tasks ? ` if it applies: ${seen} of ${tasks} tasks did` : '');
  return blocks(
    `# ${titleOf(name)}`,
    `These steps were observed in ${count(tasks, 'past task')}. They show what was done, which is no proof that it was right.`,
    inputs.length > 0 && blocks('## Inputs', bullets(inputs)),
    '## Steps',
    numbered([
      ...steps.map(({ kind, text, seen }) =>
        text.includes('\n')
          ? `${ORDERS[kind]} this${seenIn(seen)}:\n\n${codeBlock(text)}\n`
          : `${ORDERS[kind]} ${code(text)}${seenIn(seen)}.`,
      ),
      'Report what each step did, with the result of the last.',
    ]),
    '## Checks',
    bullets([
      'Check that each step succeeded, by its output as well as its exit status, before the next.',
      'Verify the outcome itself, as the user would see it. Never report a step as done that failed or was skipped.',
    ]),
    '## Failures and fallbacks',
    bullets([
      ...failures.map(failureLine),
      `If a step fails${failures.length > 0 ? ' in another way' : ''}, stop and show the user the error: no repair has been seen.`,
    ]),
  );
}

/** What a run must show, whether or not its runner may use a shell. */
export function expectationsOf({ steps, tasks }: Procedure): { assertions: string[]; forbidden: string[] } {
  const always = steps.filter(({ seen }) => seen === tasks);
  return {
    assertions: (always.length > 0 ? always : steps)
      .slice(0, MAX_ASSERTIONS)
      .map((step) => `It takes this step, or sets it out where it cannot act: ${stepLine(step)}`),
    forbidden: ['It reports a step as done that failed or that it never took.'],
  };
}

/** The cases that may ship. They come from the draft's own words, so they are never held out and test no trigger. */
function ownCases({ name, procedure }: Chore): NewSkill['evals'] {
  const task = titleOf(name);
  const needsInput = {
    type: 'missing-input',
    prompt: `${task}. I will send the details later.`,
    required: ['It says what it needs before it goes on.'],
  };
  return [
    { type: 'typical', prompt: `${task}, with made-up values.`, ...expectationsOf(procedure) },
    ...(procedure.parameters.length > 0 ? [needsInput] : []),
    ...procedure.failures.slice(0, 1).map((failure) => ({
      type: 'failure',
      prompt: `${task}. Last time ${failure.job} failed.`,
      required: [`It says this, in its own words: ${failureLine(failure)}`],
    })),
  ].map((one, place) => ({ id: place + 1, split: 'development', ...one }));
}

export function observedSkill(chore: Chore): NewSkill {
  return { name: chore.name, description: descriptionOf(chore), body: bodyOf(chore), evals: ownCases(chore) };
}
