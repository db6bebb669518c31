import fs from 'node:fs';
import { expect, test } from 'vitest';
import { versionFor } from '../../src/release/publish/history.js';
import { newUser } from '../support/user.js';
import { canRun, each, edit, gitIn, recordProof, tideSkill } from './kit.js';

test('hosts get a copy or a link; an edit there is a conflict that stops no other destination', () => {
  const user = newUser();
  tideSkill(user);
  user.write('blocked', 'A file.');
  const destinations = {
    claude: 'claude',
    codex: { to: 'codex', link: true },
    broken: user.path('blocked/skills'),
    elsewhere: { to: 'hermes', skills: ['winds'] },
  };
  user.write('~/.skillwright/config.yaml', { publish: { destinations } });
  const publish = (...args) => user.json('publish', ...args, { cwd: 'tides/scripts' });
  expect(publish()).toMatchObject({ exit: 3, status: 'unconfirmed' });
  expect(user.exists('~/.claude')).toBe(false);
  const first = publish('--yes');
  expect(first).toMatchObject({ exit: 1, version: '1.0.0' });
  expect(each(first, 'result')).toEqual(['published', 'published', 'failed']);
  expect(fs.realpathSync(user.path('~/.agents/skills/tides'))).toContain(user.path('~/.skillwright/releases'));
  expect(canRun(user, '~/.claude/skills/tides/scripts/read.sh')).toBe(true);

  user.remove('blocked');
  user.write('~/.claude/skills/tides/scripts/__pycache__/a.pyc', '');
  expect(each(publish('--yes'), 'result')).toEqual(['unchanged', 'unchanged', 'published']);
  edit(user);
  user.write('~/.agents/skills/tides/theirs.md', 'Edited through the link.');
  expect(each(publish('--status'), 'state')).toEqual(['behind', 'drifted', 'behind']);
  const second = publish('--yes', '--bump', 'minor');
  expect([second.version, ...each(second, 'result')]).toEqual(['1.1.0', 'published', 'conflict', 'published']);
  expect(user.exists('~/.agents/skills/tides/theirs.md')).toBe(true);
  user.run('undo', '--yes');
  const third = publish('--yes', '--bump', 'minor', '--overwrite');
  expect([third.version, ...each(third, 'state')]).toEqual(['1.1.0', 'behind', 'drifted', 'behind']);
  expect(each(third, 'verified')).toEqual([true, true, true]);
});

test("the user's keys behind a link are a conflict only once the link would leave them behind", () => {
  const user = newUser();
  tideSkill(user);
  const publish = (...args) => user.json('publish', 'tides', '--to', './host', '--yes', ...args);
  publish('--link');
  user.write('host/tides/.env', 'A=1');
  expect(each(publish('--link', '--overwrite'), 'result')).toEqual(['unchanged']);
  edit(user);
  expect(each(publish('--link'), 'result')).toEqual(['conflict']);
  expect(each(publish(), 'result')).toEqual(['published']);
  expect(user.read('host/tides/.env')).toBe('A=1');
});

test("a copy that takes a link's place keeps the edits behind it as the hint says", () => {
  const user = newUser();
  tideSkill(user);
  const publish = (...args) => user.json('publish', 'tides', '--to', './host', '--yes', ...args).destinations[0];
  publish('--link');
  const behind = fs.realpathSync(user.path('host/tides'));
  for (const inner of ['SKILL.md', 'notes.md', 'data/a.txt', 'more']) user.write(`host/tides/${inner}`, `My ${inner}`);
  for (const inner of ['data', 'more/b.txt']) user.write(`tides/${inner}`, 'New.');
  expect(publish().error.hint).toContain('NAME.orig');
  expect(publish('--overwrite')).toMatchObject({
    result: 'published',
    kept: ['notes.md'],
    setAside: ['SKILL.md.orig', 'data.orig', 'more.orig'],
  });
  const read = (inner) => user.read(`host/tides/${inner}`);
  expect(['SKILL.md.orig', 'data.orig/a.txt', 'more.orig'].map(read)).toEqual([
    'My SKILL.md',
    'My data/a.txt',
    'My more',
  ]);
  expect([read('SKILL.md'), user.read(`${behind}/SKILL.md`)]).toEqual([user.read('tides/SKILL.md'), 'My SKILL.md']);
  expect(publish().result).toBe('unchanged');
  expect(user.run('undo', '--yes').status).toBe(0);
  expect(fs.realpathSync(user.path('host/tides'))).toBe(behind);
});

test.each(['SKILL.md.orig', 'notes.bak'])('a link never takes the place of a copy that holds %s', (saved) => {
  const user = newUser();
  tideSkill(user);
  const publish = (...args) => user.json('publish', 'tides', '--to', './host', '--yes', ...args);
  publish();
  user.write(`host/tides/${saved}`, 'My edit.');
  user.write('host/tides/.DS_Store', '');
  expect(each(publish('--link'), 'result')).toEqual(['conflict']);
  user.remove(`host/tides/${saved}`);
  expect(each(publish('--link'), 'result')).toEqual(['published']);
  expect(user.json('install', 'tides', '--to', 'host').error.hint).toContain('./host for a folder');
});

test('a name still means the original once its copies share it', () => {
  const user = newUser();
  tideSkill(user, '~/.claude/skills/tides');
  const publish = () => user.json('publish', 'tides', '--to', 'codex', '--to', 'gemini', '--to', 'claude', '--yes');
  expect(each(publish(), 'result')).toEqual(['published', 'unchanged']);
  edit(user, '~/.claude/skills/tides');
  expect(each(publish(), 'state')).toEqual(['behind', 'current']);
  expect(user.exists('~/.claude/skills/tides/evals')).toBe(true);
});

test('a repository gets one commit of the package alone, and never loses one', async () => {
  const user = newUser();
  tideSkill(user);
  const [remote, own, theirs] = ['remote.git', '.', '~/theirs'].map((folder) => gitIn(user, folder));
  remote('init', '--bare');
  user.write('unrelated.txt', 'Work in progress.');
  for (const args of [['init'], ['add', 'unrelated.txt'], ['remote', 'add', 'origin', user.path('remote.git')]])
    own(...args);
  user.write('~/.gitconfig', '[core]\n autocrlf = true\n');
  user.write('tides/references/dos.txt', 'Two\r\nlines\r\n');
  const publish = (...args) => user.json('publish', 'tides', '--to', 'git:origin', '--yes', ...args);
  const changelog = '--amend $(touch ran) `touch ran`; "潮"';

  expect(publish()).toMatchObject({ exit: 3, destinations: [{ error: { code: 'unproven' } }] });
  expect(publish('--unproven', { env: { CI: 'true' } }).exit).toBe(3);
  const plan = user.run('publish', 'tides', '--to', 'remote.git', '--unproven', '--dry-run');
  expect(plan.stdout).toContain('`undo` cannot take this back');
  expect(publish('--unproven', `--changelog=${changelog}`)).toMatchObject({
    exit: 0,
    destinations: [{ verified: true }],
  });
  expect(user.read('tides-workspace/ledger.jsonl')).toContain('release.unproven');
  expect(remote('log', '--format=%B', 'tides-v1.0.0')).toBe(`Publish tides 1.0.0\n\n${changelog}`);
  expect(remote('ls-tree', '-r', '--name-only', 'main')).not.toMatch(/unrelated|evals/);
  expect(own('status', '--short')).toContain('A  unrelated.txt');
  expect(user.json('install', 'remote.git', '--yes').skills).toMatchObject([
    { verification: { basis: { kind: 'manifest' } } },
  ]);

  const push = (file) => {
    theirs('pull');
    user.write(`~/theirs/${file}`, 'Theirs.\n');
    for (const args of [['add', '.'], ['commit', '-m', file], ['push']]) theirs(...args);
  };
  theirs('clone', user.path('remote.git'), '.');
  push('skills/tides/evals/case.md');
  user.remove('tides/references/dos.txt');
  await recordProof(user, { verdict: 'keep', test: 'failed' });
  expect(publish('--unproven').destinations[0].error.code).toBe('disproven');
  await recordProof(user, { test: 'passed' });
  expect(publish('--version', '1.0.0').error.code).toBe('version_taken');
  expect(publish()).toMatchObject({ exit: 0, version: '1.0.1', unproven: [] });
  expect(remote('diff', '--name-status', 'main~', 'main')).toBe(
    'M\tskills/tides.manifest.json\nD\tskills/tides/references/dos.txt',
  );
  push('skills/tides/notes.md');
  expect(publish()).toMatchObject({ exit: 1, destinations: [{ result: 'conflict', differing: ['notes.md'] }] });
  remote('tag', 'tides-v5.0.0', 'tides-v1.0.0');
  expect(publish('--overwrite', '--version', '5.0.0').destinations[0].error.code).toBe('version_taken');
  expect(publish('--overwrite', '--version', '4.0.0').destinations[0].error.code).toBe('version_behind');
  expect(publish('--overwrite').exit).toBe(0);
  expect(remote('rev-list', '--count', 'main')).toBe('5');
});

test('a version follows the last release, and the same bytes keep theirs', () => {
  const next = (versions, options, declared) =>
    versionFor(
      { frontmatter: { metadata: { version: declared } }, manifest: { digest: 'new' } },
      versions.map((version) => ({ version, digest: 'old' })),
      options,
    );
  expect(next([], {}, '0.3.0')).toBe('0.3.0');
  expect(next(['1.10.0', '1.9.0'], {}, '1.2.0')).toBe('1.10.1');
  expect(next(['1.9.0'], {}, 'v1.10.0')).toBe('1.10.0');
  expect(next(['1.2.3'], { bump: 'major' })).toBe('2.0.0');
  expect(next(['2.0.0-beta.1'], { bump: 'minor' })).toBe('2.0.0');
  expect(next(['2.0.0-beta.1', '2.0.0'], {})).toBe('2.0.1');
  const rising = ['1.9.0', '1.10.0', '2.0.0-alpha', '2.0.0-beta.2', '2.0.0-beta.10', '2.0.0', '2.0.1-rc.1'];
  for (const [place, version] of rising.entries()) {
    expect(next(rising.slice(0, place), { version })).toBe(version);
    for (const higher of rising.slice(place + 1)) expect(() => next([higher], { version })).toThrow('which is higher');
  }
});

test("a clone keeps the line ends where the author's .gitattributes asks for that", () => {
  const user = newUser();
  tideSkill(user);
  user.write('tides/.gitattributes', '* -text\n');
  gitIn(user, 'remote.git')('init', '--bare');
  expect(user.json('publish', 'tides', '--to', 'remote.git', '--unproven', '--yes').exit).toBe(0);
  gitIn(user, 'clone')('-c', 'core.autocrlf=true', 'clone', user.path('remote.git'), '.');
  expect(user.json('verify', 'clone/skills/tides')).toMatchObject({ ok: true, basis: { kind: 'manifest' } });
});

test('a new link names the edit behind another one, which it would undo', () => {
  const user = newUser();
  tideSkill(user);
  const link = (to) => user.json('publish', './tides', '--to', to, '--link', '--yes');
  link('./first');
  edit(user, 'first/tides');
  expect(each(link('./first'), 'error')[0].message).toBe('It was changed since the last publish.');
  expect(each(link('./second'), 'error')[0].message).toContain('edited through another link');
  user.write('third/tides/notes.txt', 'Mine.');
  expect(each(link('./third'), 'differing')[0]).toContain('notes.txt');
});

test('a destination behind a broken link is a failure, and no wrong usage', () => {
  const user = newUser();
  tideSkill(user);
  user.link('out', 'nowhere/deeper');
  expect(user.json('publish', './tides', '--to', './out', '--yes').exit).toBe(1);
});

test('a skill that someone removed from a repository is not put back unasked', () => {
  const user = newUser();
  tideSkill(user);
  gitIn(user, 'team.git')('init', '--bare');
  const publish = (...more) => user.json('publish', './tides', '--to', './team.git', '--unproven', '--yes', ...more);
  publish();
  const theirs = gitIn(user, 'theirs');
  theirs('clone', user.path('team.git'), '.');
  theirs('rm', '-r', 'skills');
  theirs('commit', '-m', 'Withdraw it');
  theirs('push');
  expect(each(publish(), 'error')[0].message).toBe('It was removed since the last publish.');
  expect(each(publish('--overwrite'), 'result')).toEqual(['published']);
});

test.skipIf(process.platform === 'win32')('a change of run bits alone is a new version', () => {
  const user = newUser();
  tideSkill(user);
  gitIn(user, 'bare')('init', '--bare');
  const publish = (...args) => user.json('publish', 'tides', '--to', 'git:./bare', '--unproven', '--yes', ...args);
  expect(publish().version).toBe('1.0.0');
  fs.chmodSync(user.path('tides/scripts/read.sh'), 0o644);
  expect(publish('--version', '1.0.0').error.code).toBe('version_taken');
  expect([publish().version, publish('--bump', 'minor').version]).toEqual(['1.0.1', '1.0.1']);
  expect(gitIn(user, 'bare')('ls-tree', '-r', 'tides-v1.0.1')).toMatch(/100644 .*read\.sh/);
  const [{ error }] = user.json('publish', 'tides', '--to', 'git:bare').destinations;
  expect(error).toMatchObject({ code: 'no_remote', hint: expect.stringContaining('git:./bare') });
});

test('install says that a copy was published', () => {
  const user = newUser();
  tideSkill(user);
  user.run('publish', 'tides', '--to', 'claude', '--yes');
  edit(user);
  expect(user.run('install', './tides', '--dry-run').stdout).toContain('was put there by `skillwright publish`');
});
