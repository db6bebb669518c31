import { expect, test } from 'vitest';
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
