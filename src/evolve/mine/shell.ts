// A script as statements, pipelines and programs. Words keep their quotes, so that a step can be written out as it was typed.
import { quoteForShell } from '../../text/quote.js';
import { commandsIn, tokeniser } from '../../text/shell.js';

/** A step is shown as it was typed, so a substitution, a bracket and a placeholder such as `<email>` stay in their word. */
const tokensOf = tokeniser(String.raw`\$\([^()]*\)|<[\w-]+>|[()\x60]`);
const ENDS_PIPELINE = new Set(['&&', '||', ';', '\n']);
const BEFORE_COMMAND = /^(?:;|&&|\|\|?|do|then|else)$/;
const NESTING = new Map(Object.entries({ for: 1, while: 1, until: 1, if: 1, done: -1, fi: -1 }));
const MAX_SCRIPT_LENGTH = 4000;
/** What an agent adds to keep a command short and its output small. It is no part of the job. */
const TRIMMINGS = /^(?:timeout \d+[smh]?|time) (?!-)|(?: 2>&1)?(?: \| (?:head|tail)(?: -n)?(?: -?\d+)?)?$/g;

/** The statements of a script, each as its words and operators: a pipeline, or a whole loop or condition on one line. */
export function statementsOf(script: string): string[][] {
  const statements: string[][] = [[]];
  let depth = 0;
  for (const [token] of tokensOf(script.slice(0, MAX_SCRIPT_LENGTH).replace(/\\\r?\n/g, ' '))) {
    const open = statements.at(-1) as string[];
    const isCommand = BEFORE_COMMAND.test(open.at(-1) ?? ';');
    if (isCommand) depth = Math.max(0, depth + (NESTING.get(token) ?? 0));
    if (token.startsWith('#') || (token === '\n' && isCommand)) continue;
    if (depth === 0 && ENDS_PIPELINE.has(token)) statements.push([]);
    else open.push(token === '\n' ? ';' : token);
  }
  return statements.filter(({ length }) => length > 0);
}

export function pipelinesIn(statement: readonly string[]): string[][] {
  const pipelines: string[][] = [[]];
  for (const word of statement) {
    if (ENDS_PIPELINE.has(word)) pipelines.push([]);
    else pipelines.at(-1)?.push(word);
  }
  return pipelines;
}

export const withoutTrimmings = (statement: readonly string[]): string => statement.join(' ').replace(TRIMMINGS, '');

export interface Invocation {
  program: string;
  args: string[];
  /** The file that its output goes to. */
  savedTo?: string;
}

/** The programs that a script starts on this machine, in order. */
export function localInvocationsOf(script: string): Invocation[] {
  return commandsIn(script)
    .filter(({ program }) => program !== '')
    .map(({ program, words, outputs }) => ({
      program: program.replace(/\.(?:exe|cmd)$/, ''),
      args: words,
      savedTo: outputs[0],
    }));
}

const option = (takingValue: string): string => `(?:(?:${takingValue}) \\S+ |-\\S* )*`;
/** The words by which one program starts another: in an environment, in a container or on another machine. */
const LAUNCHER = new RegExp(
  `^(?:${[
    `(?:(?:uv|poetry|pipenv|pdm|hatch|conda) run|(?:bundle|pnpm|npm|yarn) (?:exec|dlx)|bunx|uvx) ${option('-n|--with|--from|--project')}`,
    'python[\\d.]* -m ',
    `(?:docker[ -]compose ${option('-[fp]')}|docker |podman |kubectl ${option('-n|--context')})exec ${option('-[ceunw]')}\\S+ ${option('-[cn]')}`,
    `ssh ${option('-[bcDFiJLlmOopRW]')}\\S+ `,
  ].join('|')})(?=[^\\s-])`,
);

/** What is launched is the job, and the launcher only the way there. */
function launchedBy(invocation: Invocation): Invocation[] {
  const { program, args, savedTo } = invocation;
  const [launcher] = LAUNCHER.exec([program, ...args].join(' ')) ?? [];
  if (!launcher) return [invocation];
  const words = args.slice(launcher.trim().split(' ').length - 1);
  // Only `ssh` hands its words to a shell again.
  const launched = invocationsOf((program === 'ssh' ? words : words.map((word) => quoteForShell(word))).join(' '));
  return launched.map((one) => ({ ...one, savedTo: one.savedTo ?? savedTo }));
}

/** The programs that do a script's work, wherever they run. */
export function invocationsOf(script: string): Invocation[] {
  return localInvocationsOf(script).flatMap(launchedBy);
}
