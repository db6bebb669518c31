import fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { author, finish, RECITE, runsOf, wordCases, words } from '../../evals/kit.js';
import { newUser } from '../../support/user.js';
import { hasSaid, SERVERS } from './servers.js';

/** Each call leaves a line in the home of whoever made it. */
const COMMAND = `echo x >> "$HOME/calls"; sleep "\${PAUSE:-0}"; ${RECITE}`;
const callsOf = (user) => (user.exists('~/calls') ? user.read('~/calls').length / 2 : 0);

/** A worker on a machine of its own, which has no skill and no case. */
async function startWorker(url, { command = COMMAND, env } = {}) {
  const machine = newUser(env);
  const child = machine.start('worker', '--json', '--queue', url, '--command', command, '--allow', 'model', {
    env: { TMPDIR: machine.base },
  });
  onTestFinished(() => child.kill('SIGKILL'));
  await hasSaid(child, /Ready/);
  return { ...machine, child };
}

const startEval = (user, url, ...args) => user.start(...user.evalArgs(COMMAND, '--json', '--queue', url, ...args));

describe.each(Object.keys(SERVERS))('on %s', (name) => {
  test('1,000 runs over three workers, one killed, are each counted exactly once', async () => {
    const { url } = await SERVERS[name]();
    const workers = await Promise.all([
      startWorker(url, { env: { PAUSE: '0.2' } }),
      startWorker(url),
      startWorker(url),
    ]);
    const user = author({ cases: wordCases(100), current: words(60) });
    const finished = finish(startEval(user, url, '--runs', '5'));
    await vi.waitUntil(() => callsOf(workers[0]) >= 10, 60_000);
    workers[0].child.kill('SIGKILL');

    const report = await finished;
    expect(report).toMatchObject({ helps: 'yes', runs: { planned: 1000, graded: 1000, errors: 0 } });
    expect(runsOf(report).filter(({ status }) => status === 'passed')).toHaveLength(300);
    expect(
      fs.readdirSync(report.files.folder, { recursive: true }).filter((file) => file.endsWith('receipt.json')),
    ).toHaveLength(1000);
    // Only the four runs that the killed worker held can have started twice.
    const calls = workers.map(callsOf);
    expect(calls.reduce((sum, some) => sum + some) - 1000).toSatisfy((extra) => extra >= 0 && extra <= 4);
    expect([Math.min(...calls) > 0, callsOf(user)]).toEqual([true, 0]);
  });

  test('an interrupted eval collects what the workers finished meanwhile, and a stopped worker hands its runs back', async () => {
    const { url } = await SERVERS[name]();
    const slow = await startWorker(url, { env: { PAUSE: '60' } });
    const user = author({ cases: wordCases(5) });
    const first = startEval(user, url);
    await vi.waitUntil(() => callsOf(slow) === 4, 60_000);
    first.kill('SIGINT');
    expect(await finish(first)).toMatchObject({ stopped: 'interrupted', runs: { missing: 10 } });
    slow.child.kill('SIGTERM');
    expect(await finish(slow.child)).toMatchObject({ exit: 0, runs: 0 });

    const quick = await startWorker(url);
    await vi.waitUntil(() => callsOf(quick) === 4, 60_000);
    expect((await finish(startEval(user, url))).runs.graded).toBe(10);
    expect(callsOf(quick)).toBe(10);
  });

  test('a queue that is lost, or is not there, is an error and never a local run', async () => {
    const { url, stop } = await SERVERS[name]();
    const worker = await startWorker(url, { env: { PAUSE: '2' } });
    const user = author();
    const finished = finish(startEval(user, url));
    await vi.waitUntil(() => callsOf(worker) > 0, 60_000);
    await stop();
    for (const report of [await finished, await finish(startEval(user, url))])
      expect(report).toMatchObject({ exit: 3, error: { code: 'queue_unreachable' } });
    expect([callsOf(user), worker.child.exitCode]).toEqual([0, null]);
  });
});

test('a worker runs only what it was started with', async () => {
  const { url } = await SERVERS.redis();
  const worker = await startWorker(url, { command: `${COMMAND}; true` });
  expect(await finish(startEval(author(), url))).toMatchObject({ exit: 3, error: { code: 'no_worker' } });
  expect(callsOf(worker)).toBe(0);
});
