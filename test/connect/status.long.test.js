import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const SETTINGS = '~/.claude/settings.json';
const problemsOf = (user) => user.json('status').hosts[0].problems.map(({ code }) => code);

/** Runs the command line that connect wrote, as the host would. */
function fire(
  user,
  input = JSON.stringify({ hook_event_name: 'UserPromptSubmit', prompt: 'Read the tide tables for the harbour' }),
  env = {},
) {
  const { command } = JSON.parse(user.read(SETTINGS)).hooks.UserPromptSubmit[0].hooks[0];
  return spawnSync('/bin/sh', ['-c', command], {
    input,
    encoding: 'utf8',
    cwd: user.project,
    env: { HOME: user.home, PATH: user.env.PATH, ...env },
  });
}

function connectedUser(home = '~/.skillwright') {
  const user = newUser({ SKILLWRIGHT_HOME: home });
  user.skill('~/.claude/skills/tide-tables', 'Reads tide tables for a harbour. Use when asked about tides.');
  user.run('connect', 'claude', '--yes');
  return user;
}

test('the hook runs from a home with spaces and quotes, and status sees it fire and fail', () => {
  const user = connectedUser(`~/it's "my" $home 技能`);
  expect(user.run('status').stdout).toContain('hook has not fired yet');
  expect(fire(user).stdout).toContain('Skillwright suggests');
  expect(user.run('status')).toMatchObject({ status: 0, stdout: expect.stringContaining('hook fired just now') });
  fire(user, 'not JSON');
  expect(problemsOf(user)).toEqual(['bad_hook_input']);
  fire(user);
  expect(problemsOf(user)).toEqual([]);
});

test('when Node moves, the hook takes the one on the PATH, and connect mends the launcher alone', () => {
  const user = connectedUser();
  for (const file of ['skillwright-hook', 'targets.json'].map((name) => `~/.skillwright/bin/${name}`)) {
    user.write(file, user.read(file).replace(process.execPath, '/gone/node'));
  }
  expect(fire(user).stdout).toContain('Skillwright suggests');
  expect(fire(user, undefined, { PATH: '/gone' })).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(problemsOf(user)).toEqual(['node_moved']);
  const { files } = user.json('connect', '--yes').change;
  expect(files.every(({ path }) => path.startsWith(user.path('~/.skillwright/bin')))).toBe(true);
  expect(problemsOf(user)).toEqual([]);
});

test('a problem that two hosts share is told once', () => {
  const user = connectedUser();
  user.json('connect', 'gemini', '--yes');
  const targets = '~/.skillwright/bin/targets.json';
  user.write(targets, user.read(targets).replace(process.execPath, '/gone/node'));
  expect(user.run('status').stdout.match(/.*Node has moved/g)).toEqual(['Claude Code and Gemini CLI: Node has moved']);
});

test('with Skillwright or its whole home gone, the hook blocks nothing', () => {
  const user = connectedUser();
  const launcher = '~/.skillwright/bin/skillwright-hook';
  user.write(launcher, user.read(launcher).replace('hook.cjs', 'gone.cjs'));
  expect(fire(user, undefined, { PATH: '/gone' })).toMatchObject({ status: 0, stdout: '' });
  user.remove('~/.skillwright');
  expect(fire(user)).toMatchObject({ status: 0, stdout: '' });
  user.run('disconnect', 'claude', '--yes');
  expect(user.read(SETTINGS) + user.read('~/.claude.json')).not.toContain('skillwright');
});

test('status names entries that have gone, hooks that are off, an unapproved hook and a pause', () => {
  const user = connectedUser();
  user.write(SETTINGS, { disableAllHooks: true });
  expect(user.json('status')).toMatchObject({ exit: 1, hosts: [{ wired: false }] });
  user.run('connect', 'claude', 'codex', '--yes');
  user.link('~/by-link', user.project);
  user.run('config', 'set', 'hooks.pausedIn', '~/by-link');
  const { hosts, paused } = user.json('status');
  expect(hosts.map(({ problems }) => problems[0].code)).toEqual(['hooks_off', 'hook_unapproved']);
  expect(paused).toBe(true);
});

test('status lists a registration whose folder has gone', () => {
  const user = newUser();
  user.skill('~/shelf/knots');
  user.run('add', '~/shelf');
  user.remove('~/shelf');
  expect(user.json('status')).toMatchObject({ exit: 1, unavailable: [{ name: 'shelf' }, { name: 'knots' }] });
});

test("status sees a project's switch of the user's hooks, and the strongest setting decides", () => {
  const user = newUser();
  user.write('.git/HEAD', '');
  user.json('connect', 'claude', '--yes');
  const codes = (cwd) => user.json('status', { cwd }).hosts[0].problems.map(({ code }) => code);
  user.write('.claude/settings.json', { disableAllHooks: true });
  expect([codes('.'), codes('~')]).toEqual([['hooks_off'], []]);
  user.write('.claude/settings.local.json', { disableAllHooks: false });
  expect(codes('.')).toEqual([]);
  user.write('.claude/settings.local.json', '{ broken');
  expect(codes('.')).toEqual(['hooks_off']);
});
