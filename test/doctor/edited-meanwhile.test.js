import { expect, test } from 'vitest';
import { stampOf } from '../../src/files/stamp.js';
import { loadLibrary } from '../../src/library/library.js';
import { createContext } from '../../src/store/context.js';
import { chartOf } from '../../src/upkeep/doctor/chart.js';
import { newUser } from '../support/user.js';

test('a skill that is edited during an examination is judged afresh by the next', async () => {
  const user = newUser();
  const context = createContext({ env: user.env, cwd: user.project });
  const describe = (root, description) => user.skill(`${root}/skills/csv`, description);
  for (const root of ['~/.gemini', '.gemini']) describe(root, 'Cleans a CSV file. Use when an export is messy.');
  const library = loadLibrary(context);
  describe('.gemini', 'Splits a table by a column.');
  // Nothing is kept of a file that was written within the present tick of the clock.
  await expect.poll(() => stampOf(user.path('.gemini/skills/csv/SKILL.md'))).toBeGreaterThan(0);
  await chartOf(context, library);
  const { copies } = await chartOf(context, loadLibrary(context));
  expect(copies.map(({ kind }) => kind)).toEqual(['same-name']);
});
