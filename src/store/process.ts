import { spawnSync } from 'node:child_process';
import type { Readable } from 'node:stream';
import { execa } from 'execa';
import { onExit } from 'signal-exit';
import { decode } from '../files/read.js';
import { formatBytes, shorten } from '../text/format.js';
import type { Environment } from './context.js';
import { systemCode } from './errors.js';
import { heldBack, killIfOrphaned } from './orphans.js';

export interface ProcessOptions {
  cwd: string;
  /** The whole environment: nothing is inherited. */
  env: Environment;
  timeoutMs: number;
  /** Given on standard input, which is then closed. */
  input?: string | Uint8Array;
  /** Takes `program` as a command line for the system's shell. Only for a command that the user wrote. */
  shell?: boolean;
  signal?: AbortSignal;
  /** For each of the two outputs. Past it, the process is ended, and only the start of that one is kept. */
  maxBytes?: number;
}

export interface ProcessResult {
  /** `exited` is the only way to have a `status`. `missing` means that there is no such program. */
  ending: 'exited' | 'missing' | 'crashed' | 'timed-out' | 'stopped' | 'too-much-output';
  status?: number;
  stdout: string;
  stderr: string;
  ms: number;
  /** What went wrong, completing "The command ...". Absent after exit status 0. */
  failure?: string;
}

/** The exit statuses by which a shell says that it found no such program. */
export const COMMAND_NOT_FOUND: readonly unknown[] = [127, 9009];

const DEFAULT_MAX_BYTES = 64 * 2 ** 20;
const KEPT_OF_TOO_MUCH = 2 ** 20;
/** How long a descendant that left the group may hold the pipes open after the end. */
const DRAIN_MS = 1000;
const isWindows = process.platform === 'win32';

function killGroup(pid: number | undefined): void {
  if (pid === undefined) return;
  try {
    if (isWindows) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
    else process.kill(-pid, 'SIGKILL');
  } catch (error) {
    // The group is gone already, which macOS reports as a lack of permission.
    if (!['ESRCH', 'EPERM'].includes(systemCode(error) ?? '')) throw error;
  }
}

/** What a stream gives. Execa can gather it too, but would take seconds to quote a large output in its error. */
class Output {
  isTooMuch = false;
  private readonly chunks: Buffer[] = [];

  constructor(stream: Readable, maxBytes: number, onTooMuch: () => void) {
    let bytes = 0;
    stream.on('data', (chunk: Buffer) => {
      if (this.isTooMuch) return;
      bytes += chunk.length;
      this.chunks.push(chunk);
      this.isTooMuch = bytes > maxBytes;
      if (this.isTooMuch) onTooMuch();
    });
  }

  text(): string {
    if (!this.isTooMuch) return decode(Buffer.concat(this.chunks));
    // Whole lines only, since half a secret would not be recognised.
    const start = Buffer.concat(this.chunks, KEPT_OF_TOO_MUCH);
    return decode(start.subarray(0, start.lastIndexOf('\n') + 1));
  }
}

function failureOf(
  { ending, status, stderr }: ProcessResult,
  { timeoutMs, maxBytes = DEFAULT_MAX_BYTES }: ProcessOptions,
) {
  const lastWords = shorten(stderr.trim().split('\n').slice(-3).join(' '), 300);
  const said = lastWords && `: ${lastWords}`;
  return {
    exited: status === 0 ? undefined : `exited with status ${status}${said}`,
    missing: 'was not found',
    crashed: `crashed${said}`,
    'timed-out': `did not finish within ${Math.round(timeoutMs) / 1000} s`,
    stopped: 'was stopped',
    'too-much-output': `printed more than ${formatBytes(maxBytes)}`,
  }[ending];
}

/**
 * Runs a program to its end, and never throws for how it ended. It gets a process group of its own, which is killed
 * whole at the time limit, on `signal`, when the program exits and when we do, even by SIGKILL: nothing that it
 * started outlives it.
 */
export async function runProcess(
  program: string,
  args: readonly string[],
  options: ProcessOptions,
): Promise<ProcessResult> {
  const { cwd, env, timeoutMs, input: given = '', shell = false, signal, maxBytes = DEFAULT_MAX_BYTES } = options;
  const started = performance.now();
  const { command, input } = shell && !isWindows ? heldBack(program, given) : { command: program, input: given };
  const child = execa(command, args, {
    ...{ cwd, env, shell, input, extendEnv: false, detached: !isWindows, reject: false, cleanup: false },
    ...{ encoding: 'buffer', buffer: false },
  } as const);
  const release = isWindows || child.pid === undefined ? undefined : killIfOrphaned(child.pid);

  let cause: ProcessResult['ending'] | undefined;
  const end = (why: ProcessResult['ending']) => (): void => {
    cause ??= why;
    killGroup(child.pid);
  };
  const stop = end('stopped');
  const stdout = new Output(child.stdout, maxBytes, end('too-much-output'));
  const stderr = new Output(child.stderr, maxBytes, end('too-much-output'));
  const timer = setTimeout(end('timed-out'), timeoutMs);
  const forget = onExit(stop);
  signal?.addEventListener('abort', stop);
  if (signal?.aborted) stop();
  child.once('exit', (status) => {
    clearTimeout(timer);
    // Windows finds a tree by its living root, and may already have given the id to another process.
    if (!isWindows) end(status === null ? 'crashed' : 'exited')();
    release?.();
    setTimeout(() => [child.stdout.push(null), child.stderr.push(null)], DRAIN_MS).unref();
  });

  const result = await child;
  clearTimeout(timer);
  forget();
  signal?.removeEventListener('abort', stop);
  const unstarted = result.code === 'ENOENT' ? 'missing' : 'crashed';
  const ending =
    stdout.isTooMuch || stderr.isTooMuch
      ? 'too-much-output'
      : (cause ?? (result.exitCode === undefined ? unstarted : 'exited'));
  const ended: ProcessResult = {
    ending,
    status: ending === 'exited' ? result.exitCode : undefined,
    stdout: stdout.text(),
    stderr: child.pid === undefined ? (result.originalMessage ?? '') : stderr.text(),
    ms: performance.now() - started,
  };
  return { ...ended, failure: failureOf(ended, options) };
}
