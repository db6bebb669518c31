import { once } from 'node:events';
import fs from 'node:fs';
import { MessageChannel, Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { writeFiles } from '../../src/files/bundle.js';
import { sha256 } from '../../src/files/digest.js';
import { zipFiles } from '../../src/release/pack/archive.js';
import { withArchive } from '../../src/release/verify/archive.js';
import { COMMAND, newUser } from '../support/user.js';
import { mixedFiles, named, tideSkill } from './kit.js';

test('the second thread clears the files of an archive through the descriptor of the first', async () => {
  const user = newUser();
  const files = ['a.md', 'b.md'].map((path) => ({
    path,
    content: Buffer.from('Tides. '.repeat(9)),
    executable: false,
  }));
  const [, [{ lines }]] = await withArchive(
    user.write('a.skill', Buffer.from(zipFiles(files))),
    undefined,
    async ({ members, origin }) => {
      const worker = new Worker(COMMAND.replace('skillwright.js', 'verify-worker.js'), {
        env: user.env,
        workerData: {},
      });
      const { port1, port2 } = new MessageChannel();
      const job = { batches: [[members.map(({ ticket }) => ticket).join('\0')]], shared: { origin }, port: port2 };
      worker.postMessage({ ...job, counters: new Int32Array(new SharedArrayBuffer(12)) }, [port2]);
      const [message] = await once(port1, 'message');
      await worker.terminate();
      return message;
    },
  );
  expect(lines).toBe(files.map(({ path, content }) => `${sha256(content)}  ${path}\n`).join(''));
});

test('on two threads, verify finds every change and refusal in a large folder', () => {
  const user = newUser();
  const { files, refused } = mixedFiles(user, 6000);
  const isSound = (_, place) => place % 10 !== 9;
  const sound = files.filter(isSound);
  writeFiles(tideSkill(user), sound);
  const { manifest } = user.json('pack', 'tides', '--out', 'out');
  expect(user.json('verify', 'tides', '--manifest', manifest)).toMatchObject({ ok: true, files: sound.length + 3 });

  const edited = sound.filter((_, place) => place % 97 === 0).map(({ path }) => path);
  for (const path of edited) fs.appendFileSync(user.path(`tides/${path}`), 'y');
  writeFiles(
    user.path('tides'),
    files.filter((file, place) => !isSound(file, place)),
  );
  const found = named(user.json('verify', 'tides', '--manifest', manifest));
  expect(found.filter((problem) => !problem.startsWith('extra'))).toEqual(
    [...edited.map((path) => `changed ${path}`), ...refused].sort(),
  );

  // The manifest's size alone starts the second thread, which then finds little or nothing to do.
  const missing = (folder) => user.json('verify', folder, '--manifest', manifest).problems.length;
  fs.mkdirSync(user.path('bare'));
  expect(missing('bare')).toBe(sound.length + 3);
  fs.copyFileSync(user.path('tides/SKILL.md'), user.path('bare/SKILL.md'));
  expect(missing('bare')).toBe(sound.length + 2);
});
