import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { WIRINGS } from '../../src/hosts/wirings.ts';
import { newUser } from '../support/user.js';

test('Cursor, Copilot, Windsurf and ZCode read the shared folder, each as deep as it goes and by its own settings', () => {
  const user = newUser();
  for (const folder of ['~/.agents/skills/flat', '~/.agents/skills/group/deep', '~/a/copilot', '~/b/zcode'])
    user.skill(folder);
  const off = user.skill('~/.zcode/skills/off');
  user.write('~/.copilot/settings.json', { skillDirectories: [user.path('~/a')] });
  user.write('~/.zcode/cli/config.json', { skills: { roots: ['~/b'] }, skill: { [off]: { enable: false } } });
  const { skills } = user.json('list');
  const listedBy = (id) =>
    skills.filter(({ hosts }) => hosts.some(({ host, state }) => host === id && state === 'listed'));
  const ids = ['cursor', 'copilot', 'windsurf', 'zcode'];
  expect(ids.map((id) => listedBy(id).map(({ name }) => name))).toEqual([
    ['deep', 'flat'],
    ['copilot', 'deep', 'flat'],
    ['flat'],
    ['flat', 'zcode'],
  ]);
});

test('on Windows, a packaged Claude Desktop and Devin have folders of their own, and ZCode needs a shell', () => {
  const user = newUser();
  const site = { context: { platform: 'win32', userHome: user.home, cwd: user.project, env: {} } };
  const fileOf = (host) => WIRINGS[host].server(site, { command: '', args: [], env: {}, tools: [] })[0].path;
  expect(path.dirname(fileOf('claude-desktop'))).toBe(user.path('~/AppData/Roaming/Claude'));
  const packaged = '~/AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude';
  const files = [`${packaged}/claude_desktop_config.json`, '~/AppData/Roaming/devin/mcp_config.json'];
  const made = files.map((file) => user.write(file, {}));
  expect(['claude-desktop', 'windsurf'].map(fileOf)).toEqual(made);

  const hook = { program: 'hook.cmd', args: ['zcode'], events: ['SessionStart'], matchers: {} };
  expect(WIRINGS.zcode.hooks(site, hook).at(-1).after.hooks).toMatchObject([
    { command: 'cmd', args: ['/d', '/c', 'call', 'hook.cmd', 'zcode'] },
  ]);
});

test('a saved plan for the rule writes the index that the rule points to', () => {
  const user = newUser();
  user.skill('~/.claude/skills/kiln', 'Fires pots. Use when clay is dry.');
  user.json('connect', 'claude', '--rules', '--save-plan', 'plan.json');
  user.json('apply', 'plan.json', '--dry-run');
  expect(user.exists('~/.skillwright/skills-index.md')).toBe(false);
  user.json('apply', 'plan.json', '--yes');
  expect(user.read('~/.skillwright/skills-index.md')).toContain('kiln');
});

test('disconnecting a project that has moved says that it is still wired, and how to end that', () => {
  const user = newUser();
  user.write('~/a/.git/HEAD', '');
  user.run('connect', 'claude', '--project', '--yes', { cwd: '~/a' });
  fs.renameSync(user.path('~/a'), user.path('~/b'));
  expect(user.json('disconnect', '--all', '--yes').warnings).toEqual([
    expect.stringMatching(/a is gone.*disconnect claude --project/),
  ]);
  expect(user.read('~/b/.mcp.json')).toContain('skillwright');
  user.run('disconnect', 'claude', '--project', '--yes', { cwd: '~/b' });
  expect(user.exists('~/b/.mcp.json') && user.read('~/b/.mcp.json').includes('skillwright')).toBe(false);
});
