// Maps a long list on this thread and a second one, without leaving synchronous code. Each takes the next batch when free.
import type { MessagePort } from 'node:worker_threads';
import { installedFile } from '../store/installation.js';

/** Items, what all of them share, and results must survive being copied to another thread. */
export type Mapper<Item, Shared, Result> = (item: Item, shared: Shared) => Result;

interface Job<Item, Shared> {
  items: readonly Item[];
  shared: Shared;
  port: MessagePort;
  /** How many batches have been claimed, sent by the second thread, and used by the caller. */
  counters: Int32Array;
}

const CLAIMED = 0;
const SENT = 1;
const USED = 2;
const BATCH = 24;
/** Bounds the memory that waits between the threads. */
const MAX_BATCHES_AHEAD = 32;
const ITEMS_WORTH_A_THREAD = 600;
const PATIENCE_MS = 10_000;

const batchOf = <Item>(items: readonly Item[], batch: number): Item[] =>
  items.slice(batch * BATCH, (batch + 1) * BATCH);

/** The whole of a worker's entry file: it helps with the same mapper as the caller's. */
export function helpMapping<Item, Shared>(map: Mapper<Item, Shared, unknown>): void {
  const { items, shared, port, counters } = process.getBuiltinModule('node:worker_threads').workerData as Job<
    Item,
    Shared
  >;
  for (
    let batch = Atomics.add(counters, CLAIMED, 1);
    batch * BATCH < items.length;
    batch = Atomics.add(counters, CLAIMED, 1)
  ) {
    for (let used = Atomics.load(counters, USED); batch - used > MAX_BATCHES_AHEAD; used = Atomics.load(counters, USED))
      Atomics.wait(counters, USED, used);
    port.postMessage([batch, batchOf(items, batch).map((item) => map(item, shared))]);
    Atomics.add(counters, SENT, 1);
    Atomics.notify(counters, SENT);
  }
}

/** Gives the results in order. `entry` names the worker's file; if that never starts or dies, this thread does it all. */
export function* mapOnTwoThreads<Item, Shared, Result>(
  entry: string,
  map: Mapper<Item, Shared, Result>,
  items: readonly Item[],
  shared: Shared,
): Generator<Result> {
  if (items.length < ITEMS_WORTH_A_THREAD) {
    for (const item of items) yield map(item, shared);
    return;
  }
  const { MessageChannel, receiveMessageOnPort, Worker } = process.getBuiltinModule('node:worker_threads');
  const { port1, port2 } = new MessageChannel();
  const counters = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
  const workerData: Job<Item, Shared> = { items, shared, port: port2, counters };
  const worker = new Worker(installedFile(`${entry}.js`), { workerData, transferList: [port2], execArgv: [] });
  worker.on('error', () => undefined).unref();

  const ready = new Map<number, Result[]>();
  const work = (batch: number): unknown =>
    ready.set(
      batch,
      batchOf(items, batch).map((item) => map(item, shared)),
    );
  let received = 0;
  /** Collects a batch from the other thread, or does one here, or else waits for the one that is wanted. */
  const advance = (wanted: number): void => {
    const message = receiveMessageOnPort(port1)?.message as [number, Result[]] | undefined;
    if (message) {
      received++;
      if (message[0] >= wanted) ready.set(...message);
      return;
    }
    const batch = ready.size < MAX_BATCHES_AHEAD ? Atomics.add(counters, CLAIMED, 1) : items.length;
    if (batch * BATCH < items.length) work(batch);
    else if (Atomics.wait(counters, SENT, received, PATIENCE_MS) === 'timed-out') work(wanted);
  };
  try {
    for (let batch = 0; batch * BATCH < items.length; batch++) {
      while (!ready.has(batch)) advance(batch);
      yield* ready.get(batch) as Result[];
      ready.delete(batch);
      Atomics.add(counters, USED, 1);
      Atomics.notify(counters, USED);
    }
  } finally {
    void worker.terminate();
  }
}
