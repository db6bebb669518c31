import { installedFile } from '../../store/installation.js';
import type { Tally } from './tally.js';
import type { TallyQueue } from './tally-queue.js';

/** A thread that takes jobs from one queue, and gives each tally with its job's position. */
export type Helper = (queue: TallyQueue) => Promise<[number, Tally][]>;

const BYTES_WORTH_A_THREAD = 64 * 2 ** 20;
const MAX_HELPERS = 2;

function startHelper(): Helper {
  const worker = new (process.getBuiltinModule('node:worker_threads').Worker)(installedFile('tally-worker.js'));
  const answer = new Promise<[number, Tally][]>((resolve) => {
    // Whatever a thread fails to do is done again by the caller, where the error can show.
    worker.once('message', (tallies: string) => resolve(JSON.parse(tallies))).once('error', () => resolve([]));
  });
  worker.unref();
  return (queue) => {
    worker.ref();
    worker.postMessage(queue);
    return answer;
  };
}

/** As many threads as that much reading is worth. One that is never given work does not keep the process alive. */
export function startHelpers(bytes: number): Helper[] {
  if (bytes < BYTES_WORTH_A_THREAD) return [];
  const spareCores = process.getBuiltinModule('node:os').availableParallelism() - 1;
  return Array.from({ length: Math.min(MAX_HELPERS, spareCores, bytes / BYTES_WORTH_A_THREAD) }, startHelper);
}
