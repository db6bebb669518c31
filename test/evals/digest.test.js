import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { digestData, digestFile } from '../../src/files/digest.ts';
import { digestOfFiles, digestTree, scanTree } from '../../src/files/tree.ts';
import { digestSkill, whyLeftOut } from '../../src/skill/digest.ts';
import { newUser } from '../support/user.js';

const hash = (content) => createHash('sha256').update(content).digest('hex');
const codesOf = ({ refused }) => refused.map(({ code }) => code).sort();
const pathsOf = ({ files }) => files.map(({ path }) => path);
const onLinux = test.runIf(process.platform === 'linux');

function folderOf(files) {
  const user = newUser();
  for (const [file, content] of Object.entries(files)) user.write(file, content);
  return user;
}

test('a digest is the hash of what sha256sum prints, in the order of the bytes of the paths', () => {
  const { project } = folderOf({ 'a/b': '1', 'a.txt': '22', '😀': '', Ａ: '3', B: '4' });
  const lines = [
    ['4', 'B'],
    ['22', 'a.txt'],
    ['1', 'a/b'],
    ['3', 'Ａ'],
    ['', '😀'],
  ];
  const tree = digestTree(project);
  expect(tree.digest).toBe(hash(lines.map(([content, file]) => `${hash(content)}  ${file}\n`).join('')));
  expect(tree).toMatchObject({ bytes: 5, leftOut: [], refused: [] });
  expect(pathsOf(tree)).toEqual(lines.map(([, file]) => file));
});

test('any change, addition, removal or rename gives another digest, and order does not', () => {
  const trees = fc.dictionary(fc.stringMatching(/^[ab /]{1,3}$/), fc.constantFrom('', 'a', 'b'), { maxKeys: 3 });
  const filesOf = (tree) => Object.entries(tree).map(([path, content]) => ({ path, sha256: hash(content) }));
  fc.assert(
    fc.property(trees, trees, (one, other) => {
      const areSame = digestData(one) === digestData(other);
      expect(digestOfFiles(filesOf(one)) === digestOfFiles(filesOf(other).reverse())).toBe(areSame);
    }),
  );
  expect(digestData({ a: 1, b: 2 })).toBe(digestData({ b: 2, a: 1 }));
});

onLinux('times, modes, empty folders and the Unicode form of a name are no part of it', () => {
  const [plain, other] = [folderOf({ 'caf\u00e9': 'x' }), folderOf({ 'cafe\u0301': 'x' })];
  fs.chmodSync(other.path('cafe\u0301'), 0o744);
  fs.mkdirSync(other.path('empty'));
  const trees = [plain, other].map(({ project }) => digestTree(project));
  expect(trees[0].digest).toBe(trees[1].digest);
  expect(trees.map(({ files }) => files[0].executable)).toEqual([false, true]);
});

test.each([0, 1, 2 ** 18, 2 ** 18 + 1, 2 ** 20 - 1])('a file of %i bytes is hashed whole, piece by piece', (size) => {
  const content = Buffer.from(Array.from({ length: size }, (_, place) => place % 251));
  const pieces = [];
  const digest = digestFile(newUser().write('file', content), (piece) => pieces.push(Buffer.from(piece)));
  expect(digest).toMatchObject({ sha256: hash(content), bytes: size });
  expect(pieces.length).toBe(Math.ceil(size / 2 ** 18));
  expect(Buffer.concat(pieces).equals(content)).toBe(true);
});

onLinux('links, pipes, colliding and unportable names are refused by name, and the rest is kept', () => {
  const user = folderOf({
    good: '',
    'Docs/a': '',
    'docs/b': '',
    'sub/\u00e9': '',
    'sub/e\u0301': '',
    straße: '',
    STRASSE: '',
    'a\nb': '',
    'a\\b': '',
  });
  user.link('link', 'good');
  execFileSync('mkfifo', [user.path('pipe')]);
  const tree = scanTree(user.project);
  expect(pathsOf(tree)).toEqual(['good']);
  expect(codesOf(tree)).toEqual([
    'link_refused',
    'not_a_file',
    ...Array(6).fill('path_collision'),
    'unportable_name',
    'unportable_name',
  ]);
  expect(tree.refused.find(({ path }) => path === user.path('Docs')).message).toContain('Docs and docs are one name');
  expect(() => digestTree(user.project)).toThrow(tree.refused[0].message);
  expect(() => digestFile(user.path('link'))).toThrow(/ELOOP/);
});

test('a file that changes while it is read is refused, and no file is left open', () => {
  const user = folderOf({ file: 'before' });
  const closing = vi.spyOn(fs, 'closeSync');
  expect(() => digestFile(user.path('file'), () => fs.truncateSync(user.path('file'), 2))).toThrow(
    expect.objectContaining({ code: 'file_changed' }),
  );
  closing.mockClear();
  digestFile(user.path('file'));
  expect(closing).toHaveBeenCalledTimes(1);
  closing.mockRestore();
});

test('limits hold exactly', () => {
  const { project } = folderOf({ a: '123', 'b/c': '45' });
  expect(digestTree(project, { maxFiles: 2, maxBytes: 5 }).bytes).toBe(5);
  for (const limit of [{ maxFiles: 1 }, { maxBytes: 4 }])
    expect(() => digestTree(project, limit)).toThrow(expect.objectContaining({ code: 'tree_too_large' }));
});

onLinux('a tree past the default limit is refused before a byte is read', () => {
  const user = folderOf({ sparse: '' });
  fs.truncateSync(user.path('sparse'), 2 ** 36 + 1);
  expect(() => digestTree(user.project)).toThrow(expect.objectContaining({ code: 'tree_too_large' }));
});

test("a skill's digest covers what ships, and nothing else", () => {
  const shipped = [
    'SKILL.md',
    'references/evals/a.md',
    'a.gitignore',
    '.gitkeep',
    'a~b',
    'a.pyc.md',
    'x.#a',
    'a.swp',
    '.svnx',
    'my.idea',
    '.ideas',
    'my.ruff_cache',
    '.ruff_caches',
    'a.b.swp',
    '.a.swap',
    'e/vals',
  ];
  const left = [
    'evals/evals.json',
    'test-prompts.json',
    '.git/HEAD',
    '.gitignore',
    'a/__pycache__/b',
    'b.pyc',
    '.ruff_cache/c',
    '.DS_Store',
    '._a',
    'a.md~',
    '.a.md.swp',
    'work/.skillwright-workspace',
  ];
  const treeOf = (files) => digestSkill(folderOf(Object.fromEntries(files.map((file) => [file, file]))).project);
  const tree = treeOf([...shipped, ...left]);
  expect(pathsOf(tree)).toEqual(shipped.toSorted());
  expect(tree.digest).toBe(treeOf(shipped).digest);
  expect(tree.leftOut).toEqual(expect.arrayContaining(['evals/', 'b.pyc', 'work/']));
  expect(['evals/', '.git/', 'node_modules/', 'Thumbs.db', 'SKILL.md'].map(whyLeftOut)).toEqual([
    'evals',
    'version control',
    'cache',
    'litter',
    undefined,
  ]);
});
