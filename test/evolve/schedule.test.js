import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { performJob, readJob, setJob } from '../../src/changes/jobs.ts';
import { createContext } from '../../src/store/context.ts';
import { withLock } from '../../src/store/lock.ts';
import { newUser } from '../support/user.js';
import { plantBackups } from './kit.js';

const CRONTAB = `[ -f "$HOME/broken" ] && { echo 'cannot open the spool' >&2; exit 1; }
if [ "$1" = -l ]; then /bin/cat "$HOME/table" 2>/dev/null || { echo 'no crontab for you' >&2; exit 1; }; else /bin/cat > "$HOME/table"; fi`;

/** A user whose PATH holds only these stand-ins, so that no real scheduler can be reached. */
function userWith(programs, env) {
  const user = newUser(env);
  for (const [name, script] of Object.entries(programs))
    fs.chmodSync(user.write(`~/bin/${name}`, `#!/bin/sh\n${script}\n`), 0o755);
  user.env.PATH = user.path('~/bin');
  return user;
}

describe.runIf(process.platform === 'linux')('schedule', () => {
  test('installs a job that only proposes, and leaves the bytes of other jobs', async () => {
    const user = userWith({ crontab: CRONTAB }, { SKILLWRIGHT_HOME: "~/it's ours" });
    const theirs = Buffer.from('# caf\xe9\n\n5 4 * * * backup\n', 'latin1');
    const table = () => fs.readFileSync(user.path('~/table'));
    user.write('~/table', theirs);
    plantBackups(user);
    expect([user.json('schedule', 'install').exit, table()]).toEqual([3, theirs]);
    user.run('schedule', 'install', '--yes');
    expect(user.json('schedule', 'install', '--yes').change.status).toBe('unchanged');

    const [, command] = /^0 3 \* \* \* (.*)$/m.exec(table());
    spawnSync('/bin/sh', ['-c', command], { env: { HOME: user.home, PATH: user.env.PATH }, cwd: user.home });
    expect(user.json('schedule', 'status')).toMatchObject({
      installed: true,
      nightly: { at: '03:00', lastRun: { proposed: 1, failures: [] } },
      pending: [{ title: expect.stringContaining('backup') }],
    });
    await withLock(user.path("~/it's ours/locks/nightly"), () =>
      expect(user.json('schedule', 'run').error.code).toBe('locked'),
    );

    user.run('schedule', 'install', '--at', '11:30pm', '--yes');
    fs.appendFileSync(user.path('~/table'), '@daily later\n');
    user.run('undo', '--yes');
    expect(String(table()).match(/^\d+ \d+ .*schedule run|@daily/gm)).toEqual([
      '@daily',
      expect.stringMatching(/^0 3 /),
    ]);
    user.run('schedule', 'remove', '--yes');
    expect(table()).toEqual(Buffer.concat([theirs, Buffer.from('@daily later\n')]));
  }, 60_000);

  test('writes no crontab that it could not read', () => {
    const user = userWith({ crontab: CRONTAB });
    user.write('~/broken', '');
    expect(user.json('schedule', 'install', '--yes')).toMatchObject({ exit: 3, error: { code: 'scheduler_failed' } });
    expect(user.json('schedule', 'install', '--at', '25:00').error.code).toBe('invalid_time');
    expect(user.exists('~/table')).toBe(false);
  });

  test.each([
    [
      'darwin',
      'launchctl',
      'echo "$@" >> "$HOME/calls"',
      /bootstrap gui\/\d+ .*LaunchAgents\/skillwright-a\.plist\nbootout/,
    ],
    [
      'win32',
      'schtasks',
      'echo "$@" >> "$HOME/calls"; case $1 in /Query) [ -f "$HOME/task" ];; /Create) : > "$HOME/task";; *) /bin/rm "$HOME/task";; esac',
      /\/Create \/TN skillwright-a \/SC DAILY \/ST 03:05 \/TR "\/a b" run \/F[\s\S]*\/Delete \/TN skillwright-a/,
    ],
  ])('sets and removes the job on %s', (platform, program, script, calls) => {
    const user = userWith({ [program]: script });
    const context = createContext({ env: user.env, platform });
    for (const job of [{ hour: 3, minute: 5, args: ['run'] }, null]) {
      const step = setJob(context, 'skillwright-a', '/a b', job);
      performJob(context, step);
      expect(readJob(context, 'skillwright-a')).toBe(step.after);
    }
    expect(user.read('~/calls')).toMatch(calls);
  });
});
