import { expect, test } from 'vitest';
import { readProposals, wasRejected } from '../../src/proposals/queue.ts';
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

test('an installed skill keeps its origin and the note of its files, and takes them back', () => {
  const user = newUser();
  user.skill('shop/Old_Oven', SAID);
  user.run('install', 'shop', '--to', 'claude', '--despite-lint', '--yes');
  user.run('lint', '~/.claude/skills', '--fix');
  const origins = () => user.json('list').skills.map(({ name, origin }) => [name, origin?.source]);
  expect.soft(origins()).toEqual([['old-oven', user.path('shop')]]);
  expect.soft(user.json('verify', '~/.claude/skills/old-oven').problems).toMatchObject([{ code: 'changed' }]);
  expect(user.exists(user.json('verify', '~/.claude/skills/old-oven').basis.file)).toBe(true);

  user.remove('shop/Old_Oven');
  user.skill('shop/old-oven', SAID, { body: 'Newer.' });
  const [{ placements }] = user.json('install', 'shop', '--to', 'claude', '--dry-run').skills;
  expect.soft(placements).toMatchObject([{ warnings: [] }]);
  user.run('undo', '--yes');
  expect(origins()).toEqual([['Old_Oven', user.path('shop')]]);
});

function renamedWhileProposed(before = () => undefined) {
  const user = newUser({ PATH: '' });
  user.skill('~/.claude/skills/Old_Oven', SAID);
  user.run('gc', 'Old_Oven', '--propose');
  before(user);
  user.run('lint', '~/.claude/skills', '--fix');
  return user;
}

test('a waiting retirement is approved and restored under the new name', () => {
  const user = renamedWhileProposed();
  expect(user.json('proposal', 'approve', 'old-oven', '--yes').error).toBeUndefined();
  expect(user.json('list').skills).toEqual([]);
  user.run('gc', '--restore', 'old-oven', '--yes');
  expect(user.json('list').skills).toMatchObject([{ name: 'old-oven' }]);
});

test('a retirement that is proposed again after a rename waits once', () => {
  const user = renamedWhileProposed();
  user.run('gc', 'old-oven', '--propose');
  expect(user.json('proposal', 'list').proposals).toMatchObject([{ skill: 'old-oven' }]);
});

test('a rejected retirement stays rejected', () => {
  const user = renamedWhileProposed((one) => one.run('proposal', 'reject', 'Old_Oven'));
  const { id } = user.json('list').skills[0];
  const identity = { kind: 'retire', subject: id, basis: ['null null'] };
  expect(wasRejected(readProposals({ home: user.path('~/.skillwright') }), identity)).toBe(true);
});

test('a proposed workflow follows its skills, and is not proposed anew once it is decided', () => {
  const user = newUser();
  user.skill('~/.claude/skills/Old_Oven', SAID);
  user.skill('~/.claude/skills/glaze', 'Glazes pots. Use when they are fired.');
  for (const pot of ['mugs', 'bowls', 'jugs', 'plates', 'vases'])
    converse(user, 'claude', [{ prompt: `finish the ${pot}`, steps: [{ skill: 'Old_Oven' }, { skill: 'glaze' }] }]);
  const [{ id }] = user.json('mine').proposals;
  user.run('lint', '~/.claude/skills', '--fix');
  user.run('proposal', 'approve', id, '--yes');
  expect.soft(user.json('distill', id, '--dry-run').error).toBeUndefined();
  expect(user.json('mine').proposals).toEqual([]);
});
