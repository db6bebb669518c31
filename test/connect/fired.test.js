import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

test("a hook that fires elsewhere, or for another host, says nothing of a project's connection", () => {
  const user = newUser();
  user.write('.git/HEAD', '');
  for (const folder of ['src', '../project-two']) user.write(`${folder}/notes.txt`, '');
  user.run('connect', 'claude', 'gemini', '--yes');
  user.run('connect', 'claude', '--project', '--yes');
  const fire = (host, folder) => user.hook(host, { hook_event_name: 'Stop', cwd: user.path(folder) });
  const fired = () =>
    user
      .json('status')
      .hosts.flatMap(({ host, project = 'user', lastFired }) => (host === 'claude' && lastFired ? project : []));
  fire('claude', '../project-two');
  fire('gemini', '.');
  expect(fired()).toEqual(['user']);
  fire('claude', 'src');
  expect(fired()).toContain(user.project);
});
