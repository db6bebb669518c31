import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const KILN = '~/.claude/skills/kiln';
const PROMPT = 'vitrify porcelain bowls';
const warned = (user, ...words) => user.json('feedback', PROMPT, ...words).warnings.map(({ code }) => code);

test('says that a disabled skill will not be offered, and keeps the verdict for when it is enabled', () => {
  const user = newUser();
  user.skill(KILN);
  user.run('edit', 'kiln', '--disable');
  expect(user.run('feedback', PROMPT, '--right', 'kiln').stdout).toMatch(/kiln is disabled.*\n.*--enable/);
  expect(warned(user, '--wrong', 'kiln', '--dry-run')).toEqual([]);
  user.run('edit', 'kiln', '--enable');
  expect(user.json('route', PROMPT).matches).toMatchObject([{ name: 'kiln' }]);
  expect(warned(user, '--right', 'kiln')).toEqual([]);
});

test('names whatever else keeps the skill from every host, unless a namesake can be offered', () => {
  const user = newUser();
  user.skill('drafts/kiln');
  expect(warned(user, '--right', 'drafts/kiln')).toEqual(['not_installed']);
  user.skill(KILN, undefined, { extra: 'disable-model-invocation: true\n' });
  expect(warned(user, '--right', 'kiln')).toEqual(['explicit_only']);
  user.skill('.claude/skills/kiln');
  expect(warned(user, '--right', 'kiln')).toEqual([]);
  user.write('~/.claude/settings.json', { skillOverrides: { kiln: 'off' } });
  expect(warned(user, '--right', 'kiln')).toEqual(['switched_off']);
});
