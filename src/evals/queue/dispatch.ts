// Sends an eval's runs to workers. Grading stays here, so the expected answers of a run never travel with it.
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job, Queue } from 'bullmq';
import type { Bundle } from '../../files/bundle.js';
import { describeProfile, type Profile } from '../../model/profile.js';
import { type Execute, failedRun, type RunOutput } from '../../model/run.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import type { EvalOptions } from '../plan.js';
import { FILES_QUEUE, type Link, openLink, queueNameOf } from './connection.js';
import { bundlesOf, packFiles, packRequest, unpackOutput } from './wire.js';

interface Lane {
  profile: Profile;
  queue: Queue;
  /** Emits a job's key when the job ends. */
  news: EventEmitter;
}

const WORKER_WAIT_MS = 30_000;
const CHECK_EVERY_MS = 1000;
/** A result is also looked up this often, in case its event was missed. */
const LOOK_EVERY_MS = 5000;
/** How long files, and results that nobody came back for, stay on the server. */
const KEEP_SECONDS = 7 * 86_400;
const STOPPED = { code: 'stopped', message: 'The eval was stopped.' };

/** Never ends well: it throws when the server is lost, or when no worker has served the profile for a while. */
async function watchOver(link: Link, { profile, queue }: Lane, signal: AbortSignal): Promise<never> {
  for (let servedAt = performance.now(); performance.now() - servedAt < WORKER_WAIT_MS; ) {
    if ((await link.reach(queue.getWorkersCount())) > 0) servedAt = performance.now();
    await sleep(CHECK_EVERY_MS, undefined, { signal });
  }
  throw new SkillwrightError({
    code: 'no_worker',
    kind: 'blocked',
    message: `No worker on ${link.address} has served ${describeProfile(profile)} for ${WORKER_WAIT_MS / 1000} s.`,
    hint: 'Start `skillwright worker` with the same queue and the same profile or runner options, then run this again.',
  });
}

function outputOf(job: Job | undefined): RunOutput {
  const message = job
    ? job.failedReason || "The worker's result cannot be read."
    : 'The run was removed from the queue.';
  return unpackOutput(job?.returnvalue) ?? failedRun({ code: 'worker_failed', message });
}

/** Waits for a job's result and takes the job off the queue. Once `ended`, it takes only a result that is there. */
async function collect(link: Link, { queue, news }: Lane, key: string, ended: AbortSignal): Promise<RunOutput> {
  for (;;) {
    const nudge = new AbortController();
    const wake = (): void => nudge.abort();
    news.on(key, wake);
    try {
      const isLastLook = ended.aborted;
      const job = await link.reach(queue.getJob(key));
      const isOver = !job || Boolean(job.finishedOn);
      if (isOver || isLastLook) {
        // A job that a worker holds cannot be removed. It finishes, and its result waits.
        await link.reach(queue.remove(key));
        return isOver ? outputOf(job) : failedRun(STOPPED);
      }
      await sleep(LOOK_EVERY_MS, undefined, { signal: AbortSignal.any([ended, nudge.signal]) }).catch(() => undefined);
    } finally {
      news.off(key, wake);
    }
  }
}

function executeOn(link: Link, files: Queue, lanes: ReadonlyMap<string, Lane>, lost: AbortSignal): Execute {
  const sent = new Map<string, Promise<unknown>>();
  const send = ({ digest, files: content }: Bundle): Promise<unknown> => {
    if (!sent.has(digest)) sent.set(digest, files.add('files', packFiles(content), { jobId: digest }));
    return link.reach(sent.get(digest) as Promise<unknown>);
  };
  return async (profile, request, key, signal) => {
    const lane = lanes.get(queueNameOf(profile)) as Lane;
    await Promise.all(bundlesOf(request).map(send));
    // A job is known by its key, so a resumed eval finds the run that is under way or done, and adds no second one.
    const options = { jobId: key, removeOnComplete: { age: KEEP_SECONDS }, removeOnFail: { age: KEEP_SECONDS } };
    await link.reach(lane.queue.add('run', packRequest(request), options));
    const output = await collect(link, lane, key, AbortSignal.any(signal ? [lost, signal] : [lost]));
    if (output.failure) lost.throwIfAborted();
    return output;
  };
}

async function openLane(link: Link, profile: Profile): Promise<Lane> {
  const { Queue, QueueEvents } = link.bullmq;
  const news = new EventEmitter();
  const events = link.keep(new QueueEvents(queueNameOf(profile), link.options));
  for (const ending of ['completed', 'failed'] as const)
    events.on(ending, ({ jobId }: { jobId: string }) => news.emit(jobId));
  await link.reach(events.waitUntilReady());
  return { profile, news, queue: link.keep(new Queue(queueNameOf(profile), link.options)) };
}

/** Gives `work` a way to run these profiles on workers, once the queue has answered. */
export async function withQueue<Result>(
  context: Context,
  { queue: url = '', allow = [] }: EvalOptions,
  profiles: readonly Profile[],
  work: (execute: Execute) => Promise<Result>,
): Promise<Result> {
  const link = await openLink(context, url, allow, () => false);
  const lost = new AbortController();
  try {
    const files = link.keep(new link.bullmq.Queue(FILES_QUEUE, link.options));
    await link.reach(files.clean(KEEP_SECONDS * 1000, 0, 'wait'));
    const lanes = new Map<string, Lane>();
    for (const [name, profile] of new Map(profiles.map((one) => [queueNameOf(one), one]))) {
      const lane = await openLane(link, profile);
      lanes.set(name, lane);
      watchOver(link, lane, lost.signal).catch((error) => lost.abort(error));
    }
    return await work(executeOn(link, files, lanes, lost.signal));
  } finally {
    lost.abort();
    await link.close();
  }
}
