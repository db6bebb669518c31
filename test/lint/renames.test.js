import { expect, test } from 'vitest';
import { converse } from '../support/transcripts.js';
import { newUser } from '../support/user.js';

const SAID = 'Fires pots. Use when clay is dry.';
const PROMPT = 'bake the stoneware mugs overnight';
const best = (user, prompt) => user.json('route', prompt).matches[0]?.name;

test.each([
  ['lint', '~/.claude/skills'],
  ['doctor', '--yes'],
])('feedback follows a skill that %s --fix renames, and follows it back', (...command) => {
  const user = newUser();
  user.skill('~/.claude/skills/kiln', SAID, { name: 'Old Oven' });
  user.run('feedback', PROMPT, '--right', 'Old Oven');
  expect(best(user, PROMPT)).toBe('Old Oven');

  user.run(...command, '--fix');
  expect(best(user, PROMPT)).toBe('kiln');
  expect(user.json('feedback', '--list').learned).toMatchObject([{ skill: 'kiln' }]);
  user.run('feedback', 'vitrify porcelain bowls', '--right', 'kiln');

  user.run('undo', '--yes');
  expect([PROMPT, 'vitrify porcelain bowls'].map((prompt) => best(user, prompt))).toEqual(['Old Oven', 'Old Oven']);
  expect(user.json('feedback', '--forget', 'Old Oven').erased).toHaveLength(2);
});

test('a skill that keeps the old name keeps its feedback, and has later feedback to itself', () => {
  const user = newUser();
  user.skill('~/.claude/skills/kiln', SAID);
  user.skill('studio/oven', SAID, { name: 'kiln' });
  user.run('feedback', PROMPT, '--right', 'kiln');
  user.run('lint', 'studio', '--fix');
  expect(best(user, PROMPT)).toBe('kiln');
  user.run('feedback', 'vitrify porcelain bowls', '--right', 'kiln');
  expect(user.json('feedback', '--list').learned[0].skill).toBe('kiln');
});

test('uses and a choice for slimming follow a renamed folder, and marks follow it back', () => {
  const user = newUser();
  user.skill('~/.claude/skills/Old_Oven', SAID, { name: 'kiln' });
  converse(user, 'claude', [{ prompt: PROMPT, steps: [{ skill: 'Old_Oven' }] }]);
  user.run('connect', 'claude', '--skill', 'kiln', '--no-bundled-skill', '--yes');
  user.run('doctor', '--fix', '--yes');
  expect(user.json('usage').skills).toMatchObject([{ name: 'kiln', uses: 1 }]);
  user.run('connect', 'claude', '--yes');
  expect(Object.keys(JSON.parse(user.read('~/.claude/settings.json')).skillOverrides)).toEqual(['kiln']);

  user.run('edit', 'kiln', '--disable');
  user.run('undo', '2', '--yes');
  expect(user.json('list').skills).toMatchObject([{ path: expect.stringContaining('Old_Oven'), enabled: false }]);
});

test('a lesson follows a skill whose name and folder both change', () => {
  const user = newUser();
  user.skill('Old_Oven', SAID);
  user.run('lesson', 'record', 'Dry the clay first', '--skill', './Old_Oven');
  user.run('lint', '--fix');
  expect(user.run('lesson', 'query', '--json').stdout).toContain(JSON.stringify(user.path('old-oven')));
});

test('a marked skill is renamed with its folder, and keeps its marks there and back', () => {
  const user = newUser();
  user.skill('~/.agents/skills/Old_Oven', SAID);
  user.run('edit', 'Old_Oven', '--pin', '--disable');
  const marked = () => user.json('list').skills.map(({ name, pinned, enabled }) => [name, pinned, enabled]);
  expect(user.json('lint', '~/.agents/skills', '--fix').findings).toEqual([]);
  expect(marked()).toEqual([['old-oven', true, false]]);
  user.run('undo', '--yes');
  expect(marked()).toEqual([['Old_Oven', true, false]]);
});

test('a copy that is given its own name takes no feedback from the skill that it was copied from', () => {
  const user = newUser();
  user.skill('~/.claude/skills/kiln', SAID);
  user.skill('~/.claude/skills/taxes', 'Files a tax return.', { name: 'kiln' });
  user.run('feedback', PROMPT, '--right', 'kiln');
  user.run('lint', '~/.claude/skills', '--fix');
  expect(user.json('route', PROMPT).matches.map(({ name }) => name)).toEqual(['kiln']);
  expect(user.json('feedback', '--forget', 'taxes').error.code).toBe('feedback_not_found');
});

test('copies that are renamed together keep their feedback', () => {
  const user = newUser();
  for (const root of ['~/.claude', '~/.agents']) user.skill(`${root}/skills/kiln`, SAID, { name: 'Old Oven' });
  user.run('feedback', PROMPT, '--right', 'Old Oven');
  user.run('doctor', '--fix', '--yes');
  expect(best(user, PROMPT)).toBe('kiln');
});

test("a later skill in a renamed one's folder neither takes its marks nor leaves it its own", () => {
  const user = newUser();
  const marks = () => user.json('list').skills.map(({ name, tags }) => [name, ...tags]);
  user.skill('~/.agents/skills/My_Skill', SAID, { name: 'kiln' });
  user.skill('~/.agents/skills/My_Other', SAID, { name: 'oven' });
  user.run('edit', 'oven', '--tag', 'clay');
  user.run('lint', '~/.agents/skills', '--fix');
  user.skill('~/.agents/skills/My_Other', SAID, { name: 'rent' });
  user.skill('~/.agents/skills/My_Skill', SAID, { name: 'taxes' });
  user.run('edit', 'taxes', '--tag', 'money');
  expect(marks()).toEqual([['kiln'], ['oven', 'clay'], ['rent'], ['taxes', 'money']]);
  user.remove('~/.agents/skills/My_Skill');
  expect(marks()).toEqual([['kiln'], ['oven', 'clay'], ['rent']]);
});
