// The queue's workers meet a kill and a full disk at each of their first writes, and a folder that they may not write to.
import { once } from 'node:events';
import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { author, finish, RECITE, runsOf, wordCases } from '../../evals/kit.js';
import { newUser } from '../../support/user.js';
import { hasSaid, SERVERS } from '../evals/servers.js';
import { PRELOAD, whileClosed } from './disk.js';

const COMMAND = `while [ -e "$HOME/hold" ]; do sleep 0.1; done; ${RECITE}`;
/** Those of the start and of the first run. */
const WRITES = [1, 2, 3, 4, 5, 6, 7, 8];

function newMachine(url) {
  const machine = newUser();
  machine.env.TMPDIR = machine.project;
  machine.startWorker = (options = {}) => {
    const args = ['--queue', url, '--command', COMMAND, '--allow', 'model', '--concurrency', '1'];
    const child = machine.start('worker', '--json', ...args, options);
    onTestFinished(() => child.kill('SIGKILL'));
    return child;
  };
  return machine;
}

test.skipIf(process.platform === 'win32')('whatever befalls a worker, its runs go to another', async () => {
  const { url } = await SERVERS.redis();
  const [sound, unlucky, user] = [newMachine(url), newMachine(url), author({ cases: wordCases(20) })];
  sound.write('~/hold', '');
  await hasSaid(sound.startWorker(), /Ready/);
  const finished = finish(user.start(...user.evalArgs(COMMAND, '--json', '--queue', url)));

  const under = (FAULT, FAULT_AT) => unlucky.startWorker({ env: { NODE_OPTIONS: PRELOAD, FAULT, FAULT_AT } });
  const refusal = (words) => ({ exit: 1, error: { code: 'file_error', message: expect.stringContaining(words) } });
  for (const write of WRITES) expect(await once(under('kill', write), 'exit')).toEqual([null, 'SIGKILL']);
  for (const write of WRITES) expect(await finish(under('full', write))).toMatchObject(refusal('full disk'));
  expect(await whileClosed(unlucky, '.', () => finish(unlucky.startWorker()))).toMatchObject(refusal('closed'));
  expect(fs.readdirSync(unlucky.project)).toEqual([]);

  sound.remove('~/hold');
  const report = await finished;
  expect(report.runs).toMatchObject({ planned: 40, graded: 40, errors: 0 });
  expect(runsOf(report).filter(({ status }) => status === 'passed')).toHaveLength(3);
});
