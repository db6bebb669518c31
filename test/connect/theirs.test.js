import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const SETTINGS = '~/.claude/settings.json';
const ALLOWED = { permissions: { allow: ['mcp__skillwright__find_skills'] } };
const dataIn = (user, file) => JSON.parse(user.read(file));

test.each([
  ['claude', SETTINGS, ALLOWED],
  ['gemini', '~/.gemini/settings.json', { tools: { allowed: ['mcp_skillwright_load_skill'] } }],
  ['opencode', '~/.config/opencode/opencode.json', { permission: { skillwright_find_skills: 'allow' } }],
  ['zcode', '~/.zcode/cli/config.json', { hooks: { enabled: true } }],
])('%s: disconnect leaves a permission or switch that the user had written', (host, file, theirs) => {
  const user = newUser();
  user.write(file, theirs);
  expect(user.json('disconnect', host, '--yes').change.status).toBe('unchanged');
  user.run('connect', host, '--yes');
  expect(user.json('connect', host, '--yes').change.status).toBe('unchanged');
  user.run('disconnect', host, '--yes');
  expect(dataIn(user, file)).toEqual(theirs);
});

test('permissions from a connection whose record was lost are still ours', () => {
  const user = newUser();
  user.run('connect', 'claude', '--yes');
  user.remove('~/.skillwright');
  user.run('connect', 'claude', '--yes');
  user.run('disconnect', 'claude', '--yes');
  expect(user.read(SETTINGS)).not.toContain('skillwright');
});
