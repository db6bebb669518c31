// Records of installs, where a fix renames a skill's folder.
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const SAID = 'Fires pots. Use when clay is dry.';
const SKILLS = '~/.claude/skills';
const install = (user, source, ...more) => user.json('install', source, '--despite-lint', '--yes', ...more);
const fix = (user) => user.run('lint', SKILLS, '--fix');
const origins = (user) => user.json('list').skills.map(({ name, origin }) => [name, origin?.source]);
const basisOf = (user, name) => user.json('verify', `${SKILLS}/${name}`).basis.kind;

function userWith(...folders) {
  const user = newUser({ PATH: '' });
  user.write('~/.claude/settings.json', {});
  for (const [number, folder] of folders.entries()) user.skill(folder, SAID, { body: `Way ${number}.` });
  return user;
}

test("a stranger's later install in a renamed skill's old folder leaves it no record", () => {
  const user = userWith(`${SKILLS}/My_Notes`, 'shop/My_Notes');
  fix(user);
  expect(install(user, 'shop').exit).toBe(0);
  expect(install(user, 'shop').change.status).toBe('unchanged');
  user.remove(`${SKILLS}/My_Notes`);
  expect.soft(origins(user)).toEqual([['my-notes', undefined]]);
  expect.soft(basisOf(user, 'my-notes')).toBe('none');
  expect(install(user, 'shop').exit).toBe(0);
});

test("an install's record does not go with the next skill that is renamed out of its old folder", () => {
  const user = userWith('shop/My_Notes');
  install(user, 'shop');
  fix(user);
  user.skill(`${SKILLS}/My_Notes`, SAID, { name: 'rent' });
  fix(user);
  expect.soft(origins(user)).toEqual([
    ['my-notes', user.path('shop')],
    ['rent', undefined],
  ]);
  expect([basisOf(user, 'my-notes'), basisOf(user, 'rent')]).toEqual(['install', 'none']);
});

test('a renamed install keeps its own record in the folder of one that was deleted', () => {
  const user = userWith('old/my-notes', 'shop/My_Notes');
  user.write('old/my-notes/more.md', 'More.');
  install(user, 'old');
  user.remove(`${SKILLS}/my-notes`);
  install(user, 'shop');
  fix(user);
  expect.soft(origins(user)).toEqual([['my-notes', user.path('shop')]]);
  expect(user.json('verify', `${SKILLS}/my-notes`).problems).toMatchObject([{ code: 'changed', path: 'SKILL.md' }]);
});

test('a publish over a renamed install gives it a new note, and undo gives back each earlier one', () => {
  const user = userWith('shop/My_Notes', 'mine/my-notes');
  const problems = (name) => user.json('verify', `${SKILLS}/${name}`).problems.map(({ code }) => code);
  install(user, 'shop');
  fix(user);
  expect(user.json('publish', 'mine/my-notes', '--to', 'claude', '--overwrite', '--yes').exit).toBe(0);
  expect(problems('my-notes')).toEqual([]);
  user.run('undo', '--yes');
  expect(problems('my-notes')).toEqual(['changed']);
  user.run('undo', '--yes');
  expect(problems('My_Notes')).toEqual([]);
  expect(install(user, 'shop').change.status).toBe('unchanged');
});

test('a renamed install is not installed again under its old name, and is updated under its new one', () => {
  const user = userWith('shop/My_Skill');
  const listed = () => user.json('list').skills.map(({ name, enabled, origin }) => [name, enabled, origin?.source]);
  install(user, 'shop');
  user.run('edit', 'My_Skill', '--disable');
  user.run('doctor', '--fix', '--yes');
  user.skill('shop/My_Skill', SAID, { body: 'Newer.' });
  const { problems, exit } = install(user, 'shop');
  expect.soft(exit).toBe(1);
  expect.soft(problems).toMatchObject([{ code: 'renamed_copy', message: expect.stringContaining('my-skill') }]);
  expect(listed()).toEqual([['my-skill', false, user.path('shop')]]);
  expect(basisOf(user, 'my-skill')).toBe('install');

  user.remove('shop/My_Skill');
  user.skill('shop/my-skill', SAID, { body: 'Newer.' });
  expect(install(user, 'shop').skills).toMatchObject([{ placements: [{ warnings: [] }] }]);
  expect(listed()).toEqual([['my-skill', false, user.path('shop')]]);
  expect(user.json('verify', `${SKILLS}/my-skill`).ok).toBe(true);

  user.run('undo', '--yes');
  user.run('undo', '--yes');
  user.remove('shop/my-skill');
  user.skill('shop/My_Skill', SAID, { body: 'Newer.' });
  expect(install(user, 'shop').exit).toBe(0);
  expect(listed()).toEqual([['My_Skill', false, user.path('shop')]]);
});

test('a renamed copy is found wherever the hosts see it, stops no other skill, and nothing once it is gone', () => {
  const user = userWith('shop/My_Skill', 'shop/glaze');
  const installed = (...more) => install(user, 'shop', '--all', ...more).skills.map(({ name }) => name);
  install(user, 'shop/My_Skill', '--to', '~/.agents/skills');
  user.run('lint', '~/.agents/skills', '--fix');
  expect(installed()).toEqual(['glaze']);
  expect(installed('--to', './elsewhere')).toHaveLength(2);
  user.remove('~/.agents/skills/my-skill');
  expect(installed()).toHaveLength(2);
});
