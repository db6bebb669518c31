import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const REQUIREMENT = ['requirement', 'add', 'Merge files', '--accept', 'two give one'];

test('requirements may come before the skill, whether `new` or the user then makes it', () => {
  const user = newUser();
  expect(user.json('audit')).toMatchObject({ verified: 0, applicable: 0, exit: 1 });
  expect(fs.readdirSync(user.project)).toEqual([]);
  expect(user.json(...REQUIREMENT).id).toBe('R1');
  expect(user.json('audit')).toMatchObject({ verified: 0, applicable: 1, exit: 1 });
  user.json('new', 'merge');
  expect(user.json('audit', { cwd: 'merge' }).applicable).toBe(1);
  user.json('new', 'other');
  expect(user.json('audit', { cwd: 'other' }).applicable).toBe(0);

  user.write('~/by-hand/notes.txt', '');
  user.json(...REQUIREMENT, { cwd: '~/by-hand' });
  user.skill('~/by-hand/merge');
  expect(user.json('audit', { cwd: '~/by-hand/merge' }).applicable).toBe(1);
});

test('`new` takes the sources that were gathered before it', () => {
  const user = newUser();
  user.json('source', 'add', user.write('manual.md', 'Merge in order.'));
  expect(user.json('new', 'merge').workspace).toBe(user.path('sources-workspace'));
  expect(user.json('source', 'list', { cwd: 'merge' }).sources).toHaveLength(1);
});

test('the only skill in a folder is the one that is meant, and of several none is', () => {
  const user = newUser();
  user.skill('merge');
  user.json(...REQUIREMENT);
  expect(user.json('audit', { cwd: 'merge' }).applicable).toBe(1);
  for (const name of ['one', 'two']) user.skill(`~/several/${name}`);
  expect(user.json(...REQUIREMENT, { cwd: '~/several' }).error.message).toContain('several skills: one and two');
});

test('a name means the original, after copies of it were installed or published', () => {
  const user = newUser();
  const original = user.skill('merge', 'Merges files. Use when two must become one.');
  user.json('install', './merge', '--to', 'claude', '--to', 'codex', '--yes');
  expect(user.json('show', 'merge').name).toBe('merge');
  expect(user.json('edit', 'merge', '--pin').skills).toHaveLength(2);
  expect(user.json('score', 'merge').skillDetails.path).toBe(original);
  expect(user.json('score', { cwd: 'merge' }).skillDetails.path).toBe(original);

  const installed = user.skill('~/.claude/skills/split', 'Splits a file. Use when one must become two.');
  user.json('publish', 'split', '--to', 'codex', '--yes');
  fs.appendFileSync(installed, 'A later edit.\n');
  user.json('eval', 'split', '--init');
  expect([user.exists('~/.claude/skills/split/evals'), user.exists('~/.agents/skills/split/evals')]).toEqual([
    true,
    false,
  ]);
  expect(user.json('pack', 'split').digest).toBe(user.json('pack', installed, '--force').digest);
});

test('an import far past the limit is refused before it is parsed', () => {
  const user = newUser();
  const { error } = user.json('requirement', 'import', user.write('needs.md', '- Do a\n'.repeat(1_000_000)));
  expect(error.message).toContain('more than 200,000 lines');
});
