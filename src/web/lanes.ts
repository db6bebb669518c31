// The product's functions hold their thread while they work. Each lane is a thread, so a slow view never delays a keystroke.
import { Worker } from 'node:worker_threads';
import { installedFile } from '../store/installation.js';
import { ENDPOINTS, type EndpointName, failure, type Lane, type Reply, type Setup } from './endpoints.js';

export interface Question {
  number: number;
  name: EndpointName;
  /** JSON. */
  input: string;
}

interface Thread {
  worker: Worker;
  waiting: Map<number, (reply: Reply) => void>;
}

/** By default each thread's space for new objects grows to 48 MB, which makes it no faster here. */
const LIMITS = { maxYoungGenerationSizeMb: 6 };

export class Lanes {
  private readonly threads = new Map<Lane, Thread>();
  private readonly writing = new Set<Promise<Reply>>();
  private asked = 0;

  constructor(private readonly setup: Setup) {}

  ask(name: EndpointName, input: string): Promise<Reply> {
    const { lane, writes } = ENDPOINTS[name];
    const { worker, waiting } = this.threads.get(lane) ?? this.start(lane);
    const number = this.asked++;
    const reply = new Promise<Reply>((resolve) => waiting.set(number, resolve));
    worker.postMessage({ number, name, input } satisfies Question);
    if (!writes) return reply;
    this.writing.add(reply);
    return reply.finally(() => this.writing.delete(reply));
  }

  /** Reads the library while the browser is still starting. */
  warmUp(): void {
    for (const name of ['status', 'checks', 'skills'] as const) void this.ask(name, '{}');
  }

  /** Lets an action that has begun come to its end. */
  async close(): Promise<void> {
    await Promise.all(this.writing);
    await Promise.all([...this.threads.values()].map(({ worker }) => worker.terminate()));
  }

  /** A thread that dies fails the questions that it had, and the next question starts another. */
  private start(lane: Lane): Thread {
    const { now: _, onAppend: __, env, ...place } = this.setup.context;
    const workerData = { ...this.setup, context: { ...place, env: { ...env } } };
    const worker = new Worker(installedFile('dashboard-worker.js'), {
      workerData,
      execArgv: [],
      resourceLimits: LIMITS,
    });
    const waiting: Thread['waiting'] = new Map();
    const thread = { worker, waiting };
    let cause: unknown = new Error('The work was stopped.');
    worker.on('message', ([number, reply]: [number, Reply]) => {
      waiting.get(number)?.(reply);
      waiting.delete(number);
    });
    worker.on('error', (error) => {
      cause = error;
    });
    worker.on('exit', () => {
      this.threads.delete(lane);
      for (const resolve of waiting.values()) resolve(failure(cause));
    });
    this.threads.set(lane, thread);
    return thread;
  }
}
