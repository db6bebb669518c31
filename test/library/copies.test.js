import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

test('a name means all of its identical copies to edit, and any namesake to feedback', () => {
  const user = newUser();
  for (const root of ['~/.claude', '~/.agents']) user.skill(`${root}/skills/bees`, 'Inspects a beehive for mites.');
  const disabled = () => user.json('list').skills.filter(({ enabled }) => enabled === false).length;
  expect(user.json('feedback', 'count the varroa', '--right', 'bees').learned).toMatchObject([{ skill: 'bees' }]);
  user.run('edit', 'bees', '--disable');
  expect(disabled()).toBe(2);
  user.run('edit', '~/.agents/skills/bees', '--enable');
  expect(disabled()).toBe(1);
  user.run('edit', 'bees', '--enable');
  expect(disabled()).toBe(0);
  user.skill('~/.agents/skills/bees', 'Sells honey.');
  expect(user.json('edit', 'bees', '--disable').error.code).toBe('ambiguous_skill');
});

function userWithInstall() {
  const user = newUser();
  user.write('~/.claude/settings.json', {});
  user.write('~/.codex/config.toml', '');
  user.skill('~/from/inv', 'Checks supplier invoices. Use when an invoice comes in.');
  user.write('~/from/inv/config.json', { rate: 20 });
  user.run('install', user.path('~/from/inv'), '--yes');
  expect(user.json('list').skills).toHaveLength(2);
  return user;
}

test("an installed skill answers to its name beside the user's own files and settings", () => {
  const user = userWithInstall();
  user.write('~/.claude/skills/inv/.env', 'K=1\n');
  expect(user.json('score', 'inv').error).toBeUndefined();
  expect(user.json('doctor', 'inv').hosts.map(({ verdict }) => verdict)).not.toContain('absent');
  user.write('~/.claude/skills/inv/config.json', { rate: 5 });
  user.write('~/.claude/skills/inv/data/seen.csv', 'a,b\n');
  expect(user.json('show', 'inv').exit).toBe(0);
  expect(user.json('doctor', 'inv').error).toBeUndefined();
  expect(user.json('edit', 'inv', '--disable').skills).toHaveLength(2);
  expect(user.json('show', 'inv').error.code).toBe('skill_disabled');
});

test('installed copies that differ are neither packed nor trusted as one', () => {
  const user = userWithInstall();
  user.write('~/.claude/skills/inv/scripts/run.sh', 'echo mine\n');
  for (const args of [
    ['pack', 'inv'],
    ['edit', 'inv', '--accept'],
  ])
    expect(user.json(...args).error.code).toBe('ambiguous_skill');
  user.skill('~/.claude/skills/inv', 'Counts the stock in a warehouse.');
  expect(user.json('show', 'inv').error.code).toBe('ambiguous_skill');
});
