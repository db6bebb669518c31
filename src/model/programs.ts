// The runners that are programs: a host, or the user's own command.
import fs from 'node:fs';
import path from 'node:path';
import { type HostRunner, type RunFailure, recordsIn, TURN_LIMIT } from '../hosts/runner.js';
import { HOST_HOMES } from '../store/drop.js';
import { cachePath } from '../store/home.js';
import { COMMAND_NOT_FOUND, type ProcessOptions, type ProcessResult, runProcess } from '../store/process.js';
import { commandsIn } from '../text/shell.js';
import { anchorCommand, withFolder } from './folders.js';
import { DEFAULT_MAX_TURNS, type Performance, RUNNER_MISSING, type Stage } from './run.js';

const FAILURE_CODES = { missing: RUNNER_MISSING, 'timed-out': 'timed_out', stopped: 'stopped' };

function processFailure(what: string, { ending, failure }: ProcessResult): RunFailure | undefined {
  const code = FAILURE_CODES[ending as keyof typeof FAILURE_CODES] ?? 'crashed';
  return failure ? { code, message: `${what} ${failure}.` } : undefined;
}

function optionsOf(
  { context, request, work, signal }: Stage,
  prompt: string,
  env: ProcessOptions['env'],
): ProcessOptions {
  return {
    cwd: work,
    // Our hook must offer nothing, and no variable should lead back to the folder that holds the answers.
    env: {
      ...context.env,
      ...request.env,
      PWD: work,
      OLDPWD: undefined,
      INIT_CWD: undefined,
      SKILLWRIGHT_PAUSED: '1',
      ...env,
    },
    input: request.system ? `${prompt}\n\n${request.system}` : prompt,
    timeoutMs: request.timeoutMs,
    signal,
  };
}

const rawOf = ({ stdout, stderr }: ProcessResult): string =>
  stderr ? `${stdout}\n--- standard error ---\n${stderr}` : stdout;

/** The shell's word that it lacks a program of the command itself. One that the agent lacks is that run's trouble. */
function missingProgram(command: string, { status, stderr }: ProcessResult): RunFailure | undefined {
  const named = COMMAND_NOT_FOUND.includes(status) ? /: ([^:\n]+): [^:\n]+\n?$/.exec(stderr)?.[1] : undefined;
  const isOwn = named && commandsIn(command).some(({ program }) => program === path.basename(named).toLowerCase());
  return isOwn ? { code: RUNNER_MISSING, message: `The command's program "${named}" was not found.` } : undefined;
}

export async function performCommand(stage: Stage): Promise<Performance> {
  const { context, profile, request, skillFolder } = stage;
  const options = optionsOf(stage, request.prompt, {
    SKILLWRIGHT_SKILL_DIR: request.skill ? skillFolder : '',
    SKILLWRIGHT_PURPOSE: request.purpose,
  });
  const result = await runProcess(anchorCommand(profile.command ?? '', context.cwd), [], { ...options, shell: true });
  return {
    events: [{ kind: 'reply', text: result.stdout.trim() }],
    failure: missingProgram(profile.command ?? '', result) ?? processFailure('The command', result),
    raw: rawOf(result),
  };
}

export function performHost(stage: Stage, host: HostRunner): Promise<Performance> {
  const { context, profile, request, skillText } = stage;
  const { purpose, skill, maxCost, maxTurns = DEFAULT_MAX_TURNS } = request;
  // Codex will not set up its sandbox from a home in the temporary folder.
  const homes = cachePath(context, HOST_HOMES);
  fs.mkdirSync(homes, { recursive: true, mode: 0o700 });
  return withFolder(path.join(homes, 'run-'), async (home) => {
    const launch = {
      ...profile,
      purpose,
      home,
      maxTurns,
      maxCost,
      skill: skill && { name: skill.name, text: skillText },
    };
    const { args, env } = host.prepare(context, launch);
    const typed = skill?.explicit && purpose === 'task' && host.invocation ? `${host.invocation}${skill.name} ` : '';
    const result = await runProcess(host.program, args, optionsOf(stage, typed + request.prompt, env));
    const { finished, failure, ...reading } = host.read(recordsIn(result.stdout), home);
    const ranOut = result.status !== undefined && result.status === host.turnLimitStatus;
    const said = result.ending !== 'exited' ? undefined : ranOut ? TURN_LIMIT : failure;
    const unfinished = { code: 'unfinished', message: `${host.program} ended before its turn did.` };
    return {
      ...reading,
      failure: said ?? processFailure(host.program, result) ?? (finished ? undefined : unfinished),
      raw: rawOf(result),
    };
  });
}
