import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const THERE = { cwd: '../branch' };

function userWithWorktree() {
  const user = newUser();
  user.skill('.claude/skills/tides', 'Works out tide tables for a harbour.');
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
