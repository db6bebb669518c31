import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const TASK = 'plan my sourdough bread baking schedule';

function baker() {
  const user = newUser();
  user.skill('~/.claude/skills/sourdough', 'Plans a sourdough bread baking schedule. Use when baking bread.');
  user.skill('~/.claude/skills/fapiao', '整理发票并生成报销单。');
  return user;
}

test('doctor says when feedback holds a skill back, and advises only whole words', () => {
  const user = baker();
  user.run('feedback', TASK, '--wrong', 'sourdough');
  const { routing } = user.json('doctor', 'sourdough', TASK);
  expect(routing).toMatchObject({ offered: false, reason: expect.stringContaining('your feedback') });
  expect(user.json('doctor', 'sourdough', 'tune the 慢查询 index').routing.remedy).toContain(
    '"tune", "慢查询" or "index"',
  );
});

test('doctor tells of a pause, and of hidden skills that no hook offers', () => {
  const user = baker();
  user.run('connect', 'claude', '--slim', '--yes');
  expect(user.json('doctor')).toMatchObject({ exit: 0, invisible: 0 });
  user.run('config', 'set', 'hooks.paused', 'true');
  expect(user.run('doctor').stdout).toContain('The hooks are paused');
  user.write('~/.claude/settings.json', { ...JSON.parse(user.read('~/.claude/settings.json')), disableAllHooks: true });
  expect(user.json('doctor')).toMatchObject({ exit: 1, invisible: 2 });
  expect(user.run('doctor').stdout).toContain('see: skillwright status');
});

test("the user's own switch of a hidden skill is no fault, and hides none", () => {
  const user = baker();
  user.run('connect', 'claude', '--slim', '--yes');
  const { hooks, ...settings } = JSON.parse(user.read('~/.claude/settings.json'));
  settings.skillOverrides.sourdough = 'off';
  const codes = () => user.json('status').hosts.flatMap(({ problems }) => problems.map(({ code }) => code));
  user.write('~/.claude/settings.json', { ...settings, hooks });
  expect(codes()).toEqual([]);
  user.write('~/.claude/settings.json', settings);
  expect(codes()).toEqual(['not_wired']);
  user.write('~/.claude/settings.json', { ...settings, hooks, deniedMcpServers: [{ serverName: 'skillwright' }] });
  expect(user.run('connect', 'claude', '--yes').stdout).toContain('Our MCP server is switched off');
});

test('a hook that fired before a connection was made says nothing of that connection', () => {
  const user = baker();
  const fired = () => user.json('status').hosts.find(({ host }) => host === 'claude').lastFired;
  user.run('connect', 'claude', '--yes');
  user.hook('claude', { hook_event_name: 'UserPromptSubmit', prompt: TASK });
  expect(fired()).toBeDefined();
  user.run('disconnect', 'claude', '--yes');
  user.run('connect', 'claude', '--yes');
  expect(fired()).toBeUndefined();
});
