// BullMQ on Redis or PostgreSQL. It is an optional install, so it is loaded only here.
import { setTimeout as sleep } from 'node:timers/promises';
import type * as BullMQ from 'bullmq';
import { digestProfile, type Profile } from '../../model/profile.js';
import { requirePermission } from '../../settings/load.js';
import type { Permission } from '../../settings/permissions.js';
import type { Context } from '../../store/context.js';
import { messageOf, SkillwrightError } from '../../store/errors.js';

interface Closable {
  on: (event: 'error', listener: (error: Error) => void) => unknown;
  close: (force?: boolean) => Promise<void>;
}

export interface Link {
  bullmq: typeof BullMQ;
  /** For every queue, listener and worker. */
  options: { connection: BullMQ.ConnectionOptions };
  /** The address without its credentials. */
  address: string;
  /** Takes care of a connection's errors and of closing it. */
  keep: <Part extends Closable>(part: Part) => Part;
  /** Waits for an answer from the server. None, or none soon, is `queue_unreachable`. */
  reach: <Result>(answer: Promise<Result>) => Promise<Result>;
  close: () => Promise<void>;
}

const DRIVERS: Record<string, 'ioredis' | 'pg'> = {
  'redis:': 'ioredis',
  'rediss:': 'ioredis',
  'postgres:': 'pg',
  'postgresql:': 'pg',
};
const ANSWER_MS = 20_000;
const CLOSE_MS = 2000;

/** Skills and inputs wait here under their digests. No worker takes them as jobs. */
export const FILES_QUEUE = 'skillwright-files';

/** Each profile has a queue of its own, so a worker never even sees a run that it was not started for. */
export const queueNameOf = (profile: Profile): string => `skillwright-${digestProfile(profile).slice(0, 16)}`;

async function loadPackages(driver: 'ioredis' | 'pg'): Promise<typeof BullMQ> {
  try {
    await (driver === 'pg' ? import('pg' as string) : import('ioredis'));
    return await import('bullmq');
  } catch (cause) {
    throw new SkillwrightError({
      code: 'queue_not_installed',
      kind: 'blocked',
      message: `A queue needs the optional packages bullmq and ${driver}.`,
      hint: `Run \`npm install bullmq ${driver}\` where Skillwright is installed, with -g if it is global.`,
      cause,
    });
  }
}

/** Whichever comes first: the answer, or `late` after so long. */
async function within<Result>(ms: number, answer: Promise<Result>, late: () => Result): Promise<Result> {
  const timer = new AbortController();
  try {
    return await Promise.race([answer, sleep(ms, undefined, timer).then(late)]);
  } finally {
    timer.abort();
  }
}

/** With `reconnects`, a lost connection is tried again for ever; otherwise it is an error at once. */
export async function openLink(
  context: Context,
  typed: string,
  allow: readonly Permission[],
  reconnects: () => boolean,
): Promise<Link> {
  const url = URL.parse(typed);
  const driver = url && DRIVERS[url.protocol];
  if (!url || !driver) {
    throw new SkillwrightError({
      code: 'invalid_queue',
      message: 'The queue is not a Redis or PostgreSQL address.',
      hint: 'Use redis://HOST:PORT or postgres://USER@HOST:PORT/DATABASE.',
    });
  }
  const address = `${url.protocol}//${url.host}${url.pathname}`;
  if (!/^(?:localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname))
    requirePermission(context, allow, 'network', `reach the queue at ${address}`);

  const bullmq = await loadPackages(driver);
  bullmq.setDefaultBackendFactory(driver === 'pg' ? bullmq.createPostgresBackend : undefined);
  const connection =
    driver === 'pg'
      ? { connectionString: typed, migrate: true, max: 4, connectionTimeoutMillis: ANSWER_MS }
      : { url: typed, retryStrategy: () => (reconnects() ? 1000 : null) };
  const parts: Closable[] = [];
  let lastError: unknown;
  const tooLate = (): never => {
    throw new Error(`no answer within ${ANSWER_MS / 1000} s`);
  };
  return {
    bullmq,
    address,
    options: { connection },
    keep(part) {
      part.on('error', (error) => {
        lastError ??= error;
      });
      parts.push(part);
      return part;
    },
    reach: (answer) =>
      within(ANSWER_MS, answer, tooLate).catch((cause) => {
        throw new SkillwrightError({
          code: 'queue_unreachable',
          kind: 'blocked',
          message: `The queue at ${address} cannot be reached: ${messageOf(lastError ?? cause) || 'the connection was refused'}.`,
          hint: 'Check the address and the server, then run the same command. Nothing is run here in its place.',
          cause,
        });
      }),
    async close() {
      await within(CLOSE_MS, Promise.allSettled(parts.map((part) => part.close(true))), () => []);
    },
  };
}
