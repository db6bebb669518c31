import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';
import { author, runTests } from './support.js';

test.each(['PROGRESS.md', 'SKILL.md', '.gitignore'])('a folder with its own %s is refused as a workspace', (name) => {
  const user = newUser();
  user.write(`notes/${name}`, 'mine');
  for (const command of [
    ['source', 'add', user.write('a.md', 'heron')],
    ['new', 'one'],
  ])
    expect(user.json(...command, '--workspace', 'notes').error.code).toBe('workspace_occupied');
  expect([user.read(`notes/${name}`), user.exists('notes/.skillwright-workspace'), user.exists('one')]).toEqual([
    'mine',
    false,
    false,
  ]);
});

test("in a folder of the user's, only what is private is hidden from git", () => {
  const user = newUser();
  user.write('my-workspace/.git/HEAD', '');
  user.json('corpus', 'build', user.write('a.md', 'heron'), '--workspace', 'my-workspace');
  const rules = user.read('my-workspace/.gitignore').split('\n');
  expect(rules).toEqual(expect.arrayContaining(['/corpus/corpus.db*', '/ledger.jsonl', '/evals/mined.json']));
  expect(rules).not.toContain('*');
});

test("a skill or a repository with the name of a skill's workspace is left as it is", () => {
  const user = newUser();
  user.write('shop-workspace/.git/HEAD', '');
  for (const name of ['mail-workspace', 'mail', 'shop']) expect(user.json('new', name, '--yes').exit).toBe(0);
  user.run('requirement', 'add', 'Sort the mail', '--accept', 'It is sorted', { cwd: 'mail' });
  expect(['mail', 'mail-workspace'].map((cwd) => user.json('audit', { cwd }).applicable)).toEqual([1, 0]);
  expect(user.json('list', '--root', '.').skills).toHaveLength(3);
  expect(fs.readdirSync(user.path('shop-workspace'))).toEqual(['.git']);
});

test('a skill that is copied or renamed with its workspace is the one that is audited', () => {
  const user = author('- R1: Merge the files. Acceptance: 1 file is left');
  runTests(user, [['merges', ['R1']]]);
  for (const end of ['', '-workspace']) fs.cpSync(user.path(`pdf${end}`), user.path(`copy${end}`), { recursive: true });
  user.write('copy/more.md', 'New.');
  expect(user.json('audit', { cwd: 'copy' })).toMatchObject({ skill: user.path('copy'), stale: ['R1'] });
  for (const end of ['', '-workspace']) fs.renameSync(user.path(`pdf${end}`), user.path(`merge${end}`));
  expect(user.json('audit', { cwd: 'merge' })).toMatchObject({ skill: user.path('merge'), verified: 1, exit: 0 });
});
