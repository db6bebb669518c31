import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

test('a name means all of its identical copies to edit, and any namesake to feedback', () => {
  const user = newUser();
  for (const root of ['~/.claude', '~/.agents']) user.skill(`${root}/skills/bees`, 'Inspects a beehive for mites.');
  const disabled = () => user.json('list').skills.filter(({ enabled }) => enabled === false).length;
  expect(user.json('feedback', 'count the varroa', '--right', 'bees').learned).toMatchObject([{ skill: 'bees' }]);
  user.run('edit', 'bees', '--disable');
  expect(disabled()).toBe(2);
  user.run('edit', '~/.agents/skills/bees', '--enable');
  expect(disabled()).toBe(1);
  user.run('edit', 'bees', '--enable');
  expect(disabled()).toBe(0);
  user.skill('~/.agents/skills/bees', 'Sells honey.');
  expect(user.json('edit', 'bees', '--disable').error.code).toBe('ambiguous_skill');
});
