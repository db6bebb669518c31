// The disk damages what we have worked out and kept, and leaves each file's times alone.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { connectClient } from '../../support/mcp.js';
import { tinyModel } from '../../support/model.js';
import { converse, using } from '../../support/transcripts.js';
import { newUser, REPOSITORY } from '../../support/user.js';
import { damagedCopies } from './damage.js';

const NO_HANG = { timeout: 60_000 };
const REFRESH = path.join(REPOSITORY, 'dist/refresh.js');
const PROMPT = 'Look up the tide tables for the harbour';
const UNSERVED = 'Make a PowerPoint presentation with slides and speaker notes';
const INDEX = /^(?!.*(?:learned|companions|catalogue)).*\.segment$/;
const TABLES = /\.segment\.|\/words-/;

function filesOf(user, kind) {
  const home = user.path('~/.skillwright');
  const names = fs.readdirSync(home, { recursive: true }).filter((name) => kind.test(name));
  const files = names.map((name) => path.join(home, name)).filter((file) => fs.statSync(file).isFile());
  expect(files).not.toEqual([]);
  return files;
}

function damage(user, kind, spoilt) {
  for (const file of filesOf(user, kind)) {
    execFileSync('touch', ['-r', file, user.path('~/times')]);
    fs.writeFileSync(file, spoilt(fs.readFileSync(file)));
    execFileSync('touch', ['-r', user.path('~/times'), file]);
  }
}

const WIPES = [0, 0xff].map((byte) => (bytes) => bytes.fill(byte));
/** The ways to spoil any file, `count` of them times STRESS_TRIALS. */
const spoilers = (count) =>
  Array.from(damagedCopies(Buffer.alloc(1), count), (_, trial) => (bytes) => [...damagedCopies(bytes, count)][trial]);

/** A user whose offers draw on the index, the examples, the companions and the catalogue. */
function sailor(env) {
  const user = newUser(env);
  user.skill('~/.claude/skills/tides', 'Looks up tide tables for a harbour. Use when asked about high or low tide.', {
    extra: 'prerequisites: charts\n',
  });
  user.skill('~/.claude/skills/charts', 'Draws charts of a harbour. Use when asked to plot figures.');
  user.run('feedback', '--task', '--right', 'tides', 'is the water up in the harbour');
  let conversations = 0;
  user.offerFor = (prompt) => {
    const event = { hook_event_name: 'UserPromptSubmit', prompt, session_id: `${conversations++}` };
    const { status, stdout, stderr } = user.hook('claude', event, NO_HANG);
    expect([status, stderr]).toEqual([0, '']);
    return stdout;
  };
  /** What the start of a conversation sets going. */
  user.refresh = () => execFileSync(...user.nodeLine([REFRESH]), { env: user.env, cwd: user.project });
  return user;
}

describe.skipIf(process.platform === 'win32')('with damage to', { timeout: 3_600_000 }, () => {
  test.each([
    ['the index of skills', INDEX],
    ['the indexes beside it', /(?:learned|companions|catalogue).*\.segment$/],
  ])('%s, the hook mends what it meets, and a refresh mends the rest', async (_, kind) => {
    const user = sailor();
    user.refresh();
    const offers = () => [PROMPT, UNSERVED].map(user.offerFor);
    const [sound, route] = [offers(), user.json('route', PROMPT)];
    expect(sound).toEqual([expect.stringMatching(/^(?=.*tides)(?=.*charts)/s), expect.stringContaining('Install:')]);
    for (const wipe of WIPES) {
      damage(user, kind, wipe);
      // On a busy machine the hook does not wait for the mending that it has started.
      await expect.poll(offers, NO_HANG).toEqual(sound);
    }
    for (const [trial, spoilt] of spoilers(1).entries()) {
      damage(user, kind, spoilt);
      offers();
      expect.soft(user.json('route', PROMPT, NO_HANG), `trial ${trial}`).toEqual(route);
      user.refresh();
      expect.soft(offers(), `trial ${trial}`).toEqual(sound);
    }
  });

  test('the index under a running server, the very next answer is right', async () => {
    const user = sailor();
    // A small index would be held in memory.
    for (let job = 0; job < 100; job++)
      user.skill(`~/.claude/skills/job-${job}`, Array.from({ length: 100 }, (_, word) => `j${job}w${word}`).join(' '));
    user.refresh();
    const { call } = await connectClient(user);
    const sound = await call('find_skills', { task: PROMPT });
    damage(user, INDEX, WIPES[0]);
    expect(await call('find_skills', { task: PROMPT })).toEqual(sound);
  });

  test("a model's vectors, they are made again", async () => {
    const user = sailor({ SKILLWRIGHT_EMBEDDING_MODEL: '~/tiny' });
    for (const [name, content] of Object.entries(tinyModel([['tide', 'harbour'], ['charts'], ['river'], ['engine']])))
      user.write(`~/tiny/${name}`, content);
    const sound = user.json('route', PROMPT);
    expect(sound.ranker).toBe('words+model');
    const tables = () =>
      filesOf(user, TABLES)
        .sort()
        .map((file) => fs.readFileSync(file, 'hex'));
    const soundTables = tables();
    const pastHeader = (bytes) => bytes.fill(0, 48);
    // Most of this model's numbers are one eighth. SQLite sees nothing wrong with a half in their place.
    const inNumbers = (bytes) =>
      Buffer.from(bytes.toString('latin1').replaceAll('\0\0\0>\0\0\0>', '\0\0\0?\0\0\0>'), 'latin1');
    const trials = [[pastHeader, inNumbers], ...spoilers(1).map((spoilt) => [spoilt, spoilt])];
    for (const [trial, [inTables, inStore]] of trials.entries()) {
      damage(user, TABLES, inTables);
      damage(user, /\.vectors.*\.db$/, inStore);
      expect.soft(user.json('route', PROMPT, NO_HANG), `trial ${trial}`).toEqual(sound);
      expect.soft(tables(), `trial ${trial}`).toEqual(soundTables);
    }
    damage(user, TABLES, pastHeader);
    await expect.poll(() => user.offerFor(PROMPT), NO_HANG).toContain('tides');
  });

  test('any other cache, the answers stay the same', () => {
    const user = sailor();
    converse(user, 'claude', [using('tides')]);
    user.run('usage');
    user.refresh();
    const answers = () => [
      user.offerFor(PROMPT),
      ...['list', 'graph', 'lint'].map((command) => user.json(command, NO_HANG)),
      user.json('usage').skills,
    ];
    const sound = answers();
    for (const [trial, spoilt] of spoilers(1).entries()) {
      damage(user, /^cache\/(?!.*\.segment)/, spoilt);
      expect.soft(answers(), `trial ${trial}`).toEqual(sound);
    }
  });
});
