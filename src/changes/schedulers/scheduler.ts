import { spawnSync } from 'node:child_process';
import type { Context } from '../../store/context.js';
import { isMissing, SkillwrightError } from '../../store/errors.js';
import { shorten } from '../../text/format.js';
import { redact } from '../../text/redact.js';

/** A program that runs once a day. */
export interface DailyJob {
  hour: number;
  minute: number;
  program: string;
  /** Plain words, which no shell would change. */
  args: string[];
}

/** One of the system's own schedulers. It touches the job of that name and no other. */
export interface Scheduler {
  /** The job as the scheduler spells it. */
  entryOf: (name: string, job: DailyJob) => string;
  /** Null where there is no such job. */
  read: (context: Context, name: string) => string | null;
  write: (context: Context, name: string, entry: string | null) => void;
}

const WAIT_MS = 20_000;
const MAX_MESSAGE_LENGTH = 300;

export interface Run {
  input?: Buffer;
  /** A failure that only says that there is nothing there. */
  isAbsence?: (stderr: string) => boolean;
}

/** The program's output, or null for an absence. Any other failure throws, so that no job is ever overwritten unread. */
export function runScheduler(
  { env }: Context,
  [program = '', ...args]: readonly string[],
  { input, isAbsence }: Run = {},
): Buffer | null {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    env: { ...env, LC_ALL: 'C' },
    input,
    timeout: WAIT_MS,
    windowsHide: true,
  });
  if (status === 0) return stdout;
  if (!error && isAbsence?.(stderr.toString())) return null;
  const cause = isMissing(error)
    ? 'it is not on the PATH'
    : shorten(redact(error?.message ?? stderr.toString()), MAX_MESSAGE_LENGTH);
  throw new SkillwrightError({
    code: isMissing(error) ? 'scheduler_missing' : 'scheduler_failed',
    kind: 'blocked',
    message: `\`${program}\` failed: ${cause.replace(/\.$/, '') || `exit status ${status}`}.`,
    hint: 'Install or mend it, or have another scheduler run `skillwright schedule run`.',
  });
}

export const clockOf = ({ hour, minute }: Pick<DailyJob, 'hour' | 'minute'>): string =>
  [hour, minute].map((part) => String(part).padStart(2, '0')).join(':');
