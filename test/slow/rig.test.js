import { expect, test } from 'vitest';
import { ADAPTERS, newRig, REAL_HOSTS } from '../support/hosts/rig.js';
import { newUser } from '../support/user.js';

const GRANTS = { gemini: ['--allowed-tools', 'activate_skill'], codex: ['--sandbox', 'danger-full-access'] };

test.each(REAL_HOSTS)('%s, left to itself, lists a skill and loads it for the scripted model', async (host) => {
  const user = newUser();
  const rig = await newRig(user, [host]);
  user.skill(`${ADAPTERS[host].skills}/tide-tables`, 'Reads tide tables.', { body: 'High water comes twice.' });
  const script = [ADAPTERS[host].skill('tide-tables'), { text: 'All read.' }];
  const { status, stdout, requests } = await rig.ask(host, 'When is high water?', { script, args: GRANTS[host] });
  expect([status, requests.length]).toEqual([0, 2]);
  expect(requests[0].text).toContain('tide-tables');
  expect(requests[0].text).not.toContain('High water comes twice.');
  expect(requests[1].text).toContain('High water comes twice.');
  expect(stdout).toContain('All read.');
});

test('a command has no network but loopback', async () => {
  const rig = await newRig(newUser(), []);
  const { stdout } = await rig.exec(['node', '-p', 'Object.keys(os.networkInterfaces()).join()']);
  expect(stdout.trim()).toBe('lo');
});
