import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readZip } from '../../src/files/zip.ts';
import { SkillwrightError } from '../../src/store/errors.ts';
import { withField, zipOf } from '../support/zip.js';

const unix = (mode) => ({ os: 3, attrs: mode << 16 });
const plain = zipOf({ 'a.txt': 'some words '.repeat(50) });

async function contents(zip, options) {
  const members = await readZip(zip, 'a.zip', options);
  return Object.fromEntries(members.map((member) => [member.path, member.read().toString()]));
}

test('reads names as any program writes them', async () => {
  const zip = withField(zipOf({ 'docs/': '', './a.txt': 'a', 'docs\\b.txt': '', '说明.txt': 'c' }), 'flags', 0);
  expect(await contents(zip)).toEqual({ 'a.txt': 'a', 'docs/b.txt': '', '说明.txt': 'c' });
  const [script] = await readZip(zipOf({ run: ['', unix(0o100755)] }), 'a.zip');
  expect(script.executable).toBe(true);
});

test.each([
  ['zip_unsafe_path', zipOf({ 'a/../../b': '' })],
  ['zip_unsafe_path', zipOf({ '..\\b': '' })],
  ['zip_unsafe_path', zipOf({ '/b': '' })],
  ['zip_unsafe_path', zipOf({ 'C:/b': '' })],
  ['zip_unsafe_path', zipOf({ link: ['target', unix(0o120777)] })],
  ['zip_unsafe_path', zipOf({ 'A.md': '', 'a.md': '' })],
  ['zip_encrypted', withField(plain, 'flags', 1)],
  ['zip_bomb', zipOf({ zeros: Buffer.alloc(9 * 2 ** 20) })],
  ['zip_too_large', zipOf({ a: '', b: '' }), { maxMembers: 1 }],
  ['zip_too_large', plain, { maxBytes: 100 }],
  ['zip_damaged', withField(plain, 'size', 10)],
  ['zip_damaged', withField(plain, 'checksum', 10)],
  ['zip_damaged', plain.subarray(0, -30)],
])('refuses with %s, case %#', async (code, zip, options) => {
  await expect(contents(zip, options)).rejects.toMatchObject({ code, message: expect.stringContaining('a.zip') });
});

test('one changed byte gives our own error or the right content, never other content', async () => {
  const changed = fc.asyncProperty(fc.nat(plain.length - 1), fc.nat(255), async (place, byte) => {
    const result = await contents(Buffer.from(plain).fill(byte, place, place + 1)).catch((error) => error);
    if (result instanceof SkillwrightError) return;
    expect(result).not.toBeInstanceOf(Error);
    for (const text of Object.values(result)) expect(text).toBe('some words '.repeat(50));
  });
  await fc.assert(changed, { seed: 1, numRuns: 300 });
});
test("passes over the top folder's own entry and macOS's icon file", async () => {
  const members = await readZip(zipOf({ '/': '', 'art/Icon\r': '', 'art/a.txt': 'walrus' }), 'art.zip');
  expect(members.map(({ path }) => path)).toEqual(['art/a.txt']);
});

test('reads the names that Windows writes in China', async () => {
  const zip = zipOf({ 'ABCD.txt': 'c' }).toString('latin1').replaceAll('ABCD', '\xcb\xb5\xc3\xf7');
  expect(await contents(Buffer.from(zip, 'latin1'))).toEqual({ '说明.txt': 'c' });
});
