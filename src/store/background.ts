import type { ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import type { Context } from './context.js';
import { systemCode } from './errors.js';
import { installedFile } from './installation.js';

/** Starts one of our `.entry.ts` jobs in a process that outlives this one. */
function start(context: Context, job: string, args: readonly string[]): ChildProcess {
  const { spawn } = process.getBuiltinModule('node:child_process');
  const child = spawn(process.execPath, [installedFile(`${job}.js`), ...args], {
    cwd: context.cwd,
    env: { ...context.env, SKILLWRIGHT_HOME: context.home },
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  child.unref();
  return child;
}

function endOf(child: ChildProcess, waitMs: number): Promise<void> {
  return new Promise<void>((resolve, reject) => {
    const timer = setTimeout(resolve, waitMs);
    const settle = (error?: Error): void => {
      clearTimeout(timer);
      if (error) reject(error);
      else resolve();
    };
    child.on('error', settle).on('exit', () => settle());
  });
}

function lowerPriority(pid: number): void {
  const os = process.getBuiltinModule('node:os');
  const priority = os.constants.priority.PRIORITY_BELOW_NORMAL;
  try {
    os.setPriority(pid, priority);
    // Linux may share the processor between sessions first, and a detached process has one to itself.
    if (process.platform === 'linux') fs.writeFileSync(`/proc/${pid}/autogroup`, String(priority));
  } catch (error) {
    // Where the system refuses, the job only takes its usual share.
    if (!systemCode(error)) throw error;
  }
}

/** Runs a job that someone needs soon. Resolves when it ends or after `waitMs`, whichever is first. */
export function runInBackground(context: Context, job: string, args: readonly string[], waitMs: number): Promise<void> {
  return endOf(start(context, job, args), waitMs);
}

/** Starts a job that nobody waits for. It gives way to the user's own work, and to the hook. */
export function startChore(context: Context, job: string, args: readonly string[] = []): Promise<void> {
  const child = start(context, job, args);
  if (child.pid !== undefined) lowerPriority(child.pid);
  return endOf(child, 0);
}
