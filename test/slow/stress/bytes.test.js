// Seeded damage to the binary files that we read. STRESS_TRIALS multiplies the tries.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { executableOf, OFFICE, pdfOf } from '../../support/documents.js';
import { tinyModel } from '../../support/model.js';
import { newUser } from '../../support/user.js';
import { damagedCopies } from './damage.js';

const NO_HANG = { timeout: 30_000 };
const PROMPT = 'Look up the tide tables for the harbour';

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
