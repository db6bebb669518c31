import { once, setMaxListeners } from 'node:events';
import type { Job } from 'bullmq';
import type { Bundle } from '../../files/bundle.js';
import { withRunFolder } from '../../model/folders.js';
import { executeHere } from '../../model/perform.js';
import {
  describeProfile,
  isChosen,
  judgeOf,
  type Profile,
  type ProfileChoice,
  requireRunner,
  resolveProfile,
} from '../../model/profile.js';
import { loadSettings, requirePermission } from '../../settings/load.js';
import type { Permission } from '../../settings/permissions.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError, systemCode } from '../../store/errors.js';
import { listOf } from '../../text/format.js';
import { FILES_QUEUE, openLink, queueNameOf } from './connection.js';
import { packOutput, unpackBundle, unpackRequest } from './wire.js';

export interface WorkerOptions extends ProfileChoice {
  queue: string;
  concurrency?: number;
  allow?: readonly Permission[];
}

export interface WorkerWatch {
  /** Ends the worker. Runs that are under way are killed and go back to the queue. */
  signal: AbortSignal;
  onReady: (address: string) => void;
}

/** A worker that has been silent this long is taken for dead, and its runs go to others. */
const TIMING = { lockDuration: 15_000, stalledInterval: 5000, maxStalledCount: 3 };
const BUNDLES_KEPT = 8;
/** The machine's own trouble, with which it would fail every run in the queue faster than the others make one. */
const DISK_REFUSALS = ['ENOSPC', 'EDQUOT', 'EFBIG', 'EROFS', 'EACCES', 'EIO'];

/** The profile that a worker is started with, and that profile's judge. */
export function servedProfiles(context: Context, choice: ProfileChoice): Profile[] {
  if (!isChosen(choice)) {
    throw new SkillwrightError({
      code: 'usage',
      message: 'A worker runs only what it is started with.',
      hint: 'Name a --profile or a --runner.',
    });
  }
  const profile = resolveProfile(context, choice);
  return [...new Map([profile, judgeOf(context, profile)].map((one) => [queueNameOf(one), one])).values()];
}

/** Carries out queued runs with this machine's programs and keys until it is stopped or its disk refuses, and counts them. */
export async function serveQueue(context: Context, options: WorkerOptions, watch: WorkerWatch): Promise<number> {
  const { allow = [], concurrency = loadSettings(context).eval.concurrency } = options;
  const profiles = servedProfiles(context, options);
  requirePermission(context, allow, 'model', `serve runs with ${listOf(profiles.map(describeProfile))}`);
  for (const profile of profiles) requireRunner(context, profile);
  // A machine that cannot give a run its folder says so before it takes one.
  await withRunFolder(async () => undefined);
  const refused = new AbortController();
  const signal = AbortSignal.any([watch.signal, refused.signal]);
  setMaxListeners(0, signal);

  let isReady = false;
  let runs = 0;
  const link = await openLink(context, options.queue, allow, () => isReady && !signal.aborted);
  const { Queue, Worker, WaitingError } = link.bullmq;
  const files = link.keep(new Queue(FILES_QUEUE, link.options));
  const bundles = new Map<string, Bundle>();
  const fetchBundle = async (digest: string): Promise<Bundle> => {
    const bundle = bundles.get(digest) ?? unpackBundle(digest, (await files.getJob(digest))?.data);
    if (bundles.size >= BUNDLES_KEPT) bundles.clear();
    bundles.set(digest, bundle);
    return bundle;
  };
  const serve = (profile: Profile) => async (job: Job, token?: string) => {
    const request = await unpackRequest(job.data, fetchBundle);
    const output = await executeHere(context)(profile, request, '', signal).catch((error) => {
      if (!DISK_REFUSALS.includes(systemCode(error) ?? '')) throw error;
      refused.abort(error);
    });
    if (!output || (signal.aborted && output.failure)) {
      await job.moveToWait(token);
      throw new WaitingError();
    }
    runs++;
    return packOutput(output);
  };

  try {
    await link.reach(files.waitUntilReady());
    const workers = profiles.map((profile) =>
      link.keep(new Worker(queueNameOf(profile), serve(profile), { ...link.options, ...TIMING, concurrency })),
    );
    await link.reach(Promise.all(workers.map((worker) => worker.waitUntilReady())));
    isReady = true;
    watch.onReady(link.address);
    if (!signal.aborted) await once(signal, 'abort');
    await link.reach(Promise.all(workers.map((worker) => worker.close())));
    refused.signal.throwIfAborted();
    return runs;
  } finally {
    await link.close();
  }
}
