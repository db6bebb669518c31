import { spawn } from 'node:child_process';
import type { Context } from '../store/context.js';

const OPENERS: Partial<Record<NodeJS.Platform, [string, ...string[]]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** A machine without a browser is no error: the address has been printed. */
export function openInBrowser({ platform, env }: Context, url: string): void {
  const [program, ...args] = OPENERS[platform] ?? ['xdg-open'];
  spawn(program, [...args, url], { env, stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}
