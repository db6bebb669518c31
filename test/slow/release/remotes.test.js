import fs from 'node:fs';
import { expect, test } from 'vitest';
import { canRun, each, edit, recordProof, tideSkill } from '../../release/kit.js';
import { COMMAND, newUser } from '../../support/user.js';
import { clawhubStandIn, LOOPBACK, serveAlone, startSshd } from './servers.js';

test('a server gets the package over SSH, whatever its folder is called, and keeps an edit', async () => {
  const user = newUser();
  tideSkill(user);
  const { url, clientFile } = await startSshd(user);
  const root = user.path(`it's "$(echo expanded)" 技能; *`);
  const destinations = { server: url + root, notAFolder: url + user.write('a-file', '') };
  user.write('~/.skillwright/config.yaml', { publish: { destinations, sshArguments: ['-F', clientFile] } });
  const publish = (...args) => user.json('publish', 'tides', '--allow', 'network', '--yes', ...args);

  expect(each(user.json('publish', 'tides', '--yes'), 'error')[0].code).toBe('network_not_allowed');
  expect(each(publish(), 'result')).toEqual(['blocked', 'blocked']);
  await recordProof(user, { verdict: 'keep', test: 'passed' });
  expect(each(publish(), 'result')).toEqual(['published', 'failed']);
  const { manifest } = user.json('pack', 'tides');
  expect(user.json('verify', `${root}/tides`, '--manifest', manifest, '--strict').ok).toBe(true);
  expect(each(publish('--to', 'server'), 'result')).toEqual(['unchanged']);

  user.remove('tides/references');
  expect(publish('--to', 'server', '--unproven')).toMatchObject({ exit: 0, destinations: [{ state: 'behind' }] });
  expect(fs.readdirSync(root, { recursive: true })).toHaveLength(4);
  fs.chmodSync(`${root}/tides/scripts/read.sh`, 0o644);
  user.link(`${root}/tides/link`, 'a-file');
  expect(publish('--to', 'server').destinations).toMatchObject([
    { result: 'conflict', differing: ['scripts/read.sh', 'link'] },
  ]);
  expect(publish('--to', 'server', '--overwrite').exit).toBe(0);
  expect(canRun(user, `${root}/tides/scripts/read.sh`)).toBe(true);
  expect(fs.readdirSync(root)).toEqual(['tides', 'tides.replaced.tar']);
});

test("an update over SSH keeps the folders' modes and the empty ones", async () => {
  const user = newUser();
  tideSkill(user);
  const { url, clientFile } = await startSshd(user);
  user.write('~/.skillwright/config.yaml', { publish: { sshArguments: ['-F', clientFile] } });
  const publish = () =>
    user.json('publish', './tides', '--to', url + user.path('server'), '--allow', 'network', '--unproven', '--yes');
  const umask = process.umask(0o077);
  publish();
  process.umask(umask);
  const at = (inner) => user.path(`server/tides/${inner}`);
  const modeAt = (inner) => fs.statSync(at(inner)).mode & 0o7777;
  expect(['.', 'SKILL.md', 'scripts/read.sh'].map(modeAt)).toEqual([0o755, 0o644, 0o755]);
  for (const inner of ['out/charts', 'NOTES/old', 'assets']) fs.mkdirSync(at(inner), { recursive: true });
  user.write(at('private/.env'), 'PORT=1');
  const modes = { '.': 0o750, scripts: 0o2770, private: 0o700, 'out/charts': 0o770, assets: 0o710 };
  for (const [inner, mode] of Object.entries(modes)) fs.chmodSync(at(inner), mode);
  expect(each(publish(), 'result')).toEqual(['unchanged']);

  for (const inner of ['NOTES', 'assets/map.txt']) user.write(`tides/${inner}`, 'New.');
  expect(each(publish(), 'result')).toEqual(['published']);
  expect(Object.keys(modes).map(modeAt)).toEqual(Object.values(modes));
  expect([user.read(at('NOTES')), fs.readdirSync(at('assets'))]).toEqual(['New.', ['map.txt']]);
});

test("ClawHub's own CLI sends the package, once the licence is accepted", async () => {
  const user = newUser();
  tideSkill(user, 'tides', { extra: 'license: Apache-2.0\n' });
  const hub = clawhubStandIn();
  const run = await serveAlone(user, hub.handler);
  user.write('~/.config/clawhub/config.json', { registry: LOOPBACK, token: 'made-up' });
  const destinations = { hub: { to: 'clawhub', registry: LOOPBACK } };
  user.write('~/.skillwright/config.yaml', { allow: ['network'], publish: { destinations } });
  const publish = async (...args) => {
    const { stdout } = await run(
      process.execPath,
      COMMAND,
      'publish',
      'tides',
      '--json',
      '--yes',
      '--unproven',
      ...args,
    );
    return JSON.parse(stdout).destinations[0];
  };
  const changelog = '--dry-run $(touch ran); "潮"\nSecond line';

  expect(await publish()).toMatchObject({ result: 'blocked', error: { code: 'licence' } });
  expect(hub.uploads).toEqual([]);
  const first = await publish(
    '--accept-mit-0',
    '--slug',
    'tide-tables',
    '--version',
    '2.0.0',
    `--changelog=${changelog}`,
  );
  expect(first).toMatchObject({ result: 'published', verified: true, undoable: false });
  expect(hub.versions).toMatchObject([{ slug: 'tide-tables', version: '2.0.0', changelog }]);
  expect(hub.versions[0].files.map(({ path, storageId }) => [path, String(hub.uploads[storageId])]).sort()).toEqual(
    ['SKILL.md', 'references/潮汐.md', 'scripts/read.sh'].map((path) => [path, user.read(`tides/${path}`)]),
  );
  expect(user.exists('ran')).toBe(false);

  edit(user);
  hub.isScanning = true;
  expect(await publish('--accept-mit-0')).toMatchObject({ result: 'published', verified: false });
  expect(await publish()).toMatchObject({ state: 'pending', result: 'unchanged' });
  hub.versions[1].isPending = false;
  expect(await publish()).toMatchObject({ state: 'current', verified: true });
  hub.versions.push({ ...hub.versions[0], version: '3.0.0' });
  expect(await publish('--accept-mit-0')).toMatchObject({ result: 'conflict' });
  expect(hub.versions.map(({ version }) => version)).toEqual(['2.0.0', '2.0.1', '3.0.0']);
});
