import type { Context } from '../store/context.js';
import { quoteForShell } from '../text/quote.js';
import type { Hook, Server } from './wiring.js';

const LINES = {
  // Were the launcher deleted, the shell's own failure would block every prompt in some hosts.
  sh: (program: string, args: string) => `${quoteForShell(program)} ${args} || true`,
  cmd: (program: string, args: string) => `"${program}" ${args}`,
  powershell: (program: string, args: string) => `& '${program.replaceAll("'", "''")}' ${args}`,
};

/** A launcher for a host that starts it with no shell. */
export function withoutShell({ platform }: Context, program: string, args: string[]): Pick<Server, 'command' | 'args'> {
  // Windows starts a script only through its shell. Without `call`, that strips the quotes from a path with a bracket.
  return platform === 'win32'
    ? { command: 'cmd', args: ['/d', '/c', 'call', program, ...args] }
    : { command: program, args };
}

/** The hook for a host that splits the line into words by itself, and runs no shell. */
export function wordsLine({ platform }: Context, { program, args }: Hook): string {
  return [platform === 'win32' ? `"${program}"` : quoteForShell(program), ...args].join(' ');
}

/** The hook as a command line. Each host has its own shell on Windows. */
export function commandLine({ platform }: Context, { program, args }: Hook, windowsShell: keyof typeof LINES): string {
  return LINES[platform === 'win32' ? windowsShell : 'sh'](program, args.join(' '));
}
