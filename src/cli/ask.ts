import { write } from './terminal.js';

/** Whether a person is there to answer. */
export function canAsk(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

/** Asks a question whose answer is no unless the person says yes, under the lines that it is about. */
export async function ask(message: string, about: readonly string[] = []): Promise<boolean> {
  if (about.length > 0) write(process.stderr, [...about, ''].join('\n'));
  const { confirm } = await import('@clack/prompts');
  // Cancelling gives a symbol, which is truthy.
  return (await confirm({ message, initialValue: false, output: process.stderr })) === true;
}
