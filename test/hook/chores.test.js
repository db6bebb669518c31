import os from 'node:os';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runInBackground, startChore } from '../../src/store/background.js';
import { installedFile } from '../../src/store/installation.js';
import { newUser } from '../support/user.js';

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
  const job = path.relative(installedFile('.'), user.path('report'));
  const context = { cwd: user.project, home: user.home, env: user.env };
  await startChore(context, job, ['chore']);
  await runInBackground(context, job, ['needed'], 0);
  user.write('go', '');
  const reported = (name) => expect.poll(() => user.read(name), { timeout: 20_000 });
  await reported('chore').toBe(String(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL)));
  await reported('needed').toBe(String(os.getPriority()));
});
