// These import the verifier, so that Stryker's changes to it reach them.

import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { bundleOf, writeFiles } from '../../src/files/bundle.js';
import { sha256 } from '../../src/files/digest.js';
import { readHead, readManifest } from '../../src/release/manifest.js';
import { zipFiles } from '../../src/release/pack/archive.js';
import { refusalByContent, screensFor } from '../../src/release/refusals/content.js';
import { nextLabelledWord } from '../../src/release/refusals/labelled.js';
import { withArchive } from '../../src/release/verify/archive.js';
import { examine } from '../../src/release/verify/examine.js';
import { listFolder, neverShips } from '../../src/release/verify/folder.js';
import { filesOn, sheetOf, treeDigest } from '../../src/release/verify/sheets.js';
import { verify } from '../../src/release/verify/verify.js';
import { whyLeftOut } from '../../src/skill/digest.js';
import { findHazards } from '../../src/skill/hazards.js';
import { createContext } from '../../src/store/context.js';
import { jsonText } from '../../src/text/format.js';
import { newUser } from '../support/user.js';
import { withField, withWideSizes, zipOf } from '../support/zip.js';
import { mixedFiles, named, signatureOf, TOKEN } from './kit.js';

const file = (path, content, executable = false) => ({ path, content: Buffer.from(content), executable });
const FILES = [file('SKILL.md', 'One\nTwo\n'), file('scripts/run.sh', 'echo\n', true)];

function manifestOf(files, more = {}) {
  const listed = files.map(({ path, content, executable }) => ({
    ...{ path, size: content.length, sha256: sha256(content) },
    ...(executable && { executable }),
  }));
  return { version: 1, name: 'demo', digest: bundleOf(files).digest, ...more, files: listed };
}

function scene() {
  const user = newUser();
  const context = createContext({ env: user.env, cwd: user.project });
  const check = (target, options, given) => verify({ ...context, ...given }, target, options);
  const folder = (files, name = 'demo') => {
    fs.rmSync(user.path(name), { recursive: true, force: true });
    writeFiles(user.path(name), files);
    return name;
  };
  const archive = (files, top = 'demo/') => user.write('demo.skill', Buffer.from(zipFiles(files, top)));
  /** The problems of these files, which must be the same in a folder and in an archive, and by a manifest as `pack` prints it. */
  const problems = async (files, manifest = manifestOf(files)) => {
    const inFolder = named(await check(folder(files), { manifest }));
    expect(named(await check(archive(files), { manifest }))).toEqual(inFolder);
    const inOrder = manifest.files.toSorted((a, b) => Buffer.compare(Buffer.from(a.path), Buffer.from(b.path)));
    const printed = user.write('printed.json', jsonText({ ...manifest, files: inOrder }));
    expect(named(await check('demo', { manifest: printed }))).toEqual(inFolder);
    return inFolder;
  };
  return { user, check, folder, archive, problems };
}

test('a change of line ends alone is named as that, across chunks too', async () => {
  const { problems } = scene();
  const lf = `${'x'.repeat(2 ** 16 - 1)}\n${'line\n'.repeat(30_000)}end\r`;
  const crlf = lf.replaceAll('\n', '\r\n');
  const against = (found, recorded) => problems([file('SKILL.md', found)], manifestOf([file('SKILL.md', recorded)]));
  expect(await against(crlf, crlf)).toEqual([]);
  expect(await against(crlf, lf)).toEqual(['line_ends SKILL.md']);
  expect(await against(lf, crlf)).toEqual(['line_ends SKILL.md']);
  expect(await against(crlf.replace('end', 'End'), lf)).toEqual(['changed SKILL.md']);
});

test('names are ordered by their bytes, and folded as a disk folds them', async () => {
  const { problems } = scene();
  const withNames = (...names) => problems([...FILES, ...names.map((name) => file(name, name))]);
  expect(await withNames('\uff5e', '\u{1f30a}')).toEqual([]);
  expect(await withNames('mass', 'maß')).toEqual(['path_collision maß']);
});

test('settings and compressed files are searched, unless they are too large or by another author', async () => {
  const { check, folder, problems } = scene();
  const zip = (path, content) => Buffer.from(zipFiles([file(path, content)], ''));
  const noise = createHash('shake256', { outputLength: 200_000 }).update('seed').digest();
  const leaky = [
    ...FILES,
    file('config.json', `${' '.repeat(70_000)}{ "password": "Harbour77north" }`),
    file('a.docx', Buffer.from(zipFiles([file('noise', noise), file('word/a.xml', `key ${TOKEN} `.repeat(9))], ''))),
    file('b.dat', gzipSync(zip('app/.env', 'A=1'))),
    file('short.yaml', '密码: Harbour77north\n'),
    file('wide.ini', Buffer.from('\ufeffpassword = Harbour77north\n', 'utf16le')),
    file('fine.zip', zip('a.txt', 'Fine.')),
  ];
  expect(await problems(leaky)).toEqual([
    'password config.json',
    'password short.yaml',
    'password wide.ini',
    'private_file b.dat',
    'secret a.docx',
  ]);
  const foreign = await check(folder(leaky), { manifest: manifestOf(leaky), isForeign: true });
  expect(foreign).toMatchObject({
    ok: true,
    notChecked: [expect.any(String), expect.stringContaining('passwords')],
  });
  expect(foreign.checked.at(-1)).toContain('secrets');

  const bulk = Buffer.alloc(16 * 2 ** 20 + 1);
  const large = [
    ...FILES,
    file('grows.gz', gzipSync(bulk)),
    file('large.gz', Buffer.concat([gzipSync(''), bulk])),
    file('large.json', bulk),
  ];
  const { ok, notChecked } = await check(folder(large), { manifest: manifestOf(large) });
  expect([ok, notChecked[1]]).toEqual([true, 'what is compressed and over 16 MB: large.gz and grows.gz!grows']);
});

test('the report says exactly what a manifest did not show', async () => {
  const { check, folder } = scene();
  const report = (more, given) => check(folder(FILES), { manifest: manifestOf(FILES, more) }, given);
  const author = 'who wrote the manifest';
  const plain = await report();
  expect([plain.checked.length, plain.notChecked, plain.basis]).toEqual([5, [author], { kind: 'manifest' }]);
  expect((await report({ evidence: { audit: {} } }, { platform: 'win32' })).notChecked).toEqual([
    author,
    expect.stringContaining('run bits'),
    expect.stringContaining('cites (audit)'),
  ]);
  const telling = [...FILES, file('setup.md', 'Password: Harbour77north')];
  const found = async (options) => named(await check(folder(telling), { manifest: manifestOf(telling), ...options }));
  expect([await found(), await found({ isForeign: true })]).toEqual([['password setup.md'], []]);
});

test('what pack refuses fails even where the manifest lists it', async () => {
  const { user, problems, check, folder } = scene();
  const across = `${' '.repeat(2 ** 16 - 10)}${TOKEN}\n${'more\n'.repeat(20_000)}`;
  const bad = [
    file('.env', ''),
    file('far.txt', across),
    file('home.md', `See ${user.home}/notes`),
    file('aux.md', ''),
  ];
  const found = ['home_path home.md', 'private_file .env', 'secret far.txt', 'unportable_name aux.md'];
  expect(await problems([...FILES, ...bad])).toEqual(found);
  const foreign = await check('demo', { manifest: manifestOf([...FILES, ...bad]), isForeign: true });
  expect(named(foreign)).toEqual(found.slice(1));

  const twins = ['a.md', 'A.md', 'deep/dir/one', 'deep/dir/two', 'Deep/three', 'x', 'X/y'].map((path) =>
    file(path, ''),
  );
  const all = [...FILES, ...twins];
  const collided = await check(user.write('t.skill', Buffer.from(zipFiles(all, 'demo/'))), {
    manifest: manifestOf(all),
  });
  expect(named(collided)).toEqual(['path_collision A.md', 'path_collision Deep', 'path_collision X']);
  expect(collided.problems[0].message).toBe('A.md and a.md are one name on macOS or Windows.');

  folder([FILES[0]]);
  user.link('demo/scripts/run.sh', 'demo/SKILL.md');
  fs.truncateSync(user.write('demo/huge.bin', ''), 2 ** 27 + 1);
  const linked = await check('demo', { manifest: manifestOf(FILES) });
  expect(named(linked)).toEqual(['extra huge.bin', 'link_refused scripts/run.sh', 'too_large huge.bin']);
});

test('each of many files is judged by its own bytes, whatever lies before and after it', async () => {
  const { problems } = scene();
  const sizes = [0, 1, 4096, 4097, 2 ** 16, 2 ** 16 + 1];
  const many = Array.from({ length: 200 }, (_, place) =>
    file(`many/${place}`, Buffer.alloc(sizes[place < 100 ? 2 : (place >> 3) % sizes.length], `${place} `)),
  );
  const halves = [file('many/50a', TOKEN.slice(0, 12)), file('many/50b', TOKEN.slice(12))];
  const all = [...FILES, ...many, ...halves, file('many/50c', TOKEN), file('many/150a', TOKEN)];
  expect(await problems(all)).toEqual(['secret many/150a', 'secret many/50c']);
});

test('small files that are searched side by side are refused just as pack refuses each alone', async () => {
  const telling = [
    TOKEN,
    `db://admin:${TOKEN.slice(4, 18)}@db.corp.net`,
    '/home/kim',
    '# HTTP Cookie File',
    'password=Harbour77north',
  ];
  const pieces = [
    ...telling,
    ...telling.flatMap((one) => [one.slice(0, 7), one.slice(7)]),
    ' ',
    '\n',
    'word '.repeat(790),
  ];
  const contents = fc
    .tuple(fc.array(fc.constantFrom(...pieces), { maxLength: 3 }), fc.constantFrom('utf8', 'utf8', 'utf16le'))
    .map(([parts, encoding]) => Buffer.from((encoding === 'utf8' ? '' : '\ufeff') + parts.join(''), encoding));
  const screenOf = screensFor('/home/kim');
  const property = fc.asyncProperty(fc.array(contents, { maxLength: 600, size: 'max' }), async (all) => {
    const read = (content) => (sink) => {
      sink(content, true);
      return { size: content.length };
    };
    const members = all.map((content, place) => ({ path: `${place}`, isFile: true, read: read(content) }));
    const alone = all.flatMap((content, place) => refusalByContent(`${place}`, content, screenOf) ?? []);
    expect((await examine({ members }, '/home/kim')).problems).toEqual(alone);
  });
  await fc.assert(property, { numRuns: 20 });
});

test('a secret is found as the very first bytes, across chunks of any size, and in a file too large to shelve', async () => {
  const member = (path, ...chunks) => ({
    path,
    isFile: true,
    read(sink) {
      for (const chunk of chunks) sink(Buffer.from(chunk), chunks.length === 1);
      return { size: chunks.join('').length };
    },
  });
  for (const one of [
    member('first', TOKEN),
    member('halves', TOKEN.slice(0, 12), TOKEN.slice(12)),
    member('late', 'Fine. ', TOKEN),
    member('large', `${' '.repeat(5000)}${TOKEN}`),
  ])
    expect(named(await examine({ members: [one] }))).toEqual([`secret ${one.path}`]);
});

test('a manifest that lists the very files is still refused for what else it says', async () => {
  const { user, check, folder } = scene();
  const refusal = (files, text) =>
    check(folder(files), { manifest: user.write('m.json', text) }).catch(({ code }) => code);
  const text = jsonText(manifestOf(FILES));
  expect(await refusal(FILES, text.replace('"name"', '"files": 0,\n  "name"'))).toBe('duplicate_key');
  expect(await refusal(FILES, text.replace(/\n}\n$/, ',\n  "name": "demo"\n}\n'))).toBe('duplicate_key');
  expect(await refusal(FILES, text.replace('"name"', '"more": 1e999,\n  "name"'))).toBe('unparsable_file');
  const unsafe = [...FILES, file('z\\y', '')];
  expect(await refusal(unsafe, jsonText(manifestOf(unsafe)))).toBe('unsafe_path');
});

test('a manifest that is taken unparsed says just what it says when parsed', () => {
  const user = newUser();
  const { files, ...head } = manifestOf([...FILES, file('潮.md', '')], { evidence: { files: [] } });
  const printed = [files.slice(0, 2), files.slice(2)].map((some) => sheetOf(some).records);
  const text = jsonText({ ...head, files });
  expect(readHead(user.write('m.json', text))(printed)).toEqual(head);
  const edit = fc.tuple(fc.nat(text.length), fc.nat(2), fc.constantFrom('', ' ', ',', '0', '"', '\\"', ']', '\n'));
  const property = fc.property(edit, ([place, cut, put]) => {
    const edited = user.write('m.json', text.slice(0, place) + put + text.slice(place + cut));
    const taken = readHead(edited)(printed);
    if (taken) expect({ ...taken, files }).toEqual(readManifest(edited));
  });
  fc.assert(property, { numRuns: 1000 });
  for (const other of [text.replace(/\n {2}"files"/, '\n  "x\\"files"'), `${text}\n`])
    expect(readHead(user.write('m.json', other))(printed)).toBeUndefined();
  const empty = user.write('m.json', jsonText({ ...head, files: [] }).replace(/\[\]\n\}/, '[\n  ]\n}'));
  expect(readHead(empty)([sheetOf([]).records])).toBeUndefined();
});

test('a key is found wherever it stands among ids and hashes, and they alone are no secret', () => {
  const ids = Array.from({ length: 120 }, (_, place) => sha256(`${place}`).slice(0, 20 + (place % 45)));
  const keys = [TOKEN, `aws_secret_access_key = ${createHash('sha256').update('k').digest('base64').slice(0, 40)}`];
  const errorsIn = (words, between) => {
    const text = words.join(between);
    const refusal = refusalByContent('ids.csv', Buffer.from(text), screensFor(undefined));
    return [findHazards(text).some(({ kind, isError }) => kind === 'secret' && isError), refusal?.code === 'secret'];
  };
  // The low byte of the last is a letter.
  const between = fc.constantFrom(',', ', ', '\n- ', '\u4e61');
  const property = fc.property(fc.nat(ids.length), fc.constantFrom(...keys), between, (place, key, sign) => {
    expect(errorsIn(ids, sign)).toEqual([false, false]);
    expect(errorsIn(ids.toSpliced(place, 0, key), sign)).toEqual([true, true]);
  });
  fc.assert(property, { numRuns: 300 });
});

test('a labelled word is found wherever its digit stands, and only if it is long and has a letter', () => {
  const word = fc.string({ unit: fc.constantFrom(...'xyz-!017'), minLength: 1, maxLength: 12 });
  const property = fc.property(word, fc.constantFrom('', '\n', ' 1234 later'), (typed, after) => {
    const before = 'In 2024, Password: ';
    const isOne = typed.length >= 8 && /\d/.test(typed) && /[a-z]/.test(typed);
    for (const from of [0, before.length])
      expect(nextLabelledWord(before + typed + after, from)).toBe(isOne ? before.length : -1);
  });
  fc.assert(property, { numRuns: 500 });
});

test('a link is never opened, and a file that cannot be read stops no other', async () => {
  const opened = [];
  const member = (path, isFile) => ({
    path,
    isFile,
    read(sink) {
      opened.push(path);
      sink(Buffer.from('password: Harbour77north'), true);
      if (path === 'torn.md') throw new Error('it changed');
      return { size: 24 };
    },
  });
  const found = await examine({ members: [member('link', false), member('torn.md', true), member('a.yaml', true)] });
  expect(opened).toEqual(['torn.md', 'a.yaml']);
  expect(named(found)).toEqual(['link_refused link', 'password a.yaml', 'unreadable torn.md']);
});

test('of two members with one path, each is judged by its own bytes', async () => {
  const { user, check } = scene();
  const manifest = manifestOf([FILES[0], file('é', 'One\n')]);
  const zip = zipOf({ 'demo/SKILL.md': FILES[0].content, 'demo/e\u0301': 'Other', 'demo/é': 'One\n' });
  const { problems } = await check(user.write('demo.skill', zip), { manifest });
  expect(problems.map(({ message }) => message)).toEqual([
    'é is there twice, perhaps in two Unicode forms.',
    'é has changed.',
    'é is extra.',
  ]);
});

test('what is named in place of the manifest, or belongs to another skill, is told as that', async () => {
  const { user, check, folder, archive } = scene();
  const manifest = user.write('out/demo.manifest.json', jsonText(manifestOf(FILES)));
  for (const typed of ['out', user.write('out/demo.skill', ''), user.write('out/demo.verification.json', {})])
    await expect(check(folder(FILES), { manifest: typed })).rejects.toMatchObject({
      code: 'not_a_manifest',
      hint: `Name the manifest, ${manifest}.`,
    });
  await expect(check('demo/SKILL.md', {})).rejects.toMatchObject({ hint: `Name its folder, ${user.path('demo')}.` });
  await expect(check('demo', { manifest: 'demo' })).rejects.toMatchObject({ code: 'not_a_manifest' });
  const hints = async (target) =>
    (await check(target, { manifest })).problems.map(({ hint }) => hint.includes('is of demo'));
  const other = [file('SKILL.md', 'Other')];
  expect(await hints(folder(other, 'other'))).toEqual([true, true]);
  expect(await hints(archive(other, 'other/'))).toEqual([true, true, true]);
  expect(await hints(folder(other))).toEqual([false, false]);
  expect(await hints(folder([FILES[0]], 'copy'))).toEqual([false]);
});

test('a hostile archive is named for what it does', async () => {
  const { user, check } = scene();
  const manifest = manifestOf([FILES[0]]);
  const own = { 'demo/': '', 'demo/SKILL.md': FILES[0].content };
  const problems = async (zip) => named(await check(user.write('demo.skill', zip), { manifest }));
  const beside = (files) => problems(zipOf({ ...own, ...files }));
  const whole = zipOf(own);
  expect(await problems(whole)).toEqual([]);
  expect(await beside({ 'demo/../x': '' })).toEqual(['extra ../x', 'unsafe_path ../x']);
  expect(await beside({ 'other/x': '' })).toEqual(['extra ../other/x', 'unsafe_path ../other/x']);
  const { problems: strays } = await check(user.write('demo.skill', zipOf({ ...own, x: '', 'demo/\ufffd': '' })), {
    manifest,
  });
  expect(strays.map(({ message }) => message).join()).toMatch(/x lies outside the skill's folder.*is not UTF-8/);
  expect(await beside({ '../up/': '' })).toContain('unsafe_path ../../up/');
  expect(await beside({ '__MACOSX/demo/._SKILL.md': '' })).toEqual([]);
  expect(await problems(zipOf({ 'demo\\SKILL.md': FILES[0].content }))).toEqual([]);
  expect(await beside({ 'demo/evals/x': '' })).toEqual(['extra evals/x']);
  expect(await beside({ 'demo/l': ['/etc', { os: 3, attrs: 0o120777 << 16 }] })).toEqual(['extra l', 'link_refused l']);
  expect(await beside({ 'demo/é': '', 'demo/e\u0301': '' })).toContain('path_collision é');
  expect(await problems(zipOf({ '../SKILL.md': FILES[0].content }))).toContain('unsafe_path ../SKILL.md');
  expect(await problems(zipOf({ 'SKILL.md': FILES[0].content, 'demo/SKILL.md': '' }))).toEqual(['extra demo/SKILL.md']);
  expect(await problems(zipOf({ 'demo/SKILL.md': [FILES[0].content, { level: 0, attrs: 0o100755 << 16 }] }))).toEqual(
    [],
  );
  const twoNames = Buffer.from(whole.toString('latin1').replace('SKILL.md', 'OTHER.md'), 'latin1');
  const [stored, deflated] = [0, 6].map((level) => zipOf({ 'demo/SKILL.md': [FILES[0].content, { level }] }));
  for (const zip of [
    ...[whole, stored].flatMap((one) => [withField(one, 'checksum', 1), withField(one, 'method', 12)]),
    withField(whole, 'size', 3),
    withField(whole, 'flags', 1),
    twoNames,
    // Both records agree, and the data does not: in its checksum, and then in its size.
    Buffer.from(stored.toString('latin1').replace('One', 'Six'), 'latin1'),
    withField(deflated, 'size', 9).fill(9, 22, 23),
    // The flags, method, checksum and sizes in the record before the data.
    ...[6, 8, 14, 18, 22].map((offset) => Buffer.from(stored).fill(stored[offset] ^ 1, offset, offset + 1)),
  ])
    expect(await problems(zip)).toEqual(['unreadable SKILL.md']);
  const { length } = FILES[0].content;
  expect(await problems(withWideSizes(deflated))).toEqual([]);
  expect(await problems(withWideSizes(deflated, length + 1))).toEqual(['unreadable SKILL.md']);
  expect(await problems(withField(whole, 'size', 2 ** 30))).toEqual(['too_large SKILL.md']);
});

test('the limits of the whole are kept, and an empty file has its hash', async () => {
  const { check, folder, problems } = scene();
  const [empty, big] = [file('empty', ''), file('big', Buffer.alloc(2 ** 16 + 1))];
  expect(await problems([...FILES, empty, big, file('\uff5e', 'a'), file('\u{1f30a}', 'b')])).toEqual([]);
  expect((await check(folder([empty, big]))).digest).toBe(bundleOf([empty, big]).digest);
  const many = Array.from({ length: 50_001 }, (_, place) => ({ path: String(place) }));
  expect(await examine({ members: many })).toMatchObject({
    sheets: [],
    problems: [{ code: 'too_large' }],
    isWhole: false,
  });
  const zeros = Buffer.alloc(2 ** 20);
  const read = (sink) => {
    for (let megabyte = 0; megabyte < 257; megabyte++) sink(zeros);
    return { size: 1 };
  };
  // Its name is refused first, which spares the search through its bytes.
  expect(named(await examine({ members: [{ path: '.env', isFile: true, read }] }))).toEqual([
    'private_file .env',
    'too_large',
  ]);
});

test('a folder may hold what never ships, unless strict', async () => {
  const { check, folder } = scene();
  const manifest = manifestOf(FILES);
  folder([...FILES, file('evals/a', ''), file('scripts/x.pyc', '')]);
  const lenient = await check('demo', { manifest });
  expect(lenient).toMatchObject({
    ok: true,
    files: 2,
    digest: manifest.digest,
    passedOver: ['evals/', 'scripts/x.pyc'],
  });
  expect(named(await check('demo', { manifest, strict: true }))).toEqual(['extra evals/a', 'extra scripts/x.pyc']);
  folder(FILES.map((one) => ({ ...one, executable: !one.executable })));
  expect((await check('demo', { manifest })).problems.map(({ message }) => message)).toEqual([
    'SKILL.md has gained a run bit.',
    'scripts/run.sh has lost its run bit.',
  ]);
  expect((await check('demo', { manifest }, { platform: 'win32' })).ok).toBe(true);
});

test('the verifier and the packer agree on what never ships', () => {
  const names =
    'evals test-prompts.json .git .gitignore .gitattributes .gitmodules .github .hg .svn .jj node_modules __pycache__ .venv .pytest_cache .mypy_cache .ruff_cache a.pyc a.pyo a.py .DS_Store Thumbs.db desktop.ini __MACOSX .idea .vscode ._a .#a .a.swp a.swp a~ ~a';
  for (const name of names.split(' '))
    for (const path of [name, `in/${name}`, `x${name}`, `${name}x`])
      expect(neverShips(path), path).toBe(whyLeftOut(path) !== undefined);
});

describe('a manifest', () => {
  const text = jsonText(manifestOf(FILES));
  test.each([
    ['a key twice', text.replace('"name": "demo",', '"name": "demo",\n  "name": "demo",'), 'duplicate_key'],
    ['a number out of range', text.replace('"size": 8', '"size": 1e999'), 'unparsable_file'],
    ['NaN', text.replace('"size": 8', '"size": NaN'), 'unparsable_file'],
    ['a negative size', text.replace('"size": 8', '"size": -8'), 'wrong_type'],
    ['a long hash', text.replace('"sha256": "', '"sha256": "0'), 'wrong_type'],
    ['no file', jsonText(manifestOf([])), 'wrong_type'],
    ['a path twice', text.replace('scripts/run.sh', 'SKILL.md'), 'duplicate_path'],
    ['a later format', text.replace('"version": 1', '"version": 2'), 'newer_format'],
    ...['../x', '/x', 'a//b', './a', 'a/..', 'C:x', 'a\\\\b', 'a\\nb', ''].map((path) => [
      `the path "${path}"`,
      text.replace('scripts/run.sh', path),
      'unsafe_path',
    ]),
  ])('with %s is refused', async (_, written, code) => {
    const { user, check, folder } = scene();
    await expect(check(folder(FILES), { manifest: user.write('m.json', written) })).rejects.toMatchObject({ code });
  });

  test('is found beside the path, however it was saved, and must agree with itself', async () => {
    const { user, check, folder, archive } = scene();
    expect(await check(folder(FILES))).toMatchObject({ ok: false, problems: [{ code: 'no_manifest' }] });
    expect(named(await check(archive(FILES)))).toEqual(['no_manifest']);
    await expect(check('demo', { manifest: 'gone.json' })).rejects.toMatchObject({ code: 'not_found' });
    await expect(check('gone')).rejects.toMatchObject({ code: 'not_found' });
    const beside = user.write('demo.manifest.json', `\ufeff${text.replaceAll('\n', '\r\n')}`);
    for (const target of ['demo', 'demo.skill'])
      expect(await check(target)).toMatchObject({ ok: true, basis: { kind: 'manifest', file: beside } });
    user.write(beside, text.replace('"size": 8', '"size": 9'));
    expect((await check('demo')).problems).toMatchObject([{ message: 'SKILL.md has another size than is recorded.' }]);
    user.write(beside, { ...manifestOf(FILES), digest: '0'.repeat(64) });
    expect(named(await check('demo'))).toEqual(['digest_mismatch']);
  });
});

test('skills-lock.json stands in for a manifest', async () => {
  const { user, check, folder } = scene();
  const files = [file('evals/a', 'a\n'), file('references/b.md', 'b\n'), file('SKILL.md', 'c\n')];
  const computedHash = createHash('sha256').update('evals/aa\nreferences/b.mdb\nSKILL.mdc\n').digest('hex');
  user.write('skills-lock.json', { version: 1, skills: { demo: { computedHash } } });
  const against = (some, name = 'demo') => check(folder(some, `.agents/skills/${name}`));
  const whole = await against([...files, file('node_modules/x', ''), file('.git/y', '')]);
  expect(whole).toMatchObject({
    ok: true,
    basis: { kind: 'skills-lock' },
    notChecked: expect.arrayContaining(['run bits']),
  });
  expect((await against([...files, file('.DS_Store', ''), file('__pycache__/a.pyc', '')])).ok).toBe(true);
  expect(named(await against(files.slice(1)))).toEqual(['changed']);
  expect(named(await against([...files.slice(0, 2), file('SKILL.md', 'c\r\n')]))).toEqual(['line_ends']);
  expect(named(await against(files, 'unlisted'))).toEqual(['no_manifest']);
});

test("a signature's digests stand in for a manifest, and the signer is not checked", async () => {
  const { check, folder, archive } = scene();
  const cases = file('evals/a.json', '{}');
  const signature = signatureOf([...FILES, cases]);
  const against = async (files) => named(await check(folder([signature, ...files])));
  for (const place of [folder, archive]) {
    const whole = await check(place([signature, ...FILES, file('.github/ci.yml', '')]));
    expect(whole).toMatchObject({ ok: true, basis: { kind: 'signature' } });
    expect(whole.notChecked[0]).toMatch(/who signed/);
  }
  expect(await against([...FILES, cases, file('.DS_Store', '')])).toEqual([]);
  expect(await against([FILES[0], file(cases.path, '[]'), file('new', '')])).toEqual([
    'changed evals/a.json',
    'extra new',
    'missing scripts/run.sh',
  ]);
  await expect(check(folder([signatureOf([file('../x', '')])]))).rejects.toMatchObject({ code: 'unsafe_path' });
});

const word = fc.stringMatching(/^[b-f潮é\uff5e\u{1f30a}]{1,3}$/u);
const paths = fc
  .tuple(fc.array(word, { maxLength: 2 }), word)
  .map(([folders, name]) => [...folders, `${name}.txt`].join('/'));
const anyFile = fc
  .tuple(paths, fc.uint8Array({ minLength: 1, maxLength: 40 }), fc.boolean())
  .map((parts) => file(...parts));
const trees = fc.uniqueArray(anyFile, { minLength: 2, maxLength: 6, selector: ({ path }) => path });

test('any change, addition, removal or rename fails, and is named', async () => {
  const { problems } = scene();
  const property = fc.asyncProperty(trees, fc.nat(), fc.nat(7), async ([spare, one, ...rest], place, bit) => {
    const others = [FILES[0], ...rest];
    const manifest = manifestOf([one, ...others]);
    const instead = (...files) => problems([...files, ...others], manifest);
    const flipped = Buffer.from(one.content);
    flipped[place % flipped.length] ^= 1 << bit;
    expect(await instead(one)).toEqual([]);
    for (const content of [flipped, Buffer.concat([one.content, spare.content]), Buffer.alloc(0)])
      expect(await instead({ ...one, content })).toEqual([`changed ${one.path}`]);
    expect(await instead({ ...one, executable: !one.executable })).toEqual([`run_bit ${one.path}`]);
    expect(await instead(one, spare)).toEqual([`extra ${spare.path}`]);
    expect(await instead()).toEqual([`missing ${one.path}`]);
    expect(await instead({ ...one, path: spare.path })).toEqual([`extra ${spare.path}`, `missing ${one.path}`]);
  });
  await fc.assert(property, { numRuns: 25 });
});

test('no byte of an archive can be changed, added or cut', async () => {
  const { user, check } = scene();
  const zip = Buffer.from(zipFiles(FILES, 'demo/'));
  const manifest = manifestOf(FILES, { archive: { size: zip.length, sha256: sha256(zip) } });
  const verdict = (bytes, name = 'demo.skill') => check(user.write(name, bytes), { manifest });
  expect(await verdict(zip)).toMatchObject({ ok: true, checked: expect.arrayContaining(["the archive's own bytes"]) });
  for (const [place, byte] of zip.entries())
    expect((await verdict(Buffer.from(zip).fill(byte ^ 1, place, place + 1))).ok, `byte ${place}`).toBe(false);
  expect(named(await verdict(Buffer.from(zip).fill(1, 10, 11), 'other.zip'))).toEqual(['archive_changed']);
  for (const name of ['demo.skill', 'demo.zip.skill'])
    expect(named(await verdict(Buffer.from(zipFiles(FILES)), name))).toEqual(['archive_changed']);
  expect(await verdict(Buffer.from(zipFiles(FILES)), 'well-known.zip')).toMatchObject({
    ok: true,
    notChecked: expect.arrayContaining(["the archive's own bytes"]),
  });
  expect(named(await verdict(Buffer.from(zipFiles(FILES, 'other/'))))).toEqual(['renamed']);
  for (const bytes of [zip.subarray(0, -1), Buffer.concat([zip, Buffer.from('x')]), Buffer.alloc(0)])
    expect(await verdict(bytes)).toMatchObject({ problems: [{ code: 'damaged' }], checked: [] });
});

test('in batches, a folder gives what it gives file by file, and only a doubtful file is read twice', async () => {
  const { user, folder } = scene();
  const { files, refused } = mixedFiles(user, 250);
  const root = user.path(folder(files));
  user.link('demo/link', 'demo/d1/1.md');
  user.write('demo/d1/sound.json', { key: 'tides', password: '<password>' });
  const long = `${' '.repeat(2 ** 16)}{"password": "Harbour77north"}`;
  user.write('demo/d1/long.json', long);
  refused.push('password d1/long.json');
  const alone = await examine(listFolder(root, neverShips), user.home);
  expect(named(alone)).toEqual([...refused, 'link_refused link'].sort());

  const listing = { ...listFolder(root, neverShips), helper: { postMessage: vi.fn(), terminate: vi.fn() } };
  const reads = listing.members.map((member) => vi.spyOn(member, 'read'));
  const shared = await examine(listing, user.home);
  expect(shared.sheets.length).toBeGreaterThan(1);
  const whole = (found) => ({ ...found, sheets: [filesOn(found.sheets), treeDigest(found.sheets)] });
  expect(whole(shared)).toEqual(whole(alone));
  const again = listing.members.filter((_, place) => reads[place].mock.calls.length > 0).map(({ path }) => path);
  expect(again.sort()).toEqual(refused.map((problem) => problem.split(' ')[1]).sort());
  expect(listing.helper.terminate).toHaveBeenCalled();
});

test('in batches, an archive gives what it gives file by file, with its damaged and its long files', async () => {
  const { user } = scene();
  const { files, refused } = mixedFiles(user, 250);
  const own = [
    file('long.md', 'tide '.repeat(2 ** 14)),
    file('odd "name\0', ''),
    file('run.sh', 'echo', true),
    file('z.md', 'Last'),
  ];
  const archive = user.write('demo.skill', withField(Buffer.from(zipFiles([...files, ...own])), 'checksum', 1));
  const examined = (helper) =>
    withArchive(archive, helper, async (listing) => {
      const found = await examine(listing, user.home);
      return {
        ...found,
        problems: new Set(found.problems),
        sheets: found.sheets.length,
        files: filesOn(found.sheets),
        digest: treeDigest(found.sheets),
      };
    });
  const [alone, shared] = [await examined(), await examined({ postMessage: vi.fn(), terminate: vi.fn() })];
  expect(named({ problems: [...alone.problems] })).toEqual(
    [...refused, 'unreadable z.md', 'unsafe_path odd "name\0'].sort(),
  );
  expect(shared.sheets).toBeGreaterThan(1);
  expect({ ...shared, sheets: 1 }).toEqual(alone);
});

test('a long file of an archive is read to its stated size and no further, and damage in it is named', async () => {
  const { user } = scene();
  const zip = zipOf({ 'demo/SKILL.md': 'tide '.repeat(2 ** 16) });
  const shorter = withField(zip, 'size', 2 ** 17);
  shorter.writeUInt32LE(2 ** 17, 22);
  for (const broken of [shorter, Buffer.from(zip).fill(0xff, 50, 60)]) {
    const found = await withArchive(user.write('demo.skill', broken), undefined, (listing) =>
      examine(listing, user.home),
    );
    expect(named(found)).toEqual(['unreadable SKILL.md']);
  }
});

test('the limit of the whole holds across batches, though none is past it alone', async () => {
  const { user, folder } = scene();
  const root = user.path(folder(Array.from({ length: 300 }, (_, place) => file(`${place}.dat`, ''))));
  for (const name of fs.readdirSync(root)) fs.truncateSync(`${root}/${name}`, 2 ** 20);
  const listing = { ...listFolder(root, neverShips), helper: { postMessage: vi.fn(), terminate: vi.fn() } };
  expect(await examine(listing, user.home)).toMatchObject({ problems: [{ code: 'too_large' }], isWhole: false });
}, 60_000);
