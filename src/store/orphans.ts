// Nothing of ours runs after a SIGKILL, so another process must end the programs that we leave behind.
import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';

/** Each line lists all the groups that are running. The input ends when we do, however that is. */
const WATCH = 'while read -r line; do last=$line; done; for group in $last; do kill -s KILL -- "-$group"; done';

const groups = new Set<number>();
let watcher: Writable | undefined;

function startWatcher(): Writable | undefined {
  // In a group of its own, so that a signal to ours spares it.
  const child = spawn('/bin/sh', ['-c', WATCH], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Without it the programs still run, and end with us in every way but a SIGKILL.
  const goWithout = (): void => undefined;
  child.on('error', goWithout).unref();
  return child.stdin?.on('error', goWithout);
}

function tellWatcher(): void {
  watcher ??= startWatcher();
  watcher?.write(`${[...groups].join(' ')}\n`);
}

/** Has the process group killed if we die before the returned function is called. Not for Windows. */
export function killIfOrphaned(group: number): () => void {
  groups.add(group);
  tellWatcher();
  return () => {
    groups.delete(group);
    tellWatcher();
  };
}

/**
 * A group has no id to tell until it has started. So a shell's command first waits for a line, which is sent after the
 * telling, and is never run if we die before that.
 */
export function heldBack(command: string, input: string | Uint8Array): { command: string; input: Uint8Array } {
  return { command: `read -r _ || exit; ${command}`, input: Buffer.concat([Buffer.from('\n'), Buffer.from(input)]) };
}
