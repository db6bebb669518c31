import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { appendEvents } from '../../src/ledger/append.ts';
import { checkLedger, readLedger } from '../../src/ledger/read.ts';
import { newUser, REPOSITORY } from '../support/user.js';

const clock = { now: () => Date.UTC(2027, 0, 2) };
const notes = (...values) => values.map((data) => ({ type: 'note', data }));
const dataOf = (folder) => readLedger(folder).map(({ data }) => data);

async function ledgerOf(...values) {
  const folder = newUser().path('workspace');
  await appendEvents(clock, folder, notes(...values));
  return { folder, file: path.join(folder, 'ledger.jsonl'), head: path.join(folder, 'ledger.head.json') };
}

test('events come back in order, filtered by type, without their secrets', async () => {
  const { folder, file } = await ledgerOf('一\u2028', { password: 'hunter2!' });
  const [added] = await appendEvents(clock, folder, () => [{ type: 'total.taken', data: readLedger(folder).length }]);
  expect(added).toMatchObject({ sequence: 3, at: '2027-01-02T00:00:00.000Z', data: 2 });
  expect(dataOf(folder)).toEqual(['一\u2028', { password: '[redacted]' }, 2]);
  expect(readLedger(folder, 'total.')).toEqual([added]);
  expect(fs.readFileSync(file, 'utf8')).not.toContain('hunter2');
});

test('events of any length come back whole from a long ledger, and an edit far into it is found', async () => {
  const texts = [600_000, ...Array(300).fill(1000), 300_000, 1].map((length) => '一 '.repeat(length >> 1));
  const { folder, file } = await ledgerOf(...texts);
  expect(dataOf(folder).join() === texts.join()).toBe(true);
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"sequence":250,', '"sequence":999,'));
  expect(checkLedger(folder)).toMatchObject({ head: { events: 249 }, problem: { kind: 'altered', sequence: 250 } });
});

test('a folder without a ledger has no events', () => {
  expect(checkLedger(newUser().path('nowhere'))).toEqual({ head: expect.objectContaining({ events: 0 }) });
});

test.each([
  ['an edited', ([a, b, c]) => [a, b.replace('two', 'ten'), c], 'altered', 2],
  ['a removed', ([a, , c]) => [a, c], 'altered', 2],
  ['a reordered', ([a, b, c]) => [b, a, c], 'altered', 1],
  ['a repeated', ([a, b, c]) => [a, b, c, c], 'altered', 4],
  ['a cut-off', ([a, b]) => [a, b], 'cut', 3],
  ['a half cut-off', ([a, b, c]) => [a, b, c.slice(0, 30)], 'cut', 3],
])('%s event is detected', async (_, tamper, kind, sequence) => {
  const { folder, file } = await ledgerOf('one', 'two', 'three');
  fs.writeFileSync(file, tamper(fs.readFileSync(file, 'utf8').split(/(?<=\n)/)).join(''));
  expect(checkLedger(folder).problem).toMatchObject({ kind, sequence });
  expect(() => readLedger(folder)).toThrow(expect.objectContaining({ code: 'ledger_damaged' }));
});

test('any changed byte is detected', async () => {
  const { folder, file } = await ledgerOf('one', 'two', 'three');
  const original = fs.readFileSync(file);
  fc.assert(
    fc.property(fc.nat(original.length - 1), fc.integer({ min: 1, max: 255 }), (place, mask) => {
      const bytes = Buffer.from(original);
      bytes[place] ^= mask;
      fs.writeFileSync(file, bytes);
      expect(checkLedger(folder).problem).toBeDefined();
    }),
  );
});

test('a sound chain from elsewhere, a lost file and a lost head are detected, and never written over', async () => {
  const other = await ledgerOf('uno', 'dos');
  for (const [damage, kind] of [
    [({ file }) => fs.copyFileSync(other.file, file), 'altered'],
    [({ file }) => fs.rmSync(file), 'cut'],
    [({ head }) => fs.rmSync(head), 'headless'],
  ]) {
    const ledger = await ledgerOf('one', 'two');
    damage(ledger);
    await expect(appendEvents(clock, ledger.folder, notes(3))).rejects.toMatchObject({ code: 'ledger_damaged' });
    expect(checkLedger(ledger.folder).problem.kind).toBe(kind);
  }
});

test('a crash at any point of an append loses no earlier event', async () => {
  const { folder, file, head } = await ledgerOf('one');
  const [before, headBefore] = [fs.statSync(file).size, fs.readFileSync(head)];
  await appendEvents(clock, folder, notes('two', 'three'));
  const whole = fs.readFileSync(file);
  const second = whole.indexOf('\n', before) + 1;
  for (const size of [before, before + 1, second - 1, second, second + 40, whole.length - 1, whole.length]) {
    fs.writeFileSync(file, whole.subarray(0, size));
    fs.writeFileSync(head, headBefore);
    const kept = ['one', 'two', 'three'].slice(0, 1 + (size >= second) + (size === whole.length));
    expect(dataOf(folder)).toEqual(kept);
    await appendEvents(clock, folder, notes('after'));
    expect(dataOf(folder)).toEqual([...kept, 'after']);
  }
});

test('a ledger from a later release is refused', async () => {
  const { folder, head } = await ledgerOf('one');
  fs.writeFileSync(head, '{"version": 2}');
  expect(() => readLedger(folder)).toThrow(expect.objectContaining({ code: 'newer_format' }));
});

test('parallel processes keep the chain whole', async () => {
  const user = newUser();
  user.link('node_modules', path.join(REPOSITORY, 'node_modules'));
  const contents = `import { appendEvents } from './src/ledger/append.ts';
    for (let turn = 0; turn < 15; turn++) await appendEvents(Date, 'shared', [{ type: process.argv[2], data: turn }]);`;
  const outfile = user.path('writer.mjs');
  const stdin = { contents, resolveDir: REPOSITORY };
  buildSync({ stdin, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' });
  const writers = ['a', 'b', 'c', 'd'];
  await Promise.all(
    writers.map((name) => promisify(execFile)(process.execPath, [outfile, name], { cwd: user.project })),
  );
  for (const name of writers) {
    expect(readLedger(user.path('shared'), name).map(({ data }) => data)).toEqual([...Array(15).keys()]);
  }
});
