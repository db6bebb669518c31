import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { COMMAND, newUser } from '../support/user.js';

test.runIf(process.platform === 'linux').each([
  ['Ctrl-C', '\x03', 3],
  ['Ctrl-D', '\x04', 3],
  ['y', 'y', 0],
])('%s at a question in a terminal', async (_, key, status) => {
  const user = newUser({ NODE: process.execPath, COMMAND });
  user.write('~/.claude/settings.json', {});
  const line = '"$NODE" "$COMMAND" connect claude';
  const terminal = spawn('script', ['-qec', line, '/dev/null'], { cwd: user.project, env: user.env });
  let shown = '';
  terminal.stdout.on('data', (chunk) => {
    shown += chunk;
  });
  await expect.poll(() => shown, { timeout: 30_000 }).toContain('\x1b[?25l');
  terminal.stdin.write(key);
  expect((await once(terminal, 'close'))[0]).toBe(status);
  expect(shown).toContain('\x1b[?25h');
  expect(user.read('~/.claude/settings.json').includes('hooks')).toBe(status === 0);
});
