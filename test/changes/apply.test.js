import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { editConfig, move, placeFolder, placeLink, setMode, writeFile } from '../../src/changes/steps.ts';
import { newUser } from '../support/user.js';

const plan = (user, ...steps) => user.write('~/plan.json', { version: 1, title: 'Tidy up', steps });
const modeOf = (file) => fs.statSync(file).mode & 0o777;
const ours = (file) => editConfig(file, 'json', [{ at: ['servers', 'ours'], after: { command: 'x' } }]);

test('without consent the plan is shown and nothing changes', () => {
  const user = newUser();
  const file = plan(user, writeFile(user.write('a.md', 'old\n'), 'new\n'));
  expect(user.run('apply', file)).toMatchObject({ status: 3, stdout: expect.stringMatching(/- old\n.*\+ new/) });
  expect(user.json('apply', file, '--dry-run')).toMatchObject({ exit: 0, change: { status: 'planned' } });
  expect(user.read('a.md')).toBe('old\n');
  expect(user.exists('~/.skillwright')).toBe(false);
});

test('a file is rewritten, made executable and renamed, and undo restores it', () => {
  const user = newUser();
  const bytes = Buffer.from([0xff, 0xfe, 0x61, 0]);
  const file = user.write('x/skill.md', bytes);
  const mode = modeOf(file);
  const steps = [writeFile(file, 'a'), setMode(file, 0o755), move(file, user.path('x/SKILL.md'))];
  expect(user.json('apply', plan(user, ...steps), '--yes').change).toMatchObject({ status: 'applied', id: '1' });
  expect([user.read('x/SKILL.md'), modeOf(user.path('x/SKILL.md'))]).toEqual(['a', 0o755]);
  expect(user.run('undo', '--yes').stdout).toContain('Undo change 1 (Tidy up)');
  expect([fs.readdirSync(user.path('x')), fs.readFileSync(file), modeOf(file)]).toEqual([['skill.md'], bytes, mode]);
  expect(user.json('history').changes).toMatchObject([{ undoes: '1' }, { id: '1', undoneBy: '2' }]);
  expect(user.json('undo', '1', '--yes').error.code).toBe('already_undone');
  expect(user.json('undo', '--yes').error.code).toBe('change_not_found');
});

test('edits made after the plan or after the change are kept, and a real conflict stops everything', () => {
  const user = newUser();
  const config = user.write('c.json', { a: 1 });
  const file = plan(user, ours(config), writeFile(user.write('a.md', '1\n2\n3\n'), 'one\n2\n3\n'));
  user.write('c.json', { a: 2 });
  user.write('a.md', '1\n2\nthree\n');
  user.run('apply', file, '--yes');
  expect(user.read('a.md')).toBe('one\n2\nthree\n');
  user.write('c.json', { ...JSON.parse(user.read('c.json')), b: 3 });
  user.write('a.md', 'uno\n2\nthree\n');
  expect(user.json('undo', '--yes')).toMatchObject({ exit: 1, error: { code: 'conflict' } });
  expect(user.read('c.json')).toContain('ours');
  user.write('a.md', 'one\n2\nthree\nfour\n');
  user.run('undo', '--yes');
  expect([JSON.parse(user.read('c.json')), user.read('a.md')]).toEqual([{ a: 2, b: 3 }, '1\n2\nthree\nfour\n']);
});

test.each([
  ['{"servers": {"ours": {"command": "theirs"}}}', 'conflict'],
  ['{"servers": ', 'unparsable_file'],
])('%s is refused, and the other files stay as they are', (text, code) => {
  const user = newUser();
  const file = plan(user, writeFile(user.path('new.md'), 'x'), ours(user.write('c.json', text)));
  expect(user.json('apply', file, '--yes').error.code).toBe(code);
  expect([user.read('c.json'), user.exists('new.md')]).toEqual([text, false]);
});

test('a step that fails half-way takes the earlier ones back', () => {
  const user = newUser();
  user.write('file', 'not a folder');
  const file = plan(user, writeFile(user.path('deep/new.md'), 'x'), writeFile(user.path('file/below'), 'x'));
  expect(user.json('apply', file, '--yes').exit).toBe(1);
  expect([fs.readdirSync(user.project), user.json('history').changes]).toEqual([['file'], []]);
});

test('a linked dot-file stays a link with its mode, its secrets are not shown, and its backup is private', () => {
  const user = newUser();
  const target = user.write('dotfiles/c.json', '{"servers":{"db":{"env":{"DSN":"opensesame"}}}}');
  fs.chmodSync(target, 0o640);
  user.link('c.json', target);
  const file = plan(user, ours(user.path('c.json')));
  const shown = [['--dry-run'], ['--json'], ['--yes']].map((flags) => user.run('apply', file, ...flags).stdout);
  expect(shown.join()).not.toContain('opensesame');
  expect([fs.readlinkSync(user.path('c.json')), modeOf(target)]).toEqual([target, 0o640]);
  expect(user.read(target)).toContain('ours');
  expect(modeOf(user.path('~/.skillwright/changes/1/undo.json'))).toBe(0o600);
});

test('a folder or a link takes the place of another, which undo brings back unless the new one was edited', () => {
  const user = newUser();
  user.write('a/old.md', 'old');
  user.write('b/old.md', 'old');
  const folder = placeFolder(user.path('a'), [{ path: 'scripts/run.sh', bytes: 'new', mode: 0o755 }]);
  const file = plan(user, folder, placeLink(user.path('b'), user.path('a')));
  user.run('apply', file, '--yes');
  expect([user.read('b/scripts/run.sh'), user.exists('a/old.md')]).toEqual(['new', false]);
  expect(user.json('apply', file, '--yes').change.status).toBe('unchanged');
  user.write('a/notes.md', 'mine');
  expect(user.json('undo', '--yes').error).toMatchObject({
    code: 'conflict',
    message: expect.stringContaining('(added: notes.md)'),
    hint: expect.stringContaining('Move what was added'),
  });
  user.write('a/scripts/run.sh', 'edited');
  expect(user.json('undo', '--yes').error).toMatchObject({
    message: expect.stringContaining('(added: notes.md; edited: scripts/run.sh)'),
    hint: expect.stringContaining('the whole folder'),
  });
  user.write('a/scripts/run.sh', 'new');
  user.remove('a/notes.md');
  user.run('undo', '--yes');
  expect([user.read('a/old.md'), user.read('b/old.md'), user.exists('a/scripts')]).toEqual(['old', 'old', false]);
  user.run('undo', '2', '--yes');
  expect(user.read('b/scripts/run.sh')).toBe('new');
});

test('undo passes over a folder that its user has deleted, and still brings back the one before', () => {
  const user = newUser();
  user.write('a/old', 'old');
  const steps = ['a', 'b'].map((name) => placeFolder(user.path(name), [{ path: 'new', bytes: 'new' }]));
  user.run('apply', plan(user, ...steps), '--yes');
  for (const name of ['a', 'b']) user.remove(name);
  expect(user.json('undo', '--yes').change.status).toBe('applied');
  expect(fs.readdirSync(user.project, { recursive: true })).toHaveLength(2);
  expect(user.read('a/old')).toBe('old');
});

test.each([
  ['whole', (user) => [placeFolder(user.path('a'), [{ path: 'new', bytes: 'new' }])]],
  ['file by file', (user) => ['new', 'more'].map((name) => writeFile(user.path(`a/${name}`), 'new'))],
  ['as a config', (user) => [editConfig(user.path('a/new'), 'json', [{ at: ['ours'], after: 1 }])]],
])('undo says that it did not find a folder that was written %s and then renamed', (_, stepsOf) => {
  const user = newUser();
  user.run('apply', plan(user, ...stepsOf(user)), '--yes');
  expect(user.json('undo', '--dry-run').missing).toEqual([]);
  fs.renameSync(user.path('a'), user.path('b'));
  expect(user.json('undo', '--dry-run').missing).toEqual([user.path('a')]);
  const { stdout } = user.run('undo', '--yes');
  expect(stdout).toMatch(/Not found, and so not taken back: .*a\./);
  expect(stdout).not.toContain(': done');
  expect(user.exists('b/new')).toBe(true);
});

test.skipIf(!fs.existsSync('/dev/shm'))('a folder moves to another file system and back', () => {
  const user = newUser();
  const elsewhere = fs.mkdtempSync('/dev/shm/skillwright-');
  onTestFinished(() => fs.rmSync(elsewhere, { recursive: true }));
  fs.chmodSync(user.write('a/run.sh', 'x'), 0o750);
  fs.symlinkSync('run.sh', user.path('a/link'));
  user.run('apply', plan(user, move(user.path('a'), `${elsewhere}/archive/a`)), '--yes');
  expect([user.exists('a'), user.read(`${elsewhere}/archive/a/link`)]).toEqual([false, 'x']);
  user.run('undo', '--yes');
  expect([modeOf(user.path('a/run.sh')), fs.readlinkSync(user.path('a/link'))]).toEqual([0o750, 'run.sh']);
  expect(fs.readdirSync(elsewhere)).toEqual([]);
});

test('a plan from a later release, or any other file, is refused', () => {
  const user = newUser();
  expect(user.json('apply', user.write('a.json', { version: 2 })).error.code).toBe('newer_format');
  expect(user.json('apply', user.write('b.json', { name: 'x' })).error.code).toBe('invalid_plan');
});

test('a plan that is nested without end is refused', () => {
  const user = newUser();
  const text = user.read(plan(user, ours(user.path('c.json')))).replace('"x"', '['.repeat(1e5) + ']'.repeat(1e5));
  expect(user.json('apply', user.write('deep.json', text)).error.code).toBe('invalid_plan');
});

test('an edit that would take a file past the limit is refused before anything is written', () => {
  const user = newUser();
  const file = user.write('big.md', Buffer.alloc(128 * 2 ** 20, 'text\n'));
  const step = editConfig(file, 'text', [{ at: ['ours'], after: 'More.' }]);
  expect(user.json('apply', plan(user, step), '--yes').error.code).toBe('file_too_large');
  expect(fs.statSync(file).size).toBe(128 * 2 ** 20);
});
