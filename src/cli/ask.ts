import type { SharedOptions } from './session.js';
import { write } from './terminal.js';

/** Why a plan is not carried out: it was a dry run, nobody was there to ask, or the answer was no. */
export type Withheld = 'planned' | 'unconfirmed' | 'declined';

/** Honours --dry-run and --yes, and otherwise asks the question in a terminal, under the lines that it is about. */
export async function consentTo(
  { dryRun, yes, json }: SharedOptions,
  message: string,
  about: () => readonly string[] = () => [],
): Promise<'given' | Withheld> {
  if (dryRun) return 'planned';
  if (yes) return 'given';
  if (json || !process.stdin.isTTY || !process.stderr.isTTY) return 'unconfirmed';
  const lines = about();
  if (lines.length > 0) write(process.stderr, [...lines, ''].join('\n'));
  const { confirm, updateSettings } = await import('@clack/prompts');
  // Ctrl-D would otherwise end the input, and the process with it, as if all had gone well.
  updateSettings({ aliases: { '\x04': 'cancel' } });
  // Cancelling gives a symbol, which is truthy.
  return (await confirm({ message, initialValue: false, output: process.stderr })) === true ? 'given' : 'declined';
}

/** What to say of a plan that was not carried out. Whoever declined it has just read it. */
export function withheldLines(reason: Withheld, plan: () => readonly string[]): string[] {
  if (reason === 'declined') return ['Nothing was changed.'];
  return [...plan(), '', `Nothing was changed.${reason === 'unconfirmed' ? ' Add --yes to apply this plan.' : ''}`];
}
