import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../store/errors.js';
import { installedFile } from '../../store/installation.js';
import { count } from '../../text/format.js';
import type { Delivery, Ending, Job } from './job.js';
import type { AnalysedPassage } from './passages.js';

type Take = (passages: AnalysedPassage[]) => void;

interface Waiting {
  job: Job;
  take: Take;
  resolve: (ending: Ending) => void;
  reject: (error: unknown) => void;
}

/** One thread stores what the others extract, and more than these only wait for it. */
const MAX_THREADS = 3;
const RESOURCE_LIMITS = { maxOldGenerationSizeMb: 400, maxYoungGenerationSizeMb: 24 };
/** PDFium's heap never shrinks, so past this size of the process a thread that has had its turn is replaced. */
const RENEW_ABOVE_BYTES = 550 * 2 ** 20;
const LEAST_LIFE_MS = 10_000;

/** A thread and its queue. When it hangs or crashes, the job at the head fails and a new thread takes the others. */
class Lane {
  readonly queue: Waiting[] = [];
  private worker: Worker | undefined;
  private startedAt = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly seconds: number) {}

  get isStarted(): boolean {
    return this.worker !== undefined;
  }

  /** The lane's thread, which starts now if it has to. */
  thread(): Worker {
    this.worker ??= this.start();
    return this.worker;
  }

  add(waiting: Waiting): void {
    if (this.queue.push(waiting) === 1) this.restartClock();
    this.thread().postMessage(waiting.job);
  }

  stop(): void {
    clearTimeout(this.timer);
    void this.worker
      ?.removeAllListeners()
      .on('error', () => undefined)
      .terminate();
    this.worker = undefined;
  }

  private start(): Worker {
    this.startedAt = performance.now();
    const unread = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const options = { workerData: unread, resourceLimits: RESOURCE_LIMITS, stdout: true, stderr: true };
    return new Worker(installedFile('extract-worker.js'), options)
      .on('error', (error) => this.failHead('extractor_crashed', `crashed its reader (${messageOf(error)})`))
      .on('message', (delivery: Delivery) => {
        this.receive(delivery);
        Atomics.sub(unread, 0, delivery.passages.length);
        Atomics.notify(unread, 0);
      });
  }

  private receive({ passages, ending }: Delivery): void {
    const head = this.queue[0] as Waiting;
    try {
      head.take(passages);
    } catch (error) {
      head.reject(error);
    }
    if (ending) this.queue.shift()?.resolve(ending);
    // The limit is on silence, so that a long book on a busy machine is not taken for a hang.
    this.restartClock();
    const isOld = ending && performance.now() - this.startedAt > LEAST_LIFE_MS;
    if (isOld && process.memoryUsage.rss() > RENEW_ABOVE_BYTES) this.renew();
  }

  private renew(): void {
    this.stop();
    for (const waiting of this.queue.splice(0)) this.add(waiting);
  }

  private restartClock(): void {
    clearTimeout(this.timer);
    if (this.queue.length === 0) return;
    const giveUp = (): void =>
      this.failHead('extractor_timeout', `stalled its reader for ${count(this.seconds, 'second')}`);
    this.timer = setTimeout(giveUp, this.seconds * 1000);
  }

  private failHead(code: string, what: string): void {
    const head = this.queue.shift();
    this.renew();
    if (!head) return;
    const { path } = head.job;
    const hint = `Split the file${code === 'extractor_timeout' ? ' or raise corpus.secondsPerFile' : ''}, then build with --retry.`;
    head.resolve({ kind: 'trouble', trouble: { code, path, message: `${path} ${what}.`, hint } });
  }
}

/** Extracts files on other threads, each of which starts when it is first needed. */
export class ExtractorPool {
  private readonly lanes: Lane[];
  private readonly textLanes = Math.max(1, availableParallelism() - 1);

  constructor(secondsPerFile: number) {
    const length = Math.min(availableParallelism(), MAX_THREADS);
    this.lanes = Array.from({ length }, () => new Lane(secondsPerFile));
  }

  /** Starts a thread ahead of its first job. */
  warmUp(): void {
    this.lanes[0]?.thread();
  }

  /** Hands the file's passages to `take` as they come. It rejects only if `take` throws. */
  extract(job: Job, take: Take): Promise<Ending> {
    // Plain text is read as fast as it is stored, so it leaves a core to the thread that stores.
    const open = this.lanes.filter((lane, place) => job.format !== 'text' || lane.isStarted || place < this.textLanes);
    const lane = open.reduce((best, other) => (other.queue.length < best.queue.length ? other : best));
    return new Promise((resolve, reject) => lane.add({ job, take, resolve, reject }));
  }

  close(): void {
    for (const lane of this.lanes) lane.stop();
  }
}
