// SQLite's own writes, which no preload reaches, meet a kill and a full disk inside the servers that stay running.
// Each meets two of either. STRESS_TRIALS=1000 tries them all.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { seededRandom, shuffled } from '../../../bench/support/data.mjs';
import { openDatabase } from '../../../src/store/sqlite.ts';
import { openDashboard } from '../../support/dashboard.js';
import { connectClient } from '../../support/mcp.js';
import { converse, using } from '../../support/transcripts.js';
import { newUser } from '../../support/user.js';
import { checkpoint, whileClosed } from './disk.js';
import { asIfUpgraded } from './life.js';

const TRIALS = 2 * Number(process.env.STRESS_TRIALS ?? 1);
const NEED_ROOM = ['pwrite64', 'fsync', 'fdatasync'];
const CALLS = [...NEED_ROOM, 'ftruncate', 'unlink', 'unlinkat'];
const IN = ['--workspace', 'notes-workspace'];
const mayTrace = spawnSync('strace', ['true']).status === 0;

/** After `prepare`, the first question to the server makes it write to the database. */
const SERVERS = [
  {
    name: 'the counts of use, under ui',
    database: '~/.skillwright/usage.db',
    right: /"uses":2,/,
    prepare(user) {
      user.skill('~/.claude/skills/tides');
      converse(user, 'claude', [using('tides')]);
      user.run('usage');
      // The first use now lives in the database alone.
      user.remove('~/.claude/projects');
      converse(user, 'claude', [using('tides')]);
    },
    async start(user) {
      const { call, stop, pid } = await openDashboard(user);
      return { pid, stop, ask: async () => JSON.stringify(await call('activity')) };
    },
  },
  {
    name: 'a corpus, under serve',
    database: 'notes-workspace/corpus/corpus.db',
    right: /Read the state again/,
    prepare(user) {
      user.run('corpus', 'build', user.write('retry.md', '# Retries\n\nRead the state again before a retry.\n'), ...IN);
      asIfUpgraded(user);
    },
    async start(user) {
      const { client, call } = await connectClient(user, IN);
      const ask = async () => (await call('query_corpus', { query: 'retry' })).text;
      return { pid: client.transport.pid, stop: () => client.close(), ask };
    },
  },
];

/** Lets go of the process, whose disk then has room again. */
function stopTracing(pid) {
  const tracerOf = () => Number(/TracerPid:\s*(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);
  const tracer = tracerOf();
  expect(tracer).toBeGreaterThan(0);
  process.kill(tracer, 'SIGKILL');
  return expect.poll(tracerOf, { timeout: 60_000 }).toBe(0);
}

function integrityOf(file) {
  const database = openDatabase(file);
  const { integrity_check: verdict } = database.prepare('PRAGMA integrity_check').get();
  database.close();
  return verdict;
}

/** Each call in the log, with its number among those of its name. */
function callsIn(log) {
  const names = fs.readFileSync(log, 'utf8').match(/(?<=^\d+ +)\w+(?=\()/gm);
  return names.map((name, place) => [name, names.slice(0, place + 1).filter((one) => one === name).length]);
}

describe.runIf(mayTrace)('nothing is lost or torn, and the next question is answered', { timeout: 3_600_000 }, () => {
  test.each(SERVERS)('$name', async ({ database, right, prepare, start }) => {
    const [user, scratch] = [newUser(), newUser().base];
    const [file, log] = [user.path(database), `${scratch}/calls`];
    prepare(user);
    const goBack = checkpoint(user, `${scratch}/before`);
    const startTraced = (...options) => {
      goBack();
      const paths = ['', '-journal', '-wal', '-shm'].flatMap((ending) => ['-P', file + ending]);
      user.launcher = ['strace', '-D', '-f', '-qqq', '-o', log, ...paths, `--trace=${CALLS}`, ...options];
      return start(user).finally(() => user.launcher.splice(0));
    };
    const expectWhole = async ({ ask, stop }, trial) => {
      expect.soft(await ask(), trial).toMatch(right);
      await stop();
      expect.soft(integrityOf(file), trial).toBe('ok');
    };

    await expectWhole(await startTraced(), 'no fault');
    const calls = shuffled(callsIn(log), seededRandom(14));
    for (const [call, when] of calls.slice(0, TRIALS)) {
      const { ask } = await startTraced(`--inject=${call}:signal=KILL:when=${when}`);
      await expect(ask(), `kill at ${call} ${when}`).rejects.toThrow();
      await expectWhole(await start(user), `kill at ${call} ${when}`);
    }
    for (const [call, when] of calls.filter(([name]) => NEED_ROOM.includes(name)).slice(0, TRIALS)) {
      const server = await startTraced(`--inject=${call}:error=ENOSPC:when=${when}+`);
      const trial = `full at ${call} ${when}`;
      expect.soft(await server.ask(), trial).toMatch(new RegExp(`full disk|has room|${right.source}`));
      await stopTracing(server.pid);
      await expectWhole(server, trial);
    }
    goBack();
    const server = await whileClosed(user, `${database}/..`, async () => {
      const started = await start(user);
      expect.soft(await started.ask()).toMatch(/closed to you/);
      return started;
    });
    await expectWhole(server, 'read-only');
  });
});
