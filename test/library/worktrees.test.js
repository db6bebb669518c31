import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const THERE = { cwd: '../branch' };

function userWithWorktree(folder = 'tides') {
  const user = newUser();
  user.skill(`.claude/skills/${folder}`, 'Works out tide tables for a harbour.');
  const git = (line) => execFileSync('git', line.split(' '), { cwd: user.project, env: user.env, stdio: 'ignore' });
  for (const line of ['init', 'add .', '-c user.name=a -c user.email=a@b.c commit -m a', 'worktree add ../branch'])
    git(line);
  return user;
}

test("a project's marks and sources hold in its worktree, until a mark is set there", () => {
  const user = userWithWorktree();
  user.skill('~/shelf/knots');
  user.run('add', '~/shelf', '--scope', 'project');
  user.run('edit', 'tides', '--disable', '--tag', 'sea');
  expect(user.json('list', THERE).skills).toMatchObject([{ name: 'knots' }, { enabled: false, tags: ['sea'] }]);
  expect(user.json('route', 'tide tables for the harbour', THERE).fire).toBe(false);

  user.run('edit', 'tides', '--enable', THERE);
  const [here, there] = [{}, THERE].map((place) => user.json('list', place).skills[1]);
  expect([here.enabled, there.enabled, there.tags]).toEqual([false, undefined, ['sea']]);
});

test("a project's pause holds in its worktree, and not in a folder that only claims to be one", () => {
  const user = userWithWorktree();
  const prompt = { hook_event_name: 'UserPromptSubmit', prompt: 'Work out the tide tables for the harbour' };
  const offer = () => user.hook('claude', { ...prompt, cwd: user.path('../branch') }).stdout;
  expect(offer()).toContain('tides');
  user.run('config', 'set', 'hooks.pausedIn', user.project);
  expect(offer()).toBe('');
  expect(user.json('status', THERE).paused).toBe(true);
  user.write('../stranger/.git', user.read('../branch/.git'));
  expect(user.json('status', { cwd: '../stranger' }).paused).toBe(false);
});

test('forgetting a project forgets its worktrees, and forgetting a worktree only that', () => {
  const user = userWithWorktree();
  const teach = (word, place) => user.run('feedback', `chart the ${word} moorings`, '--right', 'tides', place);
  const left = () => user.json('feedback', '--list').learned.length;
  teach('eastern', {});
  teach('western', THERE);
  user.run('forget', '--project', '../branch', '--yes');
  expect(left()).toBe(1);
  teach('northern', THERE);
  user.run('forget', '--project', '.', '--yes');
  expect(left()).toBe(0);
});

test("a source's skill is one skill in all of a project's worktrees", () => {
  const user = userWithWorktree();
  for (const checkout of ['.', '../branch']) user.skill(`${checkout}/tools/knots`);
  user.run('add', 'tools', '--scope', 'project');
  const knots = (place) => user.json('list', place).skills.filter(({ name }) => name === 'knots');
  user.run('edit', 'knots', '--tag', 'rope', THERE);
  user.run('edit', 'knots', '--disable');
  expect(knots(THERE)).toMatchObject([{ enabled: false, tags: ['rope'] }]);
  user.run('remove', 'knots', '--yes', THERE);
  expect(knots({})).toEqual([]);
});

const fix = (user, place) => user.run('lint', '.claude/skills', '--fix', '--yes', place);
const states = (user) =>
  [{}, THERE].map((place) => {
    const [{ name, enabled = true }] = user.json('list', place).skills;
    return `${name} ${enabled ? 'on' : 'off'}`;
  });

test.each([
  ['the main checkout', [{}, THERE], ['pro-j off', 'Pro_J off']],
  ['the worktree', [THERE, {}], ['Pro_J off', 'pro-j off']],
])('marks hold in a worktree when a fix renames the skill first in %s', (_, [first, second], between) => {
  const user = userWithWorktree('sea/Pro_J');
  user.run('edit', 'Pro_J', '--disable');
  expect(states(user)).toEqual(['Pro_J off', 'Pro_J off']);
  fix(user, first);
  expect(states(user)).toEqual(between);
  fix(user, second);
  expect(states(user)).toEqual(['pro-j off', 'pro-j off']);
  user.run('undo', '--yes');
  expect(states(user)).toEqual(between);
});

test('a skill that was enabled in the worktree stays so when it is renamed', () => {
  const user = userWithWorktree('Pro_J');
  user.run('edit', 'Pro_J', '--disable');
  user.run('edit', 'Pro_J', '--enable', THERE);
  for (const place of [THERE, {}]) fix(user, place);
  expect(states(user)).toEqual(['pro-j off', 'pro-j on']);
});

test("a skill that takes a renamed one's folder does not inherit its marks in a worktree", () => {
  const user = userWithWorktree('Pro_J');
  user.run('edit', 'Pro_J', '--disable');
  fix(user, {});
  user.skill('.claude/skills/Pro_J');
  expect(states(user)).toEqual(['Pro_J on', 'Pro_J on']);
});
