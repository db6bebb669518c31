// Writes the archive that test/formats opens. Run it once for each release that changes a format, and keep the old ones:
// FIXTURE=test/formats/release-3.zip npx vitest run --project slow test/slow/stress/fixture
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY } from '../../support/user.js';
import { zipOf } from '../../support/zip.js';
import { beginner, LIFE } from './life.js';

/** What is rebuilt, or is the hosts' own. */
const LEFT_OUT = /^tmp|\/(?:cache|locks|activity|bin|projects|\.codex|\.gemini|\.local)\/|\.lock$|\.html$/;

test.runIf(process.env.FIXTURE)('a life up to its last erasing is stored as a fixture', () => {
  const user = beginner();
  const end = LIFE.findIndex(({ name }) => name.startsWith('forget --all'));
  for (const { name, argsFor } of LIFE.slice(0, end)) expect(user.run(...argsFor(user)).status, name).toBe(0);
  const files = { base: user.base };
  for (const file of fs.readdirSync(user.base, { recursive: true }).filter((name) => !LEFT_OUT.test(name))) {
    if (!fs.lstatSync(path.join(user.base, file)).isFile()) continue;
    const bytes = fs.readFileSync(path.join(user.base, file));
    files[file] = isUtf8(bytes) ? bytes.toString().replaceAll(REPOSITORY, '/opt/skillwright') : bytes;
  }
  fs.writeFileSync(process.env.FIXTURE, zipOf(files));
});
