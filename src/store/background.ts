import type { Context } from './context.js';
import { installedFile } from './installation.js';

/**
 * Starts one of our `.entry.ts` jobs in a process that outlives this one.
 * Resolves when it ends or after `waitMs`, whichever is first.
 */
export function runInBackground(context: Context, job: string, args: readonly string[], waitMs: number): Promise<void> {
  const { spawn } = process.getBuiltinModule('node:child_process');
  const child = spawn(process.execPath, [installedFile(`${job}.js`), ...args], {
    cwd: context.cwd,
    env: { ...context.env, SKILLWRIGHT_HOME: context.home },
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  child.unref();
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
