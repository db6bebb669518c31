// Reading and parsing skills takes about as long as analysing them, so for many skills a second thread does it.
import type { MessagePort } from 'node:worker_threads';
import type { Root } from '../../library/skill.js';
import { installedFile } from '../../store/installation.js';
import type { Addition } from '../ranker/segment-builder.js';
import { readAddition, type Unread } from './additions.js';
import type { Entry } from './entry.js';

export interface ReadingJob {
  skills: readonly Unread[];
  roots: readonly Root[];
  port: MessagePort;
  /** How many batches have been sent, and how many taken. */
  counters: Int32Array;
}

const SENT = 0;
const TAKEN = 1;
const BATCH = 32;
/** Bounds the memory that waits between the threads. */
const MAX_BATCHES_AHEAD = 16;
const SKILLS_WORTH_A_THREAD = 600;
/** Read here while the thread starts. */
const HEAD_START = 150;
const PATIENCE_MS = 10_000;

/** The second thread's side. */
export function sendBatches({ skills, roots, port, counters }: ReadingJob): void {
  for (let sent = 0; sent * BATCH < skills.length; sent++) {
    Atomics.wait(counters, TAKEN, sent - MAX_BATCHES_AHEAD);
    port.postMessage(skills.slice(sent * BATCH, (sent + 1) * BATCH).map((skill) => readAddition(skill, roots)));
    Atomics.add(counters, SENT, 1);
    Atomics.notify(counters, SENT);
  }
}

/** Starts the second thread, and gives what it reads. If it falls silent, the iterator ends early. */
function startReading(skills: readonly Unread[], roots: readonly Root[]): Iterable<Addition<Entry>> {
  const { MessageChannel, receiveMessageOnPort, Worker } = process.getBuiltinModule('node:worker_threads');
  const { port1, port2 } = new MessageChannel();
  const counters = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  const workerData: ReadingJob = { skills, roots, port: port2, counters };
  const worker = new Worker(installedFile('read-worker.js'), { workerData, transferList: [port2], execArgv: [] });
  worker.on('error', () => undefined).unref();
  return (function* receive() {
    try {
      for (let taken = 0; taken * BATCH < skills.length; taken++) {
        if (Atomics.wait(counters, SENT, taken, PATIENCE_MS) === 'timed-out') return;
        const batch = receiveMessageOnPort(port1)?.message as Addition<Entry>[];
        Atomics.add(counters, TAKEN, 1);
        Atomics.notify(counters, TAKEN);
        yield* batch;
      }
    } finally {
      void worker.terminate();
    }
  })();
}

/** Reads the skills for the index, in order. */
export function* readAhead(skills: readonly Unread[], roots: readonly Root[]): Generator<Addition<Entry>> {
  const isShared = skills.length >= SKILLS_WORTH_A_THREAD;
  const fromThread = isShared ? startReading(skills.slice(HEAD_START), roots) : [];
  let done = 0;
  for (; isShared && done < HEAD_START; done++) yield readAddition(skills[done] as Unread, roots);
  for (const addition of fromThread) {
    done++;
    yield addition;
  }
  for (const skill of skills.slice(done)) yield readAddition(skill, roots);
}
