// Verifying beside sha256sum, and the memory that it takes.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { COMMAND, median, printTable, withUser } from '../support/measure.mjs';

const FILES = 10_000;
const ROUNDS = 31;
const SKILL = '---\nname: bulk\ndescription: Holds many files. Use when timing the verifier.\n---\n\nNothing to do.\n';

/** Bytes that look random and are the same on each run. */
const noise = (seed, length) => createHash('shake256', { outputLength: length }).update(String(seed)).digest();

/** Writes and packs a skill of these contents, each `times` over, and gives the commands that check it. */
function packed(user, contents, { times = 1, folders = 100, ending = 'dat' } = {}) {
  const base = fs.mkdtempSync(path.join(user.base, 'skill-'));
  const folder = path.join(base, 'bulk');
  const files = contents.map((_, place) => `assets/${place % folders}/${place}.${ending}`);
  user.write(path.join(folder, 'SKILL.md'), SKILL);
  for (const [place, file] of files.entries()) user.write(path.join(folder, file), contents[place]);
  for (let time = 1; time < times; time++)
    for (const [place, file] of files.entries()) fs.appendFileSync(path.join(folder, file), contents[place]);
  const packing = user.peak([COMMAND, 'pack', folder, '--out', path.join(base, 'out'), '--json']);
  const { archive, manifest } = JSON.parse(packing.stdout);
  const verifying = (target) => () => user.peak([COMMAND, 'verify', target, '--manifest', manifest, '--json']);
  const peer = (program, args) => () => {
    const start = performance.now();
    const { status } = spawnSync(program, args, { cwd: folder, stdio: 'ignore' });
    if (status !== 0) throw new Error(`${program} is missing or failed.`);
    return { ms: performance.now() - start };
  };
  return {
    packing,
    folder: verifying(folder),
    archive: verifying(archive),
    sha256sum: peer('sha256sum', ['SKILL.md', ...files]),
    unzip: peer('unzip', ['-tq', archive]),
  };
}

function speed(user, title, contentOf, empty, layout) {
  const contents = Array.from({ length: FILES }, (_, place) => contentOf(place));
  const full = packed(user, contents, layout);
  const rounds = Array.from({ length: ROUNDS }, () =>
    Object.fromEntries(
      ['sha256sum', 'folder', 'unzip', 'archive'].map((way) => [way, full[way]().ms - empty[way]().ms]),
    ),
  );
  const time = (way) => median(rounds.map((round) => round[way]));
  return {
    Files: title,
    MB: contents.reduce((sum, content) => sum + Buffer.byteLength(content), 0) / 2 ** 20,
    'sha256sum, ms': time('sha256sum'),
    'Folder, ms': time('folder'),
    'Folder over sha256sum': time('folder') / time('sha256sum'),
    'unzip -t, ms': time('unzip'),
    'Archive, ms': time('archive'),
    'Pack, ms': full.packing.ms,
  };
}

function memory(user, megabytes) {
  const one = packed(user, [noise(0, 2 ** 20)], { times: megabytes });
  return {
    'File, MB': megabytes,
    Folder: one.folder().megabytes,
    Archive: one.archive().megabytes,
    Pack: one.packing.megabytes,
  };
}

export async function run({ data: { skills } }) {
  await withUser((user) => {
    // On Linux a child's peak starts from its parent's, so this goes first, while we are small.
    printTable(
      'Peak memory, MB',
      [12, 120].map((megabytes) => memory(user, megabytes)),
    );
    const empty = packed(user, []);
    const prose = (place) => skills[place % skills.length].text;
    printTable(`Verifying ${FILES} files, beyond start-up`, [
      speed(user, 'Skills', prose, empty),
      speed(user, 'Prose, 4 KB', (place) => Buffer.alloc(4096, prose(place)), empty),
      speed(user, 'Prose, 1 KB', (place) => Buffer.alloc(1024, prose(place)), empty),
      speed(user, 'Binary, 4 KB', (place) => noise(place, 4096), empty),
      speed(user, 'Base64, 4 KB', (place) => noise(place, 3072).toString('base64').replace(/.{76}/g, '$&\n'), empty),
      speed(user, 'One line', (place) => `File ${place}\n`, empty),
      speed(user, 'Binary, 1 KB', (place) => noise(place, 1024), empty),
      speed(user, 'One line, four to a folder', (place) => `File ${place}\n`, empty, { folders: FILES / 4 }),
      speed(user, 'JSON, one line', (id) => JSON.stringify({ id, name: `item ${id}` }), empty, { ending: 'json' }),
      speed(user, 'JSON with a label', (id) => JSON.stringify({ id, token: `item ${id}` }), empty, { ending: 'json' }),
      speed(user, 'Hashes, 1 KB', (place) => noise(place, 500).toString('hex').replace(/.{40}/g, '$&,\n'), empty),
    ]);
  });
}
