// Seeded damage to the binary files that we read. STRESS_TRIALS multiplies the tries.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../bench/support/data.mjs';
import { executableOf, OFFICE, pdfOf } from '../../support/documents.js';
import { tinyModel } from '../../support/model.js';
import { newUser } from '../../support/user.js';

const TRIALS = Number(process.env.STRESS_TRIALS ?? 1);
const NO_HANG = { timeout: 30_000 };
const PROMPT = 'Look up the tide tables for the harbour';
const NUMBERS = ['0', '-1', '1e9', '0.5', '99999999999', '7'];

/** Gives `count` damaged copies. The damage falls within the first `reach` bytes. */
function* damagedCopies(sound, count, reach = sound.length) {
  const random = seededRandom(sound.length);
  const below = (end) => Math.floor(random() * end);
  const stretch = () => {
    const start = below(reach);
    return [start, Math.min(sound.length, start + 1 + below(2 ** below(13)))];
  };
  const damages = [
    (bytes) => bytes.fill(0, ...stretch()),
    (bytes) => bytes.fill(0xff, ...stretch()),
    (bytes) => bytes.map((byte, place) => (place < reach && random() < 4 / reach ? byte ^ (1 << below(8)) : byte)),
    (bytes) => bytes.copyWithin(below(reach), ...stretch()),
    (bytes) => bytes.subarray(0, below(bytes.length)),
    (bytes) => {
      const numbers = [...bytes.toString('latin1', 0, reach).matchAll(/\d+/g)];
      bytes.write(NUMBERS[below(NUMBERS.length)], numbers[below(numbers.length)]?.index ?? 0);
      return bytes;
    },
  ];
  for (let trial = 0; trial < count * TRIALS; trial++) yield damages[trial % damages.length](Buffer.from(sound));
}

function sailor(env) {
  const user = newUser(env);
  user.skill('~/.claude/skills/tides', 'Looks up tide tables for a harbour. Use when asked about high or low tide.');
  user.skill('~/.claude/skills/charts', 'Draws charts of a harbour. Use when asked to plot figures.');
  return user;
}

test('each damaged document is read or named, and none spoils a sound one beside it', () => {
  const user = newUser();
  const sound = {
    'a.pdf': pdfOf('otter\nseal', 'walrus', ''),
    'a.exe': executableOf(Buffer.from('otter seal')),
    ...OFFICE,
  };
  let written = 0;
  for (const [name, bytes] of Object.entries(sound))
    for (const copy of damagedCopies(bytes, name === 'a.pdf' ? 600 : 60)) user.write(`pile/${written++}-${name}`, copy);
  user.write('pile/last.pdf', pdfOf('heron'));
  const { files } = user.json('corpus', 'build', 'pile');
  expect(files).toHaveLength(written + 1);
  expect(files.filter(({ status, code }) => status === 'queued' || /^(?:unexpected|extractor_)/.test(code))).toEqual(
    [],
  );
  expect(user.json('corpus', 'query', 'heron').hits).toMatchObject([{ text: 'heron' }]);
});

test('a damaged model leaves routing to words and says so, or else gives real scores', () => {
  const user = sailor({ SKILLWRIGHT_EMBEDDING_MODEL: '~/tiny' });
  const files = tinyModel([['tide', 'harbour'], ['charts'], ['river'], ['engine']]);
  for (const [name, content] of Object.entries(files)) user.write(`~/tiny/${name}`, content);
  const sound = files['model.safetensors'];
  const table = 8 + sound.readUInt32LE(0);
  const notNumbers = Buffer.from(sound).fill(0xff, table, table + 2048);
  for (const [trial, copy] of [notNumbers, ...damagedCopies(sound, 6, table + 2048)].entries()) {
    user.write('~/tiny/model.safetensors', copy);
    fs.rmSync(user.path('~/.skillwright'), { recursive: true, force: true });
    const { ranker, matches, confidence, diagnostics, error } = user.json('route', PROMPT, NO_HANG);
    const told = ranker === 'words' ? diagnostics.map(({ code }) => code) : ['model_unusable'];
    expect.soft([error, matches?.[0]?.name, told], `trial ${trial}`).toEqual([undefined, 'tides', ['model_unusable']]);
    expect.soft([confidence, matches?.[0]?.score].every(Number.isFinite), `trial ${trial}`).toBe(true);
  }
});

test.skipIf(process.platform === 'win32')(
  'an index that the disk damaged, leaving its times alone, is made again',
  () => {
    const user = sailor();
    const answer = user.json('route', PROMPT);
    const cache = user.path('~/.skillwright/cache');
    const segment = () =>
      path.join(
        cache,
        fs.readdirSync(cache, { recursive: true }).find((name) => /^(?!.*examples).*\.segment$/.test(name)),
      );
    const offer = () =>
      user.hook(
        'claude',
        { hook_event_name: 'UserPromptSubmit', prompt: PROMPT, session_id: `${Math.random()}` },
        NO_HANG,
      );
    const sound = fs.readFileSync(segment());
    for (const [trial, copy] of [Buffer.alloc(sound.length), ...damagedCopies(sound, 6)].entries()) {
      const file = segment();
      execFileSync('touch', ['-r', file, user.path('times')]);
      fs.writeFileSync(file, copy);
      execFileSync('touch', ['-r', user.path('times'), file]);
      expect.soft(offer(), `trial ${trial}`).toMatchObject({ status: 0, stderr: '' });
      expect.soft(user.json('route', PROMPT, NO_HANG), `trial ${trial}`).toEqual(answer);
      expect.soft(offer().stdout, `trial ${trial}`).toContain('tides');
    }
  },
);
