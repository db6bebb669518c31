import { once, setMaxListeners } from 'node:events';
import type { Job } from 'bullmq';
import type { Bundle } from '../../files/bundle.js';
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
import { SkillwrightError } from '../../store/errors.js';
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

/** Carries out queued runs with this machine's own programs and keys until it is stopped. Returns how many. */
export async function serveQueue(
  context: Context,
  options: WorkerOptions,
  { signal, onReady }: WorkerWatch,
): Promise<number> {
  const { allow = [], concurrency = loadSettings(context).eval.concurrency } = options;
  const profiles = servedProfiles(context, options);
  requirePermission(context, allow, 'model', `serve runs with ${listOf(profiles.map(describeProfile))}`);
  for (const profile of profiles) requireRunner(context, profile);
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
    const output = await executeHere(context)(profile, await unpackRequest(job.data, fetchBundle), '', signal);
    if (signal.aborted && output.failure) {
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
    onReady(link.address);
    if (!signal.aborted) await once(signal, 'abort');
    await link.reach(Promise.all(workers.map((worker) => worker.close())));
    return runs;
  } finally {
    await link.close();
  }
}
