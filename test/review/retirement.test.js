import { expect, test } from 'vitest';
import { plantBackups } from '../evolve/kit.js';
import { newUser } from '../support/user.js';

test('approving a retirement that was carried out before a kill records it', () => {
  const user = newUser({ PATH: '' });
  user.skill('~/.claude/skills/dead');
  user.run('gc', 'dead', '--yes');
  const queue = JSON.parse(user.read('~/.skillwright/proposals.json'));
  Object.assign(queue.proposals[0], { state: 'pending', decision: undefined });
  user.write('~/.skillwright/proposals.json', queue);
  expect(user.json('proposal', 'approve', 'dead', '--yes').error.code).toBe('already_retired');
  expect(user.json('proposal', 'list').proposals).toEqual([]);
});

test('a proposal is undone for as long as its change is, and one that changed no file never is', () => {
  const user = newUser({ PATH: '' });
  user.skill('~/.claude/skills/dead');
  plantBackups(user);
  const [chore] = user.json('mine').proposals;
  user.run('gc', 'dead', '--propose');
  user.run('proposal', 'approve', chore.id, 'dead', '--yes');
  const states = () => user.json('proposal', 'list', '--all').proposals.map(({ state }) => state);
  user.run('undo', '--yes');
  expect(states()).toEqual(['approved', 'undone']);
  expect(user.run('proposal', 'show', 'dead').stdout).toMatch(/That was undone.*`skillwright undo 2`/);
  user.run('undo', '2', '--yes');
  expect(states()).toEqual(['approved', 'approved']);
  user.run('undo', '3', '--yes');
  expect(user.json('gc', 'dead', '--yes').change.status).toBe('applied');
  expect(states()).toEqual(['approved', 'approved']);
});
