import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

test('a workspace in our home follows a skill that is renamed or moved, and no copy or stranger', () => {
  const user = newUser();
  const [first, renamed, moved] = ['~/.claude/skills/tides', '~/.claude/skills/tide-tables', 'skills/tide-tables'];
  const require = (cwd, text) => user.run('requirement', 'add', text, '--accept', 'It does', { cwd });
  const countIn = (cwd) => user.json('audit', { cwd }).applicable;
  const copy = (from, to) => fs.cpSync(user.path(from), user.path(to), { recursive: true });
  user.skill(first, 'Reads tide tables.');
  require(first, 'Read a table');

  copy(first, '~/.codex/skills/tides');
  expect(countIn('~/.codex/skills/tides')).toBe(0);
  user.remove('~/.codex/skills/tides');

  fs.renameSync(user.path(first), user.path(renamed));
  user.skill(renamed, 'Reads the tide tables of any harbour.');
  user.skill('.claude/skills/tides', 'Launders clothes.');
  expect([renamed, '.claude/skills/tides'].map(countIn)).toEqual([1, 0]);
  require(renamed, 'Find slack water');

  user.skill(first, 'Draws waves.');
  require(first, 'Draw a wave');
  expect([renamed, first].map(countIn)).toEqual([2, 1]);

  // As between two disks.
  copy(renamed, moved);
  user.remove(renamed);
  expect(countIn(moved)).toBe(2);
});

test('a skill that is renamed without the workspace beside it is told so, from either side', () => {
  const user = newUser();
  user.skill('tides');
  user.run('requirement', 'add', 'Read a table', '--accept', 'It does', { cwd: 'tides' });
  fs.renameSync(user.path('tides'), user.path('waves'));
  expect(user.run('audit', { cwd: 'waves' }).stdout).toMatch(/tides-workspace has lost its skill.*waves-workspace/s);
  expect(user.run('audit').stdout).toContain('There is no skill in');
  fs.renameSync(user.path('tides-workspace'), user.path('waves-workspace'));
  expect(user.json('audit', { cwd: 'waves' }).applicable).toBe(1);
});
