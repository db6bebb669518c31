// The limits that show in what is stored, and not in a command's answer alone.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { fingerprintOf } from '../../../src/changes/content.ts';
import { fitCases } from '../../../src/evals/report/fit.ts';
import { START, sealOf } from '../../../src/ledger/chain.ts';
import { writeHead } from '../../../src/ledger/files.ts';
import { readState, updateState } from '../../../src/store/state.ts';
import { author, matching, RECITE } from '../../evals/kit.js';
import { plantBackups } from '../../evolve/kit.js';
import { openDashboard } from '../../support/dashboard.js';
import { newUser } from '../../support/user.js';

const [MB, GB] = [2 ** 20, 2 ** 30];
const LEDGER = '~/.skillwright/ledger.jsonl';

function withProposal() {
  const user = newUser();
  plantBackups(user);
  user.run('mine');
  const [{ id }] = user.json('proposal', 'list').proposals;
  return { user, reject: (reason) => user.json('proposal', 'reject', id, '--reason', reason) };
}

test('a full ledger refuses the event, and the decision can be made once there is room', () => {
  const { user, reject } = withProposal();
  // Adding reads only a ledger's end, so the rest may be a hole.
  const endAt = (bytes) => {
    const seal = sealOf(START.hash);
    fs.truncateSync(user.write(LEDGER, ''), bytes - seal.length);
    fs.appendFileSync(user.path(LEDGER), seal);
    writeHead(user.path('~/.skillwright'), { ...START, events: 1, bytes });
  };
  endAt(GB - 1);
  expect(reject('no').error).toMatchObject({ code: 'ledger_full' });
  expect(fs.statSync(user.path(LEDGER)).size).toBe(GB - 1);
  endAt(GB - 1024);
  expect(reject('no').exit).toBe(0);
});

test('a state that could not be read again does not take the place of the old one', async () => {
  const context = { home: newUser().path('~/.skillwright') };
  const file = { name: 'words.json', version: 1, schema: z.object({ text: z.string().default('') }) };
  const store = (text) => updateState(context, file, (state) => Object.assign(state, { text }));
  await store('otter');
  await expect(store('a'.repeat(256 * MB))).rejects.toMatchObject({ code: 'file_too_large' });
  expect(readState(context, file)).toEqual({ text: 'otter' });
});

test.each([0, 1])('a note and a reason are cut only past their limits: %i over', (over) => {
  const { user, reject } = withProposal();
  const kept = (limit) => `"${over ? `${'a'.repeat(limit - 1)}…` : 'a'.repeat(limit)}"`;
  reject('a'.repeat(2000 + over));
  expect(user.read(LEDGER)).toContain(kept(2000));
  user.run('requirement', 'add', 'Lists', '--workspace', 'work');
  user.run('progress', 'record', 'a'.repeat(1000 + over), '--workspace', 'work');
  expect(user.read('work/ledger.jsonl')).toContain(kept(1000));
});

test("the dashboard names an eval's report that is too large", async () => {
  const user = author();
  const { files } = user.judge();
  fs.truncateSync(files.json, 256 * MB + 1);
  const { call } = await openDashboard(user, '--workspace', 'notes-workspace');
  expect((await call('evals')).diagnostics).toMatchObject([{ code: 'file_too_large' }]);
});

test("an eval's report gives up the ends of its texts for room, and then its checks", () => {
  const fitted = (runs, checks, text) => {
    const run = { answer: text, score: 0.5, checks: Array(checks).fill({ text, passed: true, evidence: text }) };
    const { cases, shortened } = fitCases([{ prompt: text, runs: Array(runs).fill(run) }]);
    const { answer, score, checks: kept } = cases[0].runs.at(-1);
    return [shortened, cases[0].runs.length, score, answer.length, kept.length];
  };
  expect(fitted(5000, 1, 'a'.repeat(4000))).toEqual([undefined, 5000, 0.5, 4000, 1]);
  expect(fitted(6000, 1, 'a'.repeat(4000))).toEqual([true, 6000, 0.5, 200, 1]);
  expect(fitted(2000, 100, 'a'.repeat(200))).toEqual([true, 2000, 0.5, 40, 0]);
});

test.runIf(process.env.STRESS_HEAVY)(
  'an eval whose runs hold more than 256 MB has a report that can be read',
  async () => {
    const assertions = Array.from({ length: 2000 }, (_, n) =>
      matching('word1', { text: `Has ${n} ${'a '.repeat(300)}` }),
    );
    const user = author({ cases: [{ id: 1, prompt: 'Task', assertions }] });
    const { runs, shortened, files } = user.evaluate(RECITE, '--runs', '100');
    expect([runs.graded, shortened]).toEqual([200, true]);
    expect(JSON.parse(user.read(files.benchmark)).runs[0].result).toMatchObject({ passed: 2000, total: 2000 });
    const { call } = await openDashboard(user, '--workspace', 'notes-workspace');
    expect(await call('evals')).toMatchObject({ evals: [{ skill: 'notes' }], diagnostics: [] });
  },
);

test.runIf(process.env.STRESS_HEAVY)('a file that is too large for one read has a fingerprint', () => {
  const file = newUser().write('data.bin', '');
  fs.truncateSync(file, 2 * GB);
  const [hash, zeros] = [createHash('sha256'), Buffer.alloc(MB)];
  for (let bytes = 0; bytes < 2 * GB; bytes += MB) hash.update(zeros);
  expect(fingerprintOf(file)).toBe(hash.digest('hex'));
});
