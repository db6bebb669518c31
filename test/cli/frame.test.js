import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { COMMAND, newUser } from '../support/user.js';

test('a bare command shows the state and the next step, and a mistyped one gets a suggestion', () => {
  const user = newUser();
  expect(user.run()).toMatchObject({ status: 0, stdout: expect.stringContaining('Run `skillwright connect`') });
  expect(user.run('docter')).toMatchObject({ status: 2, stderr: expect.stringContaining('Did you mean doctor?') });
  expect(user.run('help', 'route').stdout).toMatch(/^Usage: skillwright route[\s\S]*Examples:/);
});

test('a mistyped skill or setting gets a suggestion, and a lone wrong option the general help', () => {
  const user = newUser();
  user.skill('~/.claude/skills/tide-tables');
  expect(user.json('show', 'tide-tabels').error.hint).toBe('Did you mean tide-tables?');
  expect(user.json('config', 'get', 'gate.mdoe').error.hint).toBe('Did you mean gate.mode?');
  expect(user.json('--bad').error.hint).toBe('Run `skillwright --help`.');
});

test('misuse names its own command, and a command with subcommands shows the state', () => {
  const user = newUser();
  const errors = [['search'], ['merge two PDFs'], ['proposal', 'aprove', 'x'], ['requirement', 'add']].map((words) =>
    Object.values(JSON.parse(user.run(...words, '--json').stdout).error).join(' | '),
  );
  expect(errors).toEqual([
    "usage | Unknown command 'search'. Did you mean route? | Run `skillwright --help`.",
    "usage | Unknown command 'merge two PDFs'. Did you mean route? | Run `skillwright --help`.",
    "usage | Unknown command 'aprove'. Did you mean approve? | Run `skillwright proposal --help`.",
    "usage | Missing required argument 'text'. | Run `skillwright requirement add --help`.",
  ]);
  expect(user.json('requirement', '--workspace', 'work')).toMatchObject({ requirements: [], exit: 0 });
});

test('what follows -- is text, and a list of choices may be typed loosely', () => {
  const { status, stdout } = newUser().run('route', '--allow', 'Model, database,', '--', '--json');
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^You have no skills yet/)]);
});

test.skipIf(!fs.existsSync('/dev/full'))('an answer that cannot be written is an error in plain words', () => {
  const full = fs.openSync('/dev/full', 'w');
  const { status, stderr } = newUser().run('list', '--json', { stdio: ['ignore', full, 'pipe'] });
  fs.closeSync(full);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Error: The answer could not be written.*\n.*\n$/)]);
});

test.skipIf(process.platform === 'win32')(
  'bash completes commands, subcommands and options, and a closed pipe is no error',
  () => {
    const user = newUser();
    const bash = (script) =>
      spawnSync('bash', ['-c', `set -o pipefail; skillwright() { "$NODE" "$COMMAND" "$@"; }; ${script}`], {
        encoding: 'utf8',
        cwd: user.project,
        env: { ...user.env, NODE: process.execPath, COMMAND },
      });
    const attempts = ['doc', 'config un', 'route --ba', '--json config un', 'connect gem', 'doctor --host gem'].map(
      (line) =>
        `COMP_WORDS=(skillwright ${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _skillwright; echo "\${COMPREPLY[*]}"`,
    );
    expect(bash(`eval "$(skillwright completion bash)"; ${attempts.join('; ')}`).stdout).toBe(
      'doctor\nunset\n--batch\nunset\ngemini\ngemini\n',
    );
    expect(bash('skillwright completion bash --json | head -c 1 && skillwright eval --help | true')).toMatchObject({
      status: 0,
      stderr: '',
    });
  },
);

test('a file that is not there is wrong input, in plain words', () => {
  const user = newUser();
  expect(user.json('apply', 'plan.json')).toMatchObject({
    error: { message: `${user.path('plan.json')} does not exist.` },
    exit: 2,
  });
});
