import os from 'node:os';
import { expect, test, vi } from 'vitest';
import { runInBackground, startChore } from '../../src/store/background.js';
import { newUser } from '../support/user.js';

// The job is then looked for in the working folder.
vi.mock('../../src/store/installation.js', () => ({ installedFile: (name) => name }));

/** It waits for the word, so that it cannot look before its starter has finished. */
const REPORTER = `const fs = require('node:fs');
const timer = setInterval(() => {
  if (!fs.existsSync('go')) return;
  fs.writeFileSync(process.argv[2], String(require('node:os').getPriority()));
  clearInterval(timer);
}, 5);`;

test('a chore gives way to other work, and a job that someone needs does not', async () => {
  const user = newUser();
  user.write('report.js', REPORTER);
  const context = { cwd: user.project, home: user.home, env: user.env };
  await startChore(context, 'report', ['chore']);
  await runInBackground(context, 'report', ['needed'], 0);
  user.write('go', '');
  const reported = (name) => expect.poll(() => user.read(name), { timeout: 20_000 });
  await reported('chore').toBe(String(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL)));
  await reported('needed').toBe(String(os.getPriority()));
});
