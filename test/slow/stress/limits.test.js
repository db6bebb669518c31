// Each limit is tried from one past it, and most at the limit itself, under a cap on memory and time.
// STRESS_HEAVY=1 adds the inputs that take long to make or to work through.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { connectClient } from '../../support/mcp.js';
import { COMMAND, newUser } from '../../support/user.js';
import { LIMITS } from './limits.js';

/** The system's limit on a process's data, which counts buffers and threads as well as the heap. */
const MEMORY_KB = 2 * 2 ** 20;
/** Of the processor, so that a busy machine fails nothing. */
const SECONDS = 120;
const HANG_MS = 280_000;
const { STRESS_HEAVY } = process.env;
const CHOSEN = STRESS_HEAVY ? ['always', 'heavy', 'all'] : ['always'];

async function outputFor({ command, make, seconds = SECONDS }, size) {
  const user = newUser();
  user.skill('notes');
  const [name, ...words] = [...command.split(' '), ...((await make(user, size)) ?? [])];
  const capped = [
    '-c',
    `ulimit -d ${MEMORY_KB}; ulimit -t ${seconds}; exec "$@"`,
    'sh',
    process.execPath,
    COMMAND,
    name,
    '--json',
    ...words,
  ];
  const options = { cwd: user.project, env: user.env, timeout: HANG_MS };
  const child = spawn('sh', capped, options);
  const [stdout, stderr, [, signal]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  expect(signal, stderr.slice(0, 500)).toBeNull();
  expect(stdout.match(/"code":"unexpected".*/)?.[0]).toBeUndefined();
  return { stdout, error: JSON.parse(stdout).error, start: stdout.slice(0, 600) };
}

describe.skipIf(process.platform !== 'linux')('limits', () => {
  test.each(LIMITS.filter(({ at }) => STRESS_HEAVY || !['all', 'beyond'].includes(at)))('past $name', async (row) => {
    const { stdout, error, start } = await outputFor(row, row.limit + 1);
    expect(row.past.test(stdout), start).toBe(true);
    if (error) expect(error.hint).toMatch(/\w/);
  });

  test('a payload of the hook is answered at 64 MB, and dropped without a word to the host past it', () => {
    const user = newUser();
    user.skill('~/.claude/skills/tides', 'Looks up tide tables for a harbour. Use when asked about high or low tide.');
    user.run('route', 'tide');
    const payload = JSON.stringify({
      hook_event_name: 'UserPromptSubmit',
      prompt: 'Look up the tide tables for the harbour',
      more: '',
    });
    const send = (size) =>
      user.hook('claude', payload.replace('""', `"${'a'.repeat(size - payload.length)}"`), { timeout: HANG_MS });
    expect(send(2 ** 26).stdout).toContain('tides');
    expect(send(2 ** 26 + 1)).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(user.run('status').stdout).toContain('64 MB');
  });

  test("a skill's file is served at 32 MB, and refused past it", async () => {
    const user = newUser();
    user.skill('~/.claude/skills/tides');
    const { call } = await connectClient(user);
    const read = (size) => {
      user.write('~/.claude/skills/tides/a.txt', Buffer.alloc(size, 'otter\n'));
      return call('read_skill_file', { skill: 'tides', path: 'a.txt' });
    };
    expect(await read(2 ** 25)).toMatchObject({ isError: false });
    expect(await read(2 ** 25 + 1)).toMatchObject({ isError: true, text: expect.stringContaining('limit is 32 MB') });
  });

  test.each(LIMITS.filter(({ at }) => CHOSEN.includes(at)))('at $name', async (row) => {
    const { stdout, error, start } = await outputFor(row, row.limit);
    expect([row.past.test(stdout), error], start).toEqual([false, undefined]);
  });
});
