// What the user or the skill put beside a package stays there.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';
import { canRun, each, edit, named, tideSkill } from './kit.js';

const THERE = '~/.claude/skills/tides';
const at = (inner) => `${THERE}/${inner}`;
const install = (user) => user.json('install', 'tides', '--to', 'claude', '--yes');
const undo = (user, ...id) => user.json('undo', ...id, '--yes').change.status;

/** Each file's text and each link's target, by its path. */
function contents(user, folder = THERE) {
  const top = user.path(folder);
  return Object.fromEntries(
    fs.readdirSync(top, { withFileTypes: true }).flatMap(({ name }) => {
      const stats = fs.lstatSync(`${top}/${name}`);
      if (stats.isSymbolicLink()) return [[name, `to ${fs.readlinkSync(`${top}/${name}`)}`]];
      if (stats.isFile()) return [[name, user.read(`${top}/${name}`)]];
      return Object.entries(contents(user, `${top}/${name}`)).map(([inner, text]) => [`${name}/${inner}`, text]);
    }),
  );
}

test('an update removes only what the last one brought, and undo spares what came since', () => {
  const user = newUser();
  tideSkill(user);
  user.write('tides/config.json', { port: '' });
  install(user);
  const own = ['config.json', 'data/ports.db', '.env', 'scripts/mine.sh', 'node_modules/a/index.js'];
  for (const inner of own) user.write(at(inner), inner);
  user.link(at('charts'), '~');
  const inodes = () => own.map((inner) => fs.statSync(user.path(at(inner))).ino);
  const [before, places] = [contents(user), inodes()];
  expect(install(user).change.status).toBe('unchanged');

  user.remove('tides/references');
  fs.chmodSync(user.path('tides/scripts/read.sh'), 0o644);
  expect(install(user).skills[0].placements[0].kept).toEqual([
    '.env',
    'charts',
    'config.json',
    'data',
    'scripts/mine.sh',
  ]);
  expect([inodes(), user.exists(at('references')), canRun(user, at('scripts/read.sh'))]).toEqual([
    places,
    false,
    false,
  ]);
  user.write(at('data/later.db'), 'later');
  expect(undo(user)).toBe('applied');
  expect(contents(user)).toEqual({ ...before, 'data/later.db': 'later' });
});

test("whatever is in a new version's way is kept under another name, and no link is written through", () => {
  const user = newUser();
  tideSkill(user);
  for (const inner of ['was-file', 'was-folder/a.txt', 'dropped.txt']) user.write(`tides/${inner}`, 'First.');
  install(user);
  for (const inner of ['config.json', 'config.json.orig', 'dropped.txt']) user.write(at(inner), `My ${inner}`);
  edit(user, THERE);
  user.write('~/outside/a.txt', 'Outside.');
  user.link(at('linked'), '~/outside');
  user.link(at('linked.txt'), '~/outside/a.txt');
  const before = contents(user);

  for (const inner of ['was-file', 'was-folder', 'dropped.txt']) user.remove(`tides/${inner}`);
  const fresh = ['was-file/a.txt', 'was-folder', 'config.json', 'linked/a.txt', 'linked.txt'];
  for (const inner of fresh) user.write(`tides/${inner}`, 'Second.');
  const [{ kept, difference }] = install(user).skills[0].placements;
  const after = contents(user);
  expect(after).toMatchObject({
    ...Object.fromEntries(fresh.map((inner) => [inner, 'Second.'])),
    ...{ 'SKILL.md': user.read('tides/SKILL.md'), 'SKILL.md.orig': before['SKILL.md'], 'linked.orig': before.linked },
    ...{ 'config.json.2.orig': 'My config.json', 'config.json.orig': 'My config.json.orig' },
  });
  expect([kept, user.read('~/outside/a.txt')]).toEqual([['dropped.txt'], 'Outside.']);
  expect(difference).toContain('-One more line.');
  expect([undo(user), contents(user)]).toEqual(['applied', before]);
  expect([undo(user, '3'), contents(user)]).toEqual(['applied', after]);
});

test("a folder that replaces a link gets the user's files, and the link's target stays as it is", () => {
  const user = newUser();
  tideSkill(user);
  user.json('install', 'tides', '--to', './shared', '--yes');
  fs.chmodSync(user.write('shared/tides/.env', 'A=1'), 0o600);
  user.link(THERE, 'shared/tides');
  const before = contents(user, 'shared/tides');
  user.remove('tides/references');
  expect(install(user).skills[0].placements).toMatchObject([{ isLink: true, kept: ['.env'] }]);
  expect(Object.keys(contents(user))).toEqual(['.env', 'SKILL.md', 'scripts/read.sh']);
  expect([fs.statSync(user.path(at('.env'))).mode & 0o077, contents(user, 'shared/tides')]).toEqual([0, before]);
});

test('an untouched install is known by its digest where its files were never noted', () => {
  const user = newUser();
  tideSkill(user);
  install(user);
  user.remove('~/.skillwright/placed');
  user.write(at('.env'), 'A=1');
  user.remove('tides/references');
  edit(user);
  install(user);
  expect(Object.keys(contents(user))).toEqual(['.env', 'SKILL.md', 'scripts/read.sh']);
});

test("verify passes over an installed skill's own keys, and names what else was added or changed", () => {
  const user = newUser();
  tideSkill(user);
  install(user);
  for (const inner of ['.env', 'memory/ports.md']) user.write(at(inner), 'Mine.');
  expect(user.json('verify', THERE)).toMatchObject({ ok: true, passedOver: ['.env', 'memory/ports.md'] });
  expect(named(user.json('verify', THERE, '--strict'))).toContain('extra .env');
  user.write(at('scripts/more.sh'), '');
  edit(user, THERE);
  const found = user.json('verify', THERE);
  expect(named(found)).toEqual(['changed SKILL.md', 'extra scripts/more.sh']);
  expect(found.problems[1].message).toContain('added after the install');
});

test('caches and litter never stop an undo', () => {
  const user = newUser();
  tideSkill(user);
  install(user);
  for (const inner of ['scripts/__pycache__/a.pyc', '.DS_Store', 'SKILL.md~', '.venv/bin/python'])
    user.write(at(inner), '');
  expect([undo(user), user.exists(THERE)]).toEqual(['applied', false]);
});

test('publish takes keys for no edit, asks once about other files, and leaves both in place', () => {
  const user = newUser();
  tideSkill(user);
  const publish = (...more) => {
    edit(user);
    return each(user.json('publish', './tides', '--to', 'claude', '--yes', ...more), 'result')[0];
  };
  publish();
  for (const inner of ['.env', 'memory/ports.md', 'run.log']) user.write(at(inner), 'Mine.');
  expect(publish()).toBe('published');
  for (const inner of ['config.json', 'data/a.csv']) user.write(at(inner), 'Mine.');
  user.remove('tides/references');
  expect([publish(), publish('--overwrite')]).toEqual(['conflict', 'published']);
  user.write(at('data/b.csv'), 'Mine.');
  expect(publish()).toBe('published');
  expect(Object.values(contents(user)).filter((text) => text === 'Mine.')).toHaveLength(6);
  expect(user.exists(at('references'))).toBe(false);
  user.write('tides/config.json', '{}');
  expect(publish()).toBe('conflict');
});
