// Maps a long list on this thread and a second one, without leaving synchronous code. Each takes the next batch when free.
import type { MessagePort, Worker } from 'node:worker_threads';
import { compileLess, MAY_MOVE_THRESHOLDS } from '../store/engine.js';
import { installedFile } from '../store/installation.js';
import { runsOf } from '../text/tally.js';

/** Items, what all of them share, and results must survive being copied to another thread. */
export type Mapper<Item, Shared, Result> = (item: Item, shared: Shared) => Result;

interface Job<Item, Shared> {
  batches: readonly Item[][];
  shared: Shared;
  port: MessagePort;
  /** How many batches have been claimed, sent by the second thread, and used by the caller. */
  counters: Int32Array;
}

const CLAIMED = 0;
const SENT = 1;
const USED = 2;
const MAX_BATCH = 24;
/** Fewer would leave one thread idle for long at the end. */
const MIN_BATCHES = 100;
/** Bounds the memory that waits between the threads. */
const MAX_BATCHES_AHEAD = 32;
const ITEMS_WORTH_A_THREAD = 600;
const PATIENCE_MS = 10_000;

const threads = () => process.getBuiltinModule('node:worker_threads');

/** The whole of a worker's entry file: it helps with the same mapper as the caller's. */
export function helpMapping<Item, Shared>(map: Mapper<Item, Shared, unknown>): void {
  const { parentPort, workerData } = threads();
  // Two threads leave the engine no core to optimise on. Any sooner, this would slow the start of the thread.
  if (workerData.mayMoveThresholds) compileLess();
  parentPort?.once('message', ({ batches, shared, port, counters }: Job<Item, Shared>) => {
    for (let at = Atomics.add(counters, CLAIMED, 1); at < batches.length; at = Atomics.add(counters, CLAIMED, 1)) {
      for (let used = Atomics.load(counters, USED); at - used > MAX_BATCHES_AHEAD; used = Atomics.load(counters, USED))
        Atomics.wait(counters, USED, used);
      port.postMessage([at, batches[at]?.map((item) => map(item, shared))]);
      Atomics.add(counters, SENT, 1);
      Atomics.notify(counters, SENT);
    }
  });
}

/** Starts the worker of that entry file, for one mapping. It never keeps the process alive. */
export function startHelper(entry: string): Worker {
  // It prints nothing, and joining its streams to ours would take milliseconds.
  const bare = { execArgv: [], trackUnmanagedFds: false, stdout: true, stderr: true };
  const options = { ...bare, workerData: { mayMoveThresholds: MAY_MOVE_THRESHOLDS } };
  const worker = new (threads().Worker)(installedFile(`${entry}.js`), options);
  // Whatever it fails to do is done again by the caller, where the error can show.
  worker.on('error', () => undefined).unref();
  return worker;
}

function* mapAlone<Item, Shared, Result>(map: Mapper<Item, Shared, Result>, items: readonly Item[], shared: Shared) {
  for (const item of items) yield map(item, shared);
}

function* gather<Item, Shared, Result>(
  helper: Worker,
  map: Mapper<Item, Shared, Result>,
  { batches, shared, port, counters }: Job<Item, Shared>,
): Generator<Result> {
  const ready = new Map<number, Result[]>();
  const work = (at: number): unknown => ready.set(at, batches[at]?.map((item) => map(item, shared)) ?? []);
  let received = 0;
  /** Collects a batch from the other thread, or does one here, or else waits for the one that is wanted. */
  const advance = (wanted: number): void => {
    const message = threads().receiveMessageOnPort(port)?.message as [number, Result[]] | undefined;
    if (message) {
      received++;
      if (message[0] >= wanted) ready.set(...message);
      return;
    }
    const at = ready.size < MAX_BATCHES_AHEAD ? Atomics.add(counters, CLAIMED, 1) : batches.length;
    if (at < batches.length) work(at);
    else if (Atomics.wait(counters, SENT, received, PATIENCE_MS) === 'timed-out') work(wanted);
  };
  try {
    for (const at of batches.keys()) {
      while (!ready.has(at)) advance(at);
      yield* ready.get(at) as Result[];
      ready.delete(at);
      Atomics.add(counters, USED, 1);
      Atomics.notify(counters, USED);
    }
  } finally {
    void helper.terminate();
  }
}

/**
 * Gives the results in order. `help` is a helper, or the entry file of one to start if the list is long enough. It
 * begins at once, before the first result is asked for. With none, or one that dies, this thread does it all.
 */
export function mapOnTwoThreads<Item, Shared, Result>(
  help: Worker | string | undefined,
  map: Mapper<Item, Shared, Result>,
  items: readonly Item[],
  shared: Shared,
): Generator<Result> {
  const isWorthIt = items.length >= ITEMS_WORTH_A_THREAD;
  const helper = typeof help === 'string' ? isWorthIt && startHelper(help) : help;
  if (!helper) return mapAlone(map, items, shared);
  const { port1, port2 } = new (threads().MessageChannel)();
  const counters = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
  const batches = runsOf(items, Math.min(MAX_BATCH, Math.ceil(items.length / MIN_BATCHES)));
  const job = { batches, shared, counters };
  helper.postMessage({ ...job, port: port2 } satisfies Job<Item, Shared>, [port2]);
  return gather(helper, map, { ...job, port: port1 });
}
