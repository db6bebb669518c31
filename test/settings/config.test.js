import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const FILE = '~/.skillwright/config.yaml';

test('set, get, unset and list keep comments and line ends', () => {
  const user = newUser();
  user.write(FILE, '\ufeff# mine\r\nlibrary:\r\nhooks:\r\n  paused: yes # for now\r\n');
  expect(user.json('config', 'get', 'Hooks.Paused').value).toBe(true);
  expect(user.json('config', 'set', 'library.roots', '~/a: b', '#c').value).toEqual(['~/a: b', '#c']);
  expect(user.read(FILE)).toMatch(/# mine\r\n[\s\S]*paused: yes # for now\r\n/);
  expect(user.json('config', 'unset', 'library.roots').value).toEqual([]);
  expect(user.json('config', 'list').settings).toContainEqual({
    key: 'hooks.paused',
    value: true,
    default: false,
    description: expect.any(String),
  });
});

test.each([
  [['set', 'hooks.paused', 'perhaps'], 'invalid_settings'],
  [['set', 'hooks.pasued', 'true'], 'unknown_setting'],
  [['set', 'allow', 'everything'], 'invalid_settings'],
  [['get', 'nothing'], 'unknown_setting'],
])('config %j is refused and writes nothing', (args, code) => {
  const user = newUser();
  expect(user.json('config', ...args)).toMatchObject({ exit: 2, error: { code } });
  expect(user.exists(FILE)).toBe(false);
});

test.each([
  ['hooks: [', /not valid YAML/],
  ['hooks:\n  pasued: true', /at hooks: .*pasued/],
  ['hooks: &a {pausedIn: [*a]}', /alias stands inside its own anchor/],
  ['version: 2', /format version 2/],
])('the settings %j are an error that names the cause', (text, message) => {
  const user = newUser();
  user.write(FILE, text);
  expect(user.json('list').error.message).toMatch(message);
  expect(user.json('config', 'set', 'library.plugins', 'false').exit).not.toBe(0);
  expect(user.read(FILE)).toBe(text);
});

test('edit adopts valid text, and keeps invalid text aside for the next edit', () => {
  const user = newUser();
  const editWith = (script) => {
    const editor = user.write(
      'editor.cjs',
      `const fs = require('fs'), file = process.argv[2]; fs.writeFileSync(file, fs.readFileSync(file, 'utf8')${script});`,
    );
    return user.json('config', 'edit', { env: { EDITOR: `node "${editor}"` } });
  };
  expect(editWith(` + 'hooks: {pasued: true}'`).exit).toBe(2);
  expect(user.json('config', 'get', 'hooks.paused').value).toBe(false);
  expect(editWith(`.replace('pasued', 'paused')`).exit).toBe(0);
  expect(user.json('config', 'get', 'hooks.paused').value).toBe(true);
});

test('a list may be typed with commas, but one inside a folder name or a number stays', () => {
  const user = newUser();
  const set = (...words) => user.json('config', 'set', 'protected.skills', ...words).value;
  expect(set('pay,', 'rota，工资, ~/a, ~/Smith, Jo/b', '0,30')).toEqual([
    'pay',
    'rota',
    '工资',
    '~/a',
    '~/Smith, Jo/b',
    '0,30',
  ]);
  expect(set('["a, b"]')).toEqual(['a, b']);
  expect(set('')).toEqual([]);
  user.write('~/.skillwright/config.yaml', 'protected:\n  skills: pay, rota\n');
  user.skill('~/.claude/skills/rota');
  user.run('gc', 'rota', '--yes');
  expect(user.exists('~/.claude/skills/rota')).toBe(true);
  expect(user.json('config', 'get', 'gc').error.hint).toContain('gc.unusedDays');
});

test('a number may stand in quotes, and a key with no value has its default', () => {
  const user = newUser();
  user.write(FILE, 'gc:\n  unusedDays: "45"\neval:\n  runs:\n  profile: "7"\n');
  const values = Object.fromEntries(user.json('config', 'list').settings.map(({ key, value }) => [key, value]));
  expect(values).toMatchObject({ 'gc.unusedDays': 45, 'eval.runs': 3, 'eval.profile': '7' });
});

test('a folder that is typed is the one in the working folder', () => {
  const user = newUser();
  user.write('client/notes.md', '');
  const set = (...words) => user.json('config', 'set', ...words).value;
  const client = user.path('client');
  expect(set('transcripts.exclude', 'client', './later', '*/secret-*', '~/a', 'work/b')).toEqual([
    client,
    user.path('later'),
    '*/secret-*',
    '~/a',
    'work/b',
  ]);
  expect(set('hooks.pausedIn', '.', { cwd: 'client' })).toEqual([client]);
  expect(set('protected.skills', 'client', 'client/')).toEqual(['client', client]);
});

test('edit does not take back a setting that was made while the editor was open', () => {
  const user = newUser();
  const editor = user.write(
    'editor.cjs',
    `const fs = require('fs'), draft = process.argv[2];
    fs.appendFileSync(draft, '# mine');
    fs.writeFileSync(draft.replace('.draft', ''), 'hooks: {paused: true}');`,
  );
  expect(user.json('config', 'edit', { env: { EDITOR: `node "${editor}"` } }).error.code).toBe('conflict');
  expect(user.json('config', 'get', 'hooks.paused').value).toBe(true);
  expect(user.read('~/.skillwright/config.draft.yaml')).toContain('# mine');
});

test('an edit by hand holds at once, even one that only puts the keys in another order', () => {
  const user = newUser();
  user.skill('~/.claude/skills/one');
  user.run('list');
  for (const names of [
    ['One', 'Two'],
    ['One', 'Two'],
    ['Two', 'One'],
  ]) {
    user.write(
      '~/.skillwright/config.yaml',
      `map:\n  categories:\n${names.map((name) => `    ${name}: [word]\n`).join('')}`,
    );
    expect(Object.keys(user.json('config', 'get', 'map.categories').value)).toEqual(names);
  }
});

test('a fault that the file had before is not blamed on the new value', () => {
  const user = newUser();
  const file = user.write('~/.skillwright/config.yaml', 'hooks: {pased: true}\n');
  expect(user.json('config', 'set', 'hooks.paused', 'false').error).toMatchObject({
    message: expect.stringContaining(file),
    hint: expect.stringContaining('config edit'),
  });
});

test('unset removes a key that is no setting, and neither a heading nor a key that is not there', () => {
  const user = newUser();
  user.write(FILE, 'version: 1\ngc:\n  unusedDays: 9\n  unsued: 3\n');
  expect(user.json('config', 'list').error.code).toBe('invalid_settings');
  for (const key of ['gc', 'gc.other']) expect(user.json('config', 'unset', key).error.code).toBe('unknown_setting');
  expect(user.json('config', 'unset', 'gc.unsued').exit).toBe(0);
  expect(user.json('config', 'get', 'gc.unusedDays').value).toBe(9);
  user.write(FILE, 'hooks: true\n');
  expect(user.json('config', 'unset', 'hooks').exit).toBe(0);
  expect(user.json('config', 'get', 'hooks.paused').value).toBe(false);
});

test('unset removes the mistakes of a file one at a time, and leaves a newer file alone', () => {
  const user = newUser();
  const broken = 'gc: {unusedDays: soon, unsued: 3}\ntranscripts: {exclude: [~/private, 5]}\nhooks: {pased: true}\n';
  user.write(FILE, broken);
  expect(user.json('config', 'unset', 'hooks.paused').error.message).not.toContain('removed');
  expect(user.json('config', 'unset', 'gc.unsued', '--dry-run').error.message).not.toContain('removed');
  expect(user.read(FILE)).toBe(broken);
  for (const key of ['gc.unsued', 'transcripts.exclude.1', 'gc.unusedDays'])
    expect(user.json('config', 'unset', key).error.message).toMatch(`${key} is removed, but `);
  expect(user.json('config', 'unset', 'hooks.pased').exit).toBe(0);
  expect(user.json('config', 'get', 'transcripts.exclude').value).toEqual(['~/private']);
  const newer = 'version: 99\nlater: true\n';
  user.write(FILE, newer);
  for (const key of ['later', 'version']) expect(user.json('config', 'unset', key).exit).not.toBe(0);
  expect(user.read(FILE)).toBe(newer);
});

test('a mapping may be typed as pairs', () => {
  const { value } = newUser().json('config', 'set', 'mine.exclude', 'stock quotes, shares: market', 'tides: harbour');
  expect(value).toEqual({ 'stock quotes, shares': 'market', tides: 'harbour' });
});

test('settings that are not UTF-8 are refused, since a misread path would exclude nothing', () => {
  const user = newUser();
  user.write(FILE, Buffer.from('transcripts:\n  exclude: [~/\xbf\xcd\xbb\xa7]\n', 'latin1'));
  for (const args of [['usage'], ['config', 'set', 'gc.unusedDays', '9']])
    expect(user.json(...args).error.message).toContain('is not UTF-8');
  user.write(FILE, Buffer.from('# caf\xe9\n', 'latin1'));
  expect(user.json('usage').exit).toBe(0);
  expect(user.json('config', 'edit', { env: { EDITOR: 'true' } }).error.message).toContain('is not UTF-8');
  expect(fs.readFileSync(user.path(FILE), 'latin1')).toBe('# caf\xe9\n');
});
