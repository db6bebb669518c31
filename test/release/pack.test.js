import { createHash } from 'node:crypto';
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sha256 } from '../../src/files/digest.js';
import { readZip } from '../../src/files/zip.js';
import { readHead } from '../../src/release/manifest.js';
import { zipFiles } from '../../src/release/pack/archive.js';
import { refusalByContent, screensFor } from '../../src/release/refusals/content.js';
import { refusalByName } from '../../src/release/refusals/names.js';
import { examine } from '../../src/release/verify/examine.js';
import { listFolder, neverShips } from '../../src/release/verify/folder.js';
import { newUser } from '../support/user.js';
import { edit, named, recordProof, signatureOf, TOKEN, tideSkill } from './kit.js';

const hashOf = (file) => sha256(fs.readFileSync(file));

test('the same files give the same bytes, whatever the place, the times, the modes and the time zone', async () => {
  const [user, other] = [newUser(), newUser({ TZ: 'Pacific/Kiritimati' })];
  tideSkill(user);
  tideSkill(other, 'deep/draft', { name: 'tides' });
  for (const file of ['.git/HEAD', 'scripts/__pycache__/a.pyc', '.DS_Store']) other.write(`deep/draft/${file}`, 'x');
  other.write('deep/draft/evals/leak.txt', TOKEN);
  fs.utimesSync(other.path('deep/draft/SKILL.md'), 1, 1);
  fs.chmodSync(other.path('deep/draft/scripts/read.sh'), 0o700);

  const [one, two] = [user.json('pack', 'tides', '--out', 'out'), other.json('pack', 'deep/draft', '--out', 'out')];
  for (const output of ['archive', 'manifest', 'report']) expect(hashOf(two[output])).toBe(hashOf(one[output]));
  expect(hashOf(one.archive)).toBe('1359f38d532c7f5533e382be9b99a489f223d6010e900bda5b2c0065fedb7d0a');
  expect(two.leftOut.map(({ path }) => path)).toEqual(['.DS_Store', '.git/', 'evals/', 'scripts/__pycache__/']);
  expect(one.gitattributes).toEqual({ file: user.path('tides/.gitattributes'), line: '* -text' });
  expect((await readZip(fs.readFileSync(one.archive), 'it')).map(({ path, executable }) => [path, executable])).toEqual(
    [
      ['tides/SKILL.md', false],
      ['tides/references/潮汐.md', false],
      ['tides/scripts/read.sh', true],
    ],
  );
  expect(user.json('verify', one.archive, '--manifest', one.manifest)).toMatchObject({ ok: true, digest: one.digest });
  edit(user);
  const changed = user.run('verify', 'tides', '--manifest', one.manifest);
  expect(changed).toMatchObject({ status: 1, stdout: expect.stringContaining('SKILL.md has changed.') });
  expect(user.json('pack', 'tides', '--out', 'out').error.code).toBe('output_exists');
  expect(user.json('pack', 'tides', '--out', 'tides/out').error.code).toBe('output_inside');
  expect(user.json('pack', 'tides', '--out', 'out', '--force', '--dry-run').exit).toBe(0);
  expect(hashOf(one.archive)).toBe(hashOf(two.archive));
});

test("the verifier knows pack's manifest for that of the files without parsing its list", async () => {
  const user = newUser();
  tideSkill(user);
  fs.chmodSync(user.write('tides/scripts/潮.sh', '#!/bin/sh\n'), 0o755);
  const { manifest } = user.json('pack', 'tides', '--out', 'out');
  const { sheets } = await examine(listFolder(user.path('tides'), neverShips));
  expect(readHead(manifest)([sheets[0].records])).toMatchObject({ name: 'tides' });
  expect(user.json('install', manifest).error.hint).toContain('tides.skill');
});

// Other systems cannot hold such a name.
test.runIf(process.platform === 'linux')(
  'a name that is not UTF-8 is refused as that, and stops no other skill',
  () => {
    const user = newUser();
    for (const name of ['good', 'odd']) user.skill(`set/${name}`, 'Plots tides. Use when asked about a harbour.');
    const inOdd = (...bytes) => Buffer.concat([Buffer.from(user.path('set/odd/x')), Buffer.from(bytes)]);
    fs.writeFileSync(inOdd(0xd6, 0xd0), 'Text');
    fs.mkdirSync(inOdd(0xce));
    const packed = user.json('pack', 'set', '--out', 'out');
    expect(packed.problems.map(({ code }) => code)).toEqual(['unportable_name', 'unportable_name']);
    expect(user.exists('out/good.skill')).toBe(true);
    expect(named(user.json('verify', 'set/odd'))).toContain('unportable_name x\ufffd\ufffd');
    expect(user.json('lint', 'set').error).toBeUndefined();
  },
);

test('the home folder is known however HOME spells it', () => {
  const user = newUser();
  tideSkill(user);
  user.write('tides/home.md', `${user.home}/x`);
  user.link('linked-home', user.home);
  for (const HOME of [`${user.home}/`, `${user.home}/.`, user.path('linked-home')])
    expect(named(user.json('pack', 'tides', '--dry-run', { env: { HOME } })), HOME).toEqual(['home_path home.md']);
});

test('every file that may not ship is named at once, and nothing is written', () => {
  const user = newUser();
  user.write('tides/SKILL.md', '---\nname: tides\n---\nNo description.\n');
  const files = { '.env': 'A=1', 'key.py': `key = "${TOKEN}"`, 'home.md': `${user.home}/x`, 'a.md': '', 'A.md': '' };
  for (const [file, content] of Object.entries(files)) user.write(`tides/${file}`, content);
  user.write('tides/work/.skillwright-workspace', '{}');
  user.link('tides/link', 'tides/SKILL.md');
  fs.truncateSync(user.write('tides/huge.bin', ''), 2 ** 32);
  const refused = user.json('pack', 'tides', '--out', 'out');
  expect(named(refused)).toEqual([
    ...['home_path home.md', 'link_refused link', 'lint SKILL.md', 'path_collision A.md', 'path_collision a.md'],
    ...['private_file .env', 'secret key.py', 'too_large huge.bin', 'workspace work'],
  ]);
  expect(refused).toMatchObject({ exit: 1, error: { code: 'refused' } });
  expect(JSON.stringify(refused)).not.toContain(TOKEN);
  expect(user.exists('out')).toBe(false);
});

test('private files are known by name, and their harmless neighbours are not', () => {
  const kinds = {
    private_file: '.env config/.env.local id_rsa',
    transcript: 'transcripts/a.md transcript.txt data/session-1.jsonl rollout-2027.jsonl',
    memory: 'MEMORY.md memory/2027-01-01.md .claude/settings.local.json CLAUDE.local.md',
    cookies: 'cookies.txt data/site-cookies.json trace.har storage_state.json',
    log: 'debug.log a/b.log.1 logs/today.txt .bash_history',
    workspace: 'tides-workspace/a.md PROGRESS.md x/iteration-1/eval-2/out.md',
    unportable_name: `CON a/nul.txt ab:c a?.md end. a\u202eb ${'长'.repeat(81)}`,
    undefined:
      '.env.example references/memory.md references/cookies.md references/google-workspace/a.md scripts/logs/read.py CHANGELOG.md data/train.jsonl console.md 潮汐.md',
  };
  for (const [code, paths] of Object.entries(kinds))
    for (const path of paths.split(' ')) expect(String(refusalByName(path)?.code), path).toBe(code);
});

test('a copy of a private file is as private, however its maker names it', () => {
  const marks = [
    ' copy',
    ' copy 2',
    ' (1)',
    '(1)',
    ' 2',
    ' - Copy',
    ' - Copy (2)',
    ' - 副本',
    '的副本',
    ' (another copy)',
    '_old',
    '.old',
    '_副本2',
  ];
  const originals = {
    private_file: ['.env', 'credentials.json', 'id_rsa'],
    memory: ['MEMORY.md'],
    cookies: ['cookies.json'],
    undefined: ['notes.md', '.env.example', 'id_rsa.pub'],
  };
  for (const [code, names] of Object.entries(originals)) {
    const copies = names.flatMap((name) => [
      `Copy of ${name}`,
      `${name}.backup`,
      `${name}.copy`,
      `${name}.bak`,
      `${name}~`,
      ...marks.map((mark) => name.replace(/(?<!^)\.\w+$|$/, `${mark}$&`)),
    ]);
    for (const path of copies) expect(String(refusalByName(path)?.code), path).toBe(code);
  }
  expect(['credentials.json.1', 'man/token.1'].map((path) => refusalByName(path)?.code)).toEqual([
    'private_file',
    undefined,
  ]);
});

test.each(['config.yaml.save', 'config.yaml.backup', 'config.yaml copy', 'config.yaml (2)'])(
  'the password in %s is refused as in its original',
  (name) => {
    const user = newUser();
    user.skill('demo');
    user.write(`demo/${name}`, 'db:\n  password: sunshine\n');
    expect(JSON.stringify(user.json('pack', 'demo'))).toContain(`${name} holds what looks like a password`);
  },
);

test('saved cookies are known by their content, and an account of them is not', () => {
  const codeOf = (path, data) =>
    refusalByContent(path, Buffer.from(typeof data === 'string' ? data : JSON.stringify(data, null, 2)), screensFor())
      ?.code;
  const cookie = { domain: '.harbour.net', httpOnly: true, name: 'sid', value: 'abcdef123456' };
  for (const saved of [
    [cookie],
    { cookies: [cookie], origins: [] },
    `\ufeff${JSON.stringify([cookie])}`,
    '#LWP-Cookies-2.0\n',
  ])
    expect(codeOf('state.json', saved)).toBe('cookies');
  const harmless = [{ domain: 'shop.example.com' }, { value: '<your session>' }, { httpOnly: { type: 'boolean' } }];
  for (const change of harmless) expect(codeOf('state.json', [{ ...cookie, ...change }])).toBeUndefined();
  expect(codeOf('sample-state.json', [cookie])).toBeUndefined();
  for (const path of ['templates/state.json', 'resample.json']) expect(codeOf(path, [cookie])).toBe('cookies');
});

test("a folder's plugin keeps its name when one skill is left", () => {
  const user = newUser();
  user.skill('kit/one');
  const nameOf = (source) =>
    user.json('pack', source, '--out', 'site', '--plugin', '--force').plugin.split(/[\\/]/).at(-1);
  expect([nameOf('kit'), nameOf('kit/one')]).toEqual(['kit', 'one']);
});

test('a password is found wherever it stands in a file, across chunks too', () => {
  const filler = fc.array(fc.constantFrom('word ', '7 ', 'v1.2.3-beta4 ', '潮汐 ', '\n', 'key '), { maxLength: 30 });
  const forms = fc.constantFrom('DB_PASSWORD=@', 'mysql -p@', 'sshpass -p @ ssh', '密码是 @', 'curl -u jo:@');
  const lead = fc.oneof(fc.nat(8), fc.integer({ min: 2 ** 16 - 200, max: 2 ** 16 }));
  const property = fc.property(lead, filler, forms, filler, (spaces, before, form, after) => {
    const codeOf = (value) => {
      const text = `${' '.repeat(spaces)}${before.join('')}\n${form.replace('@', value)}\n${after.join('')}`;
      return refusalByContent('notes.md', Buffer.from(text), screensFor('/home/kim'))?.code;
    };
    expect(['Harbour77north', '$HARBOUR77NORTH', '<harbour77north>'].map(codeOf)).toEqual([
      'password',
      undefined,
      undefined,
    ]);
  });
  fc.assert(property, { seed: 11, numRuns: 200 });
});

test('private content is known under any name and encoding', () => {
  const codeOf = (content, home = '/home/kim') => screensFor(home)('notes.txt')(Buffer.from(content))?.code;
  expect(codeOf('{"type":"summary"}\n{"sessionId":"1","uuid":"2","type":"user"}\n')).toBe('transcript');
  expect(codeOf('\ufeff\n{"sessionId":"1","uuid":"2","type":"user"}\n')).toBe('transcript');
  const [password, key] = [TOKEN.slice(4, 18), TOKEN.slice(4) + TOKEN.slice(6, 10)];
  expect(codeOf(`postgres://admin:${password}@db.corp.net:5432/prod`)).toBe('secret');
  expect(codeOf(`aws_secret_access_key = ${key}\n`)).toBe('secret');
  for (const login of [
    `${password}@localhost`,
    `${password}@db.example.com`,
    'Password123@db.corp.net',
    '$PW@db.corp.net',
  ])
    expect(codeOf(`postgres://admin:${login}/prod`), login).toBeUndefined();
  expect(codeOf('# Netscape HTTP Cookie File\n')).toBe('cookies');
  expect(codeOf(Buffer.from(`\ufeffkey ${TOKEN}`, 'utf16le'))).toBe('secret');
  for (const text of [
    'cd /home/kim',
    'file:///home/kim/a',
    '"/home/kim/a"',
    'In /home/kim.',
    '"\\/home\\/kim"',
    '"cd\\n/home/kim"',
  ])
    expect(codeOf(text), text).toBe('home_path');
  for (const text of ['"C:\\\\Users\\\\金\\\\a"', 'c:\\Users\\金', 'cd /c/Users/金/a', '/mnt/c/Users/金'])
    expect(codeOf(text, 'C:\\Users\\金'), text).toBe('home_path');
  for (const name of ['金 li', '金\\ li', '\\u91d1\\\\ li', '%E9%87%91%20li', '%e9%87%91%20li'])
    expect(codeOf(`file:///home/${name}/notes`, '/home/金 li'), name).toBe('home_path');
  expect(codeOf('file:///home/%E9%87%91%20lin/notes', '/home/金 li')).toBeUndefined();
  for (const text of [
    '/home/kimberly/a',
    'https://example.com/home/kim',
    'example.com\\/home\\/kim',
    '/home/user/a',
    '{"messages":[]}',
  ])
    expect(codeOf(text), text).toBeUndefined();
  expect(codeOf('/usr/bin', '/')).toBeUndefined();
});

test('the shortest secret is found wherever it lies, in any text', () => {
  const text = fc.string({ unit: fc.constantFrom(...'aB7-_./ \n,é潮'), maxLength: 60 });
  const property = fc.property(text, fc.constantFrom(...' =/\n"潮'), text, (before, sign, after) => {
    const bytes = Buffer.from([before, `${'AKIA'}Q7RM2ZXW9TN4VBLC`, after].join(sign));
    expect(screensFor()('notes.txt')(bytes, true)?.code).toBe('secret');
  });
  fc.assert(property, { numRuns: 500 });
});

test('a secret is found before, after and between blocks of encoded data', () => {
  const encoded = (length) => createHash('shake256', { outputLength: length }).update('seed').digest('base64');
  const lines = (length) => encoded(length).replace(/.{64}/g, '$&\r\n');
  const secrets = [TOKEN, `${'AKIA'}Q7RM2ZXW9TN4VBLC`, `-----BEGIN PRIVATE ${'KEY'}-----\n${lines(1200)}`];
  const blocks = fc.tuple(fc.constantFrom(encoded, lines), fc.nat(1500)).map(([form, length]) => form(length + 1));
  const property = fc.property(
    blocks,
    fc.constantFrom(...secrets),
    fc.constantFrom(...'\n,"'),
    blocks,
    (before, secret, between, after) => {
      const codeOf = (...parts) => screensFor()('data')(Buffer.from(parts.join(between)))?.code;
      expect([codeOf(before, secret, after), codeOf(before, after)]).toEqual(['secret', undefined]);
    },
  );
  fc.assert(property);
});

test('an archive of ours is never taken for a bomb', async () => {
  const zeros = (path, megabytes) => ({ path, content: Buffer.alloc(megabytes * 2 ** 20), executable: false });
  for (const files of [[zeros('one', 9)], Array.from('abcdefghi', (name) => zeros(name, 1))])
    expect(await readZip(Buffer.from(zipFiles(files)), 'it')).toHaveLength(files.length);
});

test('the manifest cites the audit and the verdict of these very bytes', async () => {
  const user = newUser();
  tideSkill(user);
  const packed = () => user.json('pack', 'tides', '--require-verified', '--force');
  const runTest = (requirements) => {
    const test = { id: 'reads', skill: 'tides', command: 'echo high', class: 'mechanical', requirements };
    user.write('skill-tests.yaml', { tests: [test] });
    user.run('test');
  };
  user.run('requirement', 'import', user.write('needs.md', '- R1 Read\n  - it reads\n- R2 Tell\n  - it tells\n'));
  runTest(['R1']);
  await recordProof(user, { verdict: 'inconclusive' });
  expect(named(packed())).toEqual(['not_audited', 'not_proven']);
  runTest(['R1', 'R2']);
  await recordProof(user, { verdict: 'keep' });
  expect(JSON.parse(user.read(packed().manifest)).evidence).toMatchObject({
    audit: { verified: 2, applicable: 2 },
    verdict: { verdict: 'keep', proven: true },
  });
  edit(user);
  expect(named(packed())).toEqual(['not_audited', 'not_proven']);
});

test('a folder of skills becomes a plugin and an index, and a bad skill stops no other', () => {
  const user = newUser();
  tideSkill(user, 'kit/tides');
  for (const name of ['winds', 'leaky']) user.skill(`kit/more/${name}`);
  user.write('kit/more/leaky/.env', '');
  const args = ['pack', 'kit', '--out', 'kit/site', '--plugin', '--well-known', '--force'];
  const first = user.json(...args);
  expect(first).toMatchObject({
    exit: 1,
    problems: [{ skill: 'leaky' }],
    packages: [{ name: 'winds' }, { name: 'tides' }],
  });
  for (const { url, digest } of JSON.parse(user.read(first.index)).skills)
    expect(`sha256:${hashOf(user.path(`kit/site/.well-known/agent-skills/${url}`))}`).toBe(digest);
  expect(JSON.parse(user.read(first.marketplace)).plugins).toMatchObject([{ name: 'kit', source: './plugins/kit' }]);
  user.remove('kit/more');
  expect(user.json(...args)).toMatchObject({ exit: 0, packages: [{ name: 'tides' }] });
  expect(fs.readdirSync(`${first.plugin}/skills`)).toEqual(['tides']);
});

test('from inside a skill, a bare pack takes that skill and writes beside it', () => {
  const user = newUser();
  user.write(
    'tide/SKILL.md',
    '---\nname: tide\ndescription: Reads tide tables. Use when asked for a tide.\n---\n\nRead them.\n',
  );
  expect(user.json('pack', { cwd: 'tide' }).archive).toBe(user.path('dist/tide.skill'));
});

test('a signed skill ships only while its signature is of its files', () => {
  const user = newUser();
  const text = fs.readFileSync(user.skill('tides', 'Reads tide tables. Use when planning a boat trip.'));
  const { path, content } = signatureOf([{ path: 'SKILL.md', content: text }]);
  user.write(`tides/${path}`, content);
  const ship = () => [user.json('pack', 'tides', '--force'), user.json('publish', 'tides', '--to', 'codex', '--yes')];
  expect(ship().map(({ exit }) => exit)).toEqual([0, 0]);
  edit(user);
  for (const answer of ship()) {
    expect(answer.exit).toBe(1);
    expect(JSON.stringify(answer)).toContain('skill.oms.sig is not of these files: SKILL.md has changed.');
  }
  user.write(`tides/${path}`, '{"messageSignature": {}}');
  expect(ship().map(({ exit }) => exit)).toEqual([0, 0]);
});
