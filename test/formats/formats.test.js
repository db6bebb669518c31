// Each archive here holds the files that one release wrote, and every later release must open them all.
// test/slow/stress/fixture.test.js writes one. None is ever changed.
import fs from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { followerOf } from '../../src/changes/renames.ts';
import { findIteration } from '../../src/evals/iteration.ts';
import { readReport } from '../../src/evals/report/stored.ts';
import { rejectedAttempts } from '../../src/evolve/improve/candidate.ts';
import { placedFile } from '../../src/release/placed.ts';
import { newUser } from '../support/user.js';

const OURS = '~/.skillwright';
const WORK = 'notes-workspace';
const IN = `--workspace ${WORK}`;
const workspaceOf = (user) => ({ folder: user.path(WORK) });

/** For each way of reading: what its answer must hold, and the files that it reads. `*` stands for the first name there. */
const READERS = [
  ['config get gc.unusedDays', '"value":20', `${OURS}/config.yaml`],
  [
    'list',
    /"source":"team".*"state":"hidden"|"state":"hidden".*"source":"team"/,
    `${OURS}/registry.json`,
    `${OURS}/hidden.json`,
  ],
  ['usage', '"name":"tides","uses":1', `${OURS}/usage.db`, `${OURS}/forgotten.json`],
  ['feedback --list', /"verdict":"right".*"verdict":"task"/, `${OURS}/learned.json`, `${OURS}/prompt-kinds.json`],
  ['recommend merge PDF files', '"name":"pdf"', `${OURS}/catalogue.json`],
  ['proposal list --all', /"kind":"skill".*"state":"approved"/, `${OURS}/proposals.json`],
  ['lesson query', 'Read the tags first', `${OURS}/ledger.head.json`],
  ['undo 1 --dry-run', '+description: Use when', `${OURS}/changes/1/record.json`, `${OURS}/changes/1/undo.json`],
  ['apply plan.json --dry-run', '"status":"planned"', 'plan.json'],
  ['disconnect --dry-run', '-skillOverrides.tides', `${OURS}/connected/claude/user.json`],
  ['schedule status', '"at":"03:00","lastRun"', `${OURS}/schedule.json`, `${OURS}/nightly.json`],
  ['forget --all --dry-run', '"minedCases":1,"requests":1', `${OURS}/drafts.json`, `${OURS}/imported-requests.json`],
  ['install out/notes.skill --to ./installed --dry-run', '"status":"unchanged"', `${OURS}/installs.json`],
  ['verify out/notes.skill', '"ok":true', 'out/notes.manifest.json'],
  ['test --dry-run', '"id":"unit"', 'skill-tests.yaml'],
  ['lint team', 'manifest-unclassified', 'skills.manifest.yaml', '.skillwright-lint.yaml'],
  [`audit ${IN}`, '"verified":1', `${WORK}/.skillwright-workspace`, `${WORK}/ledger.head.json`],
  [`progress verify ${IN}`, '"ok":true'],
  [`source audit ${IN}`, '"charts"', `${WORK}/sources/shortlist.json`, `${WORK}/sources/inventories/*`],
  [`corpus query retry ${IN}`, 'Read the state again', `${WORK}/corpus/corpus.db`],
  ['improve ./notes --dry-run', '"status":"planned"', `${WORK}/split.json`],
  [
    'eval ./notes --replay',
    '"verdict":"keep"',
    `${WORK}/iteration-1/eval.json`,
    `${WORK}/iteration-1/eval-1/with_skill/run-1/receipt.json`,
  ],
  [
    (user) => readReport(findIteration(workspaceOf(user), () => true)),
    '"verdict":"keep"',
    `${WORK}/iteration-1/report.json`,
  ],
  [(user) => rejectedAttempts({}, { workspace: workspaceOf(user) }), '[]', `${WORK}/attempts.json`],
];

function userOf(release) {
  const user = newUser();
  const { base, ...files } = unzipSync(fs.readFileSync(path.join(import.meta.dirname, release)));
  for (const [name, content] of Object.entries(files)) {
    const bytes = Buffer.from(content);
    // Paths follow the files to their new place, but not where a hash covers them.
    const isMovable = /\.json$/.test(name) && !name.includes(WORK);
    const moved = () => bytes.toString().replaceAll(Buffer.from(base).toString(), user.base.replaceAll('\\', '/'));
    // A note of what was placed is named after its folder.
    const isNote = name.includes('/placed/');
    const file = isNote ? `${OURS}/${placedFile(JSON.parse(moved()).folder).name}` : path.join(user.base, name);
    user.write(file, isMovable ? moved() : bytes);
  }
  fs.chmodSync(user.write('~/bin/crontab', '#!/bin/sh\n'), 0o755);
  user.env.PATH = user.path('~/bin');
  return user;
}

function answerOf(user, reader) {
  if (typeof reader === 'string') return user.run(...reader.split(' '), '--json').stdout;
  try {
    return JSON.stringify(reader(user));
  } catch (error) {
    return `${error.message} ${error.hint}`;
  }
}

function fromLaterRelease(bytes) {
  const text = bytes.toString('latin1');
  if (!text.startsWith('SQLite')) return Buffer.from(text.replace(/(version"?: ?)\d+/, '$1 99'), 'latin1');
  const later = Buffer.from(bytes);
  later.writeUInt32BE(99, 60);
  return later;
}

const releases = fs.readdirSync(import.meta.dirname).filter((name) => name.endsWith('.zip'));
const onUnix = test.skipIf(process.platform === 'win32');

onUnix.each(releases)(
  'the files of %s open',
  (release) => {
    const user = userOf(release);
    for (const [reader, wanted] of READERS) expect.soft(answerOf(user, reader), String(reader)).toMatch(wanted);
  },
  180_000,
);

onUnix.each(releases.slice(1))('the notes of what %s placed tell which file was edited', (release) => {
  const user = userOf(release);
  const verify = () => answerOf(user, 'verify installed/notes');
  expect(verify()).toContain('"ok":true');
  user.write('installed/notes/SKILL.md', `${user.read('installed/notes/SKILL.md')}More.\n`);
  expect(verify()).toMatch(/"ok":false.*"path":"SKILL.md"/);
  const note = `${OURS}/${placedFile(user.path('installed/notes')).name}`;
  user.write(note, fromLaterRelease(fs.readFileSync(user.path(note))));
  expect(verify()).toMatch(/placed.*Upgrade Skillwright/);
});

onUnix.each(releases.slice(2))('the renames of %s are followed', (release) => {
  const user = userOf(release);
  const file = `${OURS}/renames.json`;
  const namesOf = () => followerOf({ home: user.path(OURS) }, ({ name }) => name)('Old_Name');
  expect(namesOf()).toEqual(['Old_Name', 'old-name']);
  user.write(file, fromLaterRelease(fs.readFileSync(user.path(file))));
  expect(answerOf(user, 'feedback --list')).toMatch(/renames.json.*Upgrade Skillwright/);
});

onUnix(
  'a file from a later release is refused by name, and left as it is',
  () => {
    const user = userOf(releases.at(-1));
    for (const [reader, , ...names] of READERS) {
      for (const name of names) {
        const file = user.path(name.replace('*', () => fs.readdirSync(user.path(path.dirname(name)))[0]));
        const sound = fs.readFileSync(file);
        user.write(file, fromLaterRelease(sound));
        const answer = answerOf(user, reader);
        expect.soft(answer, name).toContain(path.basename(file));
        expect.soft(answer, name).toMatch(/Upgrade Skillwright|newer Skillwright/);
        expect.soft(fs.readFileSync(file).equals(fromLaterRelease(sound)), name).toBe(true);
        user.write(file, sound);
      }
    }
  },
  180_000,
);
