// Publishing to a repository and to a server is spoiled at each step. Nothing may be torn or lost, and a rerun finishes.
import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { each, edit, gitIn, tideSkill } from '../../release/kit.js';
import { newUser } from '../../support/user.js';
import { startSshd } from './servers.js';

const MINUTES = 60_000;
const FAULT = path.join(import.meta.dirname, '../stress/fault.cjs');
const pathOf = (program) => execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim();
const canMount = spawnSync('unshare', ['--mount', 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0;

/** Stand-ins that count their calls, and run `before` and `after` around the real program on the call that is set. */
function spoil(user, programs) {
  const [count, plan] = ['count', 'plan'].map((name) => user.path(`~/spoil/${name}`));
  for (const program of programs) {
    const text = `#!/bin/sh\necho >>${count}; before=; after=; . ${plan}\n[ $(wc -l <${count}) = $at ] || exec ${pathOf(program)} "$@"\neval "$before"; ${pathOf(program)} "$@"; status=$?; eval "$after"; exit $status\n`;
    fs.chmodSync(user.write(`~/spoil/bin/${program}`, text), 0o755);
  }
  const set = (at, how = '') => [user.write(plan, `at=${at}; ${how}\n`), user.write(count, '')];
  set(0);
  return { bin: user.path('~/spoil/bin'), set, calls: () => user.read(count).length };
}

function publisher(user, to, settings = {}) {
  tideSkill(user);
  user.write('~/.skillwright/config.yaml', { allow: ['network'], publish: { destinations: { to }, ...settings } });
  const args = ['publish', './tides', '--yes', '--unproven'];
  return {
    run: (options = {}) => user.run(...args, { ...options, env: { TMPDIR: user.base, ...options.env } }),
    finish(why, ...more) {
      const result = user.json(...args, ...more);
      expect(result, `${why}: ${JSON.stringify(result.error ?? each(result, 'error'))}`).toMatchObject({
        exit: 0,
        destinations: [{ verified: true }],
      });
      return result;
    },
  };
}

function repository() {
  const user = newUser();
  const remote = gitIn(user, 'remote.git');
  remote('init', '--bare');
  const publish = publisher(user, user.path('remote.git'));
  publish.finish();
  /** Each commit has its tag, and the newest has the files that its manifest lists. */
  const expectWhole = (why) => {
    remote('fsck', '--strict');
    expect(remote('tag').split('\n'), why).toHaveLength(Number(remote('rev-list', '--count', 'main')));
    expect(user.json('install', 'remote.git', '--dry-run'), why).toMatchObject({ exit: 0 });
  };
  return { user, remote, publish, expectWhole };
}

async function server() {
  const user = newUser();
  const { url, clientFile } = await startSshd(user);
  const root = user.path('server');
  const publish = publisher(user, url + root, { sshArguments: ['-F', clientFile] });
  const { digest } = publish.finish();
  user.write('server/tides/.env', 'A=1');
  user.write('server/tides/scripts/node_modules/a/index.js', 'A');
  const digests = [digest];
  const change = () => {
    edit(user);
    digests.push(user.json('pack', './tides', '--dry-run').digest);
  };
  /** It holds one of our versions and what lay beside it, under its own name unless the exchange was killed. */
  const expectWhole = (why, { mayBeAside } = {}) => {
    const folder = mayBeAside && !user.exists('server/tides') ? 'server/.tides.old' : 'server/tides';
    expect([user.read(`${folder}/.env`), user.read(`${folder}/scripts/node_modules/a/index.js`)], why).toEqual([
      'A=1',
      'A',
    ]);
    fs.cpSync(user.path(folder), user.path('seen'), { recursive: true, filter: (file) => !file.endsWith('.env') });
    expect(digests.slice(-2), why).toContain(user.json('verify', 'seen').digest);
    user.remove('seen');
  };
  return { user, root, publish, change, expectWhole };
}

test(
  'killed after any call of git, a publish is finished by the next, even of other bytes',
  () => {
    const { user, publish, expectWhole } = repository();
    const git = spoil(user, ['git']);
    const env = { PATH: `${git.bin}:${user.env.PATH}` };
    edit(user);
    publish.run({ env });
    // The calls before the push change nothing there, so every fourth will do.
    for (let at = git.calls(); at > 0; at -= 4) {
      edit(user);
      git.set(at, "after='kill -9 $PPID'");
      expect(publish.run({ env }).signal, `call ${at}`).toBe('SIGKILL');
      edit(user);
      publish.finish(`call ${at}`);
    }
    expectWhole();
  },
  10 * MINUTES,
);

test.each(['kill', 'full'])(
  'a publish to git survives "%s" at each write of its own',
  (fault) => {
    const { user, publish, expectWhole } = repository();
    const env = { NODE_OPTIONS: `--require ${FAULT}`, FAULT_LOG: user.path('writes.json') };
    edit(user);
    publish.run({ env: { ...env, FAULT: 'count' } });
    const writes = JSON.parse(user.read('writes.json'));
    // Of the many writes to its scratch folder, a few stand for all.
    for (const [place, write] of writes.entries()) {
      if (write.includes('skillwright-ship-') && place % 6 > 0) continue;
      edit(user);
      const { stderr } = publish.run({ env: { ...env, FAULT: fault, FAULT_AT: place + 1 } });
      expect(stderr, write).not.toMatch(/^\s+at /m);
      edit(user);
      publish.finish(write);
    }
    expectWhole();
  },
  10 * MINUTES,
);

test(
  'a server is whole whichever of its steps fails or is killed',
  async () => {
    const { user, root, publish, change, expectWhole } = await server();
    const steps = spoil(user, ['mv', 'cp', 'tar', 'rm', 'mkdir']);
    // Bash reads this for a command that comes over SSH.
    user.write('~/.bashrc', `PATH=${steps.bin}:$PATH\n`);
    change();
    publish.finish();
    const calls = steps.calls();
    expect(calls).toBeGreaterThan(8);
    for (const how of ["before='echo No space left on device >&2; exit 1'", "after='kill -9 $PPID'"]) {
      for (let at = 1; at <= calls; at++) {
        const why = `${how} at ${at}`;
        // The server's log must be read now and then, or it stops at a full pipe.
        await setImmediate();
        change();
        steps.set(at, how);
        publish.run();
        expectWhole(why, { mayBeAside: how.includes('kill') });
        steps.set(0);
        change();
        publish.finish(why);
        expectWhole(why);
        expect(fs.readdirSync(root), why).toEqual(['tides']);
      }
    }
  },
  10 * MINUTES,
);

test(
  'an upload that is cut off, even between two files, replaces nothing',
  async () => {
    const { user, root, publish, change, expectWhole } = await server();
    const sent = user.path('sent');
    const cutAt = (length) => {
      const text = `#!/bin/sh\ntee ${sent} | { head -c ${length}; cat >/dev/null; } | ${pathOf('ssh')} "$@"\n`;
      fs.chmodSync(user.write('bin/ssh', text), 0o755);
      return publish.run({ env: { PATH: `${user.path('bin')}:${user.env.PATH}` } });
    };
    change();
    cutAt(root.length + 8);
    const start = fs.readFileSync(sent).indexOf('tides/\0');
    const end = fs.readFileSync(sent).indexOf('.end\0');
    expect(end).toBeGreaterThan(start);
    for (let length = start; length <= end; length += 512) {
      expect(cutAt(length).status, `${length} bytes`).toBe(1);
      expectWhole(`${length} bytes`);
      expect(fs.readdirSync(root)).toEqual(['tides']);
    }
    publish.finish();
  },
  5 * MINUTES,
);

test('each folder that is overwritten on a server is saved', async () => {
  const { user, root, publish } = await server();
  for (const _ of [1, 2]) {
    edit(user, 'server/tides');
    publish.finish('overwriting', '--overwrite');
  }
  expect(fs.readdirSync(root)).toEqual(['tides', 'tides.replaced.2.tar', 'tides.replaced.tar']);
});

test.skipIf(!canMount)(
  'a full or read-only disk at a destination is a failure that loses nothing',
  async () => {
    const user = newUser();
    const disk = user.path('disk');
    fs.mkdirSync(disk);
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=1m', 'none', disk]);
    onTestFinished(() => execFileSync(pathOf('umount'), ['--lazy', disk]));
    const remount = (options) => execFileSync('mount', ['-o', `remount,${options}`, disk]);
    const remote = gitIn(user, 'disk/remote.git');
    remote('init', '--bare');
    const { url, clientFile } = await startSshd(user);
    tideSkill(user);
    const destinations = { git: `${disk}/remote.git`, server: `${url}${disk}/server`, folder: `${disk}/skills` };
    user.write('~/.skillwright/config.yaml', {
      allow: ['network'],
      publish: { destinations, sshArguments: ['-F', clientFile] },
    });
    const publish = (...more) => user.json('publish', './tides', '--yes', '--unproven', ...more);
    expect(publish().exit).toBe(0);
    user.write('tides/noise.bin', randomBytes(2 ** 21));
    edit(user);
    for (const options of ['ro', 'rw']) {
      remount(options);
      expect(each(publish(), 'result'), options).toEqual(['failed', 'failed', 'failed']);
      expect(each(publish('--status'), 'state').slice(0, 2), options).toEqual(['behind', 'behind']);
    }
    remount('size=20m');
    expect(publish()).toMatchObject({ exit: 0, version: '1.0.1' });
    expect(['server', 'skills'].map((name) => fs.readdirSync(`${disk}/${name}`))).toEqual([['tides'], ['tides']]);
    remote('fsck', '--strict');
  },
  5 * MINUTES,
);
