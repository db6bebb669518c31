// The graders that need no model.
import path from 'node:path';
import vm from 'node:vm';
import picomatch from 'picomatch';
import { writeFiles } from '../../files/bundle.js';
import type { Action, Happening } from '../../hosts/events.js';
import { anchorCommand, withRunFolder } from '../../model/folders.js';
import type { Grader } from '../../skill/cases/case.js';
import type { FrozenCase } from '../../skill/cases/frozen.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { runProcess } from '../../store/process.js';
import { environmentRedactor } from '../../text/environment.js';
import { count, shorten } from '../../text/format.js';
import { redact } from '../../text/redact.js';
import type { Evidence } from '../iteration.js';
import { finalFiles, textOf } from './evidence.js';

/** Whether what a check describes is there, and what shows it. */
export interface Finding {
  holds: boolean;
  evidence: string;
  /** Why it may not hold only because the check broke. */
  doubt?: string;
}

export interface Grading {
  context: Context;
  /** The folder that a script's relative path starts from. */
  skillFolder: string;
  case: FrozenCase;
  evidence: Evidence;
  signal?: AbortSignal;
}

type CallEvent = Extract<Happening, { kind: 'call' }>;

const PATTERN_TIMEOUT_MS = 2000;
export const SCRIPT_TIMEOUT_MS = 120_000;
/** A check may name a tool by what it does, and then holds on every host. */
const ACTIONS: Record<string, Action> = { bash: 'shell', shell: 'shell', read: 'read', write: 'write', edit: 'write' };

/** Node and Python end with status 1 on any uncaught error too, and only a failed assertion is meant as an answer. */
const CRASH = /^(?:Traceback \(most recent|Node\.js v\d|(?:Syntax|Indentation|Tab)Error)/m;

const search = new vm.Script('Array.from(text.matchAll(pattern), (match) => match[0])');
const sandbox = vm.createContext();

export const graderError = (message: string, code = 'grader_failed'): SkillwrightError =>
  new SkillwrightError({ code, kind: 'problem', message, hint: 'Correct the check.' });

/** A pattern comes from a file and its text from a model, so the search gets a time limit. */
function matchesOf(source: string, flags: string, text: string): string[] {
  Object.assign(sandbox, { text, pattern: new RegExp(source, `${flags.replace('g', '')}g`) });
  try {
    return search.runInContext(sandbox, { timeout: PATTERN_TIMEOUT_MS });
  } catch {
    throw graderError(`The pattern /${source}/ did not finish within ${PATTERN_TIMEOUT_MS / 1000} s.`);
  }
}

function isCallTo(tool: string, call: CallEvent): boolean {
  const name = tool.toLowerCase();
  return name === 'skill' ? call.loads.length > 0 : call.tool.toLowerCase() === name || call.action === ACTIONS[name];
}

const inputOf = ({ input, loads }: CallEvent): string =>
  [input, ...loads.map(({ skill }) => ({ skill }))].map((part) => JSON.stringify(part)).join('\n');

const isWithin = (amount: number, { min, max = amount }: { min: number; max?: number }): boolean =>
  amount >= min && amount <= max;

/** Exit status 0 passes and 1 fails. Any other end says that the script broke, and nothing of the run. */
function runScript(
  command: string,
  { context, skillFolder, case: { inputs }, evidence, signal }: Grading,
): Promise<Finding> {
  return withRunFolder(async (cwd) => {
    writeFiles(cwd, finalFiles(evidence, inputs));
    const env = { ...context.env, PWD: cwd, SKILLWRIGHT_CASES_DIR: path.join(skillFolder, 'evals') };
    const options = { cwd, env, input: evidence.answer, shell: true, timeoutMs: SCRIPT_TIMEOUT_MS, signal };
    const { status, stdout, stderr, failure } = await runProcess(anchorCommand(command, skillFolder), [], options);
    const clean = (said: string): string => redact(environmentRedactor(context.env)(said));
    if (status !== 0 && status !== 1)
      throw graderError(clean(`The script \`${command}\` ${failure}.`), signal?.aborted ? 'stopped' : undefined);
    const said = shorten(clean(`Exit status ${status}. ${stdout} ${stderr}`), 500);
    const hasCrashed = CRASH.test(stderr) && !stderr.includes('AssertionError');
    const cause = /^[\w.]*Error\b.*/m.exec(stderr)?.[0] ?? stderr.slice(-200);
    const doubt = hasCrashed ? shorten(clean(`The script \`${command}\` crashed: ${cause}`), 500) : undefined;
    return { holds: status === 0, evidence: said, doubt };
  });
}

/** Undefined for a check that only a judge can decide. */
export async function examine(grader: Grader, grading: Grading): Promise<Finding | undefined> {
  const { evidence } = grading;
  const calls = evidence.events.filter((event) => event.kind === 'call');
  switch (grader.type) {
    case 'regex': {
      const text = textOf(grader.target, evidence, grading.case.inputs);
      if (text === undefined) return { holds: false, evidence: 'The file is not there.' };
      const found = matchesOf(grader.pattern, grader.flags, text);
      const first = found.length > 0 ? `: "${shorten(redact(found[0] as string), 200)}"` : '.';
      return { holds: isWithin(found.length, grader), evidence: `${count(found.length, 'match', 'matches')}${first}` };
    }
    case 'tool_used': {
      const { tool, input } = grader;
      const found = calls.filter(
        (call) => isCallTo(tool, call) && (!input || matchesOf(input, '', inputOf(call)).length > 0),
      );
      return { holds: isWithin(found.length, grader), evidence: `${count(found.length, 'call')} to ${tool}.` };
    }
    case 'tool_order': {
      const firstOf = (tool: string): number => calls.findIndex((call) => isCallTo(tool, call));
      const order = shorten(calls.map(({ tool }) => tool).join(', ') || 'none', 300);
      return {
        holds: firstOf(grader.before) >= 0 && firstOf(grader.before) < firstOf(grader.after),
        evidence: `Calls: ${order}.`,
      };
    }
    case 'file_exists': {
      const fits = picomatch(grader.path, { dot: true });
      const found = evidence.files.find((file) => fits(file.path));
      return {
        holds: (found !== undefined) === grader.exists,
        evidence: found ? `Made ${found.path}.` : 'Made no such file.',
      };
    }
    case 'script':
      return runScript(grader.command, grading);
    default:
      return undefined;
  }
}
