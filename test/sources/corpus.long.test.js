import { once } from 'node:events';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { queryCorpus } from '../../src/sources/corpus/query.ts';
import { createContext } from '../../src/store/context.ts';
import { openDatabase } from '../../src/store/sqlite.ts';
import { executableOf, OFFICE, pdfOf } from '../support/documents.js';
import { COMMAND, newUser } from '../support/user.js';
import { withField, zipOf } from '../support/zip.js';
import { newAuthor } from './author.js';

const build = (user, ...options) => user.json('corpus', 'build', '~/pile', ...options);
const byName = (user, { files }, field = 'status') =>
  Object.fromEntries(files.map((file) => [user.inPile(file.path), file[field]]));
/** In this process, since a test asks many. */
const ask = (user, text, options) =>
  queryCorpus(createContext({ env: user.env }), { folder: user.workspace }, text, options);
const GBK = Buffer.from(
  'ced2c3c7b5c4cafdbeddbfe2d4dad5e2b8f6cab1baf2d0e8d2aab1b8b7dda3acd5e2cac7d2bbb8f6b9a4d7f7b5c4cecacce2a1a3',
  'hex',
);
const MANUAL = String.raw`.\" a remark
.de XX
hidden
..
.TH TERN 1
tern \- \s-1flies\s0 \(lqcaf\('e\[u201D]
.BI \-\-recursive= DEPTH
see \fBa\eb\fP\" a remark`;

test('reads each format, and says where in it a word stands', () => {
  const user = newAuthor({
    ...OFFICE,
    'notes.md': 'one\r\ntwo\r\notter\r\n',
    'run.log': 'a\0 \x1b[32mgannet\x1b[0m',
    'wrapped.txt': '关于索\n引',
    'wide.txt': Buffer.from('\ufeffporpoise', 'utf16le'),
    'gbk.txt': GBK,
    'declared.html': Buffer.concat([
      Buffer.from('<meta charset=gbk><p>A page in English: '),
      Buffer.from('b5c4c8d5d6be', 'hex'),
    ]),
    'tern.1.gz': gzipSync(MANUAL),
    'gaps.xlsx': zipOf({
      'xl/worksheets/a.xml': '<row r="1"><c r="A1" t="str"><v>petrel</v></c><c r="C1"><v>3</v></c></row>',
    }),
    'odd.epub': zipOf({ 'a.opf': '<item id="a" href="100%.html"/><itemref idref="a"/>', '100%.html': 'fulmar' }),
    'skua.8': '.Dd May 1\n.Nm skua\n.Bl -tag -width Ds\n.It Fl q Ar depth\n.Nm\ndives',
    'data.json': '{\n"a": "x\\npenguin \\u7f13\\u5b58"}',
    'page.html': '<style>\np{}\n</style><script>hidden()</script>\n<p\nclass=a>puf<b>fin</b></p><p>gull</p>',
    'paper.pdf': pdfOf('The first page has enough words.', '', 'The third page is about the albatross.'),
    'manual.txt.gz': gzipSync('cormorant'),
    'bundle.zip': zipOf({ 'in/inner.zip': zipOf({ 'deep.txt': '\npelican' }), 'logo.png': Buffer.from([0, 1]) }),
    'tool.exe': executableOf(Buffer.concat([Buffer.from('\0flamingo\0\0'), Buffer.from('sandpiper', 'utf16le')])),
  });
  const built = build(user);
  expect(built).toMatchObject({ exit: 0, counts: { indexed: 20 }, pagesAwaitingOcr: 1 });
  expect(byName(user, built, 'executed')['tool.exe']).toBe(false);
  expect(byName(user, built, 'skipped')['bundle.zip']).toMatchObject([{ path: 'logo.png', status: 'unsupported' }]);
  const expected = {
    otters: ['notes.md', { line: 1, endLine: 3 }, 'one\ntwo\notter'],
    gannet: ['run.log', {}, 'a gannet'],
    索引: ['wrapped.txt', {}],
    porpoise: ['wide.txt', {}],
    备份: ['gbk.txt', {}],
    日志: ['declared.html', {}],
    'tern recursive': [
      'tern.1.gz',
      { line: 5, endLine: 8 },
      'TERN 1\ntern - flies “café”\n--recursive=DEPTH\nsee a\\b',
    ],
    petrel: ['gaps.xlsx', {}, 'petrel\t\t3'],
    fulmar: ['odd.epub', { member: '100%.html' }],
    skua: ['skua.8', {}, 'May 1\nskua\n\n-q depth\nskua\ndives'],
    'penguin 缓存': ['data.json', {}],
    'puffin gull': ['page.html', { line: 5 }, 'puffin gull'],
    albatross: ['paper.pdf', { page: 3 }],
    cormorant: ['manual.txt.gz', {}],
    pelican: ['bundle.zip', { member: 'in/inner.zip!/deep.txt', line: 2 }],
    'flamingo sandpiper': ['tool.exe', { part: 'strings' }],
    walrus: ['memo.docx', { endLine: 2 }, 'Title\nwalrus & seal'],
    narwhal: ['deck.pptx', { page: 2 }],
    beluga: ['deck.pptx', { page: 1, part: 'notes' }],
    manatee: ['book.xlsx', { part: 'Costs', line: 4 }, 'manatee\t2024-01-01\t0.3'],
    dugong: ['novel.epub', { member: 'OPS/chapter 1.xhtml', line: 2 }],
  };
  for (const [words, [name, locator, text = expect.any(String)]] of Object.entries(expected))
    expect(ask(user, words).hits, words).toMatchObject([
      { source: user.path(`~/pile/${name}`), locator, text, coverage: 1 },
    ]);
  expect(ask(user, 'hidden deleted fB remark').hits).toEqual([]);
  expect(user.json('corpus', 'status').awaitingOcr).toMatchObject([{ pages: [2] }]);
  expect(user.json('corpus', 'ocr', '~/pile/paper.pdf', { env: { PATH: user.home } })).toMatchObject({
    exit: 3,
    error: { code: 'tesseract_missing' },
  });
});

test('refuses or fails each bad file by name, and indexes the rest', () => {
  const bomb = zipOf({ zeros: Buffer.alloc(9 * 2 ** 20) });
  const nest = (depth) => (depth === 0 ? 'core' : zipOf({ 'next.zip': nest(depth - 1) }));
  const user = newAuthor({
    'good.txt': 'sound words',
    'bomb.zip': bomb,
    'wrapped.zip': zipOf({ 'first.txt': 'leftover', 'bomb.zip': bomb }),
    'bomb.gz': gzipSync(Buffer.alloc(9 * 2 ** 20)),
    'deep.zip': nest(5),
    'escape.zip': zipOf({ '../out.txt': 'x' }),
    'locked.zip': withField(zipOf({ 'a.txt': 'x' }), 'flags', 1),
    'cut.pdf': pdfOf('words').subarray(0, -200),
    'cut.exe': executableOf(Buffer.alloc(2000, 'a')).subarray(0, -700),
    'hollow.docx': zipOf({ 'other.txt': 'x' }),
    '.netrc': 'machine host login ann password leftover',
    'tokens.json': { work: 'leftover' },
    'keys.zip': zipOf({ 'app/.env': 'DB_PW=leftover' }),
    'photo.jpg': Buffer.from([0xff, 0xd8, 0, 0]),
  });
  user.link('~/pile/link.txt', '~/pile/good.txt');
  const built = build(user);
  expect(byName(user, built, 'code')).toEqual({
    'good.txt': undefined,
    'bomb.zip': 'zip_bomb',
    'wrapped.zip': 'zip_bomb',
    'bomb.gz': 'zip_too_large',
    'deep.zip': 'too_deep',
    'escape.zip': 'zip_unsafe_path',
    'locked.zip': 'zip_encrypted',
    'link.txt': 'link_refused',
    'cut.pdf': 'damaged_file',
    'cut.exe': 'damaged_file',
    'hollow.docx': 'damaged_file',
    '.netrc': 'private_file',
    'tokens.json': 'private_file',
    'keys.zip': 'private_file',
    'photo.jpg': 'unsupported_format',
  });
  expect(built).toMatchObject({ exit: 1, counts: { indexed: 1, refused: 10, failed: 3, unsupported: 1 } });
  for (const { path, message = path } of built.files) expect(message).toContain(path);
  expect(ask(user, 'leftover sound').hits).toMatchObject([{ text: 'sound words' }]);
});

test('shares copies, and rebuilds only what changed', () => {
  const user = newAuthor({ 'a.txt': 'heron', 'b.md': 'heron', 'c.txt': 'stork', 'd.txt': 'crane', 'e.bin': '\0' });
  expect(build(user, '--dry-run').counts.queued).toBe(5);
  expect(fs.existsSync(user.workspace)).toBe(false);
  expect(build(user)).toMatchObject({ extracted: 3, counts: { indexed: 3, duplicate: 1 } });
  expect(ask(user, 'heron').hits).toMatchObject([{ copies: [user.path('~/pile/b.md')] }]);
  expect(user.json('corpus', 'status')).toMatchObject({
    savedBytes: 5,
    coverage: { files: { done: 4, total: 5 }, bytes: { done: 20, total: 21 }, unique: { done: 3, total: 4 } },
  });
  user.remove('~/pile/a.txt');
  user.write('~/pile/c.txt', 'egret');
  fs.renameSync(user.path('~/pile/d.txt'), user.path('~/pile/moved.txt'));
  expect(ask(user, 'stork').hits).toMatchObject([{ stale: true }]);
  expect(user.json('corpus', 'build')).toMatchObject({ extracted: 1, counts: { indexed: 3, duplicate: 0 } });
  const found = ask(user, 'heron stork egret crane').hits.map(({ source, text }) => [user.inPile(source), text]);
  expect(Object.fromEntries(found)).toEqual({ 'b.md': 'heron', 'c.txt': 'egret', 'moved.txt': 'crane' });
  user.json('corpus', 'remove', '~/pile');
  expect(ask(user, 'heron').hits).toEqual([]);
});

test('what cannot be reached keeps its text, and a moved folder answers under its new name', () => {
  const user = newAuthor({ 'a.txt': 'heron' });
  user.json('corpus', 'build', '~/pile', user.write('~/disk/b.txt', 'stork'), user.write('~/deleted.txt', 'crane'));
  user.remove('~/deleted.txt');
  for (const name of ['pile', 'disk']) fs.renameSync(user.path(`~/${name}`), user.path(`~/the-${name}`));
  const report = user.json('corpus', 'build');
  expect(report).toMatchObject({ exit: 1, removed: [] });
  expect(report.files.filter(({ code }) => code === 'source_away')).toHaveLength(2);
  const texts = () => ask(user, 'heron stork crane').hits.map(({ text }) => text);
  expect(texts().sort()).toEqual(['heron', 'stork']);
  expect(user.json('corpus', 'build', '~/the-pile').extracted).toBe(0);
  expect(ask(user, 'heron').hits).toMatchObject([{ source: user.path('~/the-pile/a.txt') }]);
  user.json('corpus', 'remove', '~/pile', '~/disk', '~/deleted.txt');
  expect([user.json('corpus', 'build').exit, texts()]).toEqual([0, ['heron']]);
});

test('text that is removed or edited away is gone from the bytes of the index', () => {
  const user = newAuthor({
    'a.txt': 'salary of the heron',
    'b.txt': 'diary of the stork\n'.repeat(9000),
    'c.txt': 'crane',
  });
  build(user);
  user.write('~/pile/a.txt', 'egret');
  build(user);
  user.json('corpus', 'remove', '~/pile/b.txt');
  const stored = fs.readFileSync(`${user.workspace}/corpus/corpus.db`);
  expect(['salary', 'diary', 'crane'].filter((word) => stored.includes(word))).toEqual(['crane']);
});

test('a copy is shared even when its original is stored while it waits for a turn', () => {
  // One more than the build keeps in hand, so the last waits until the first is done.
  const files = Array.from({ length: 129 }, (_, place) => [`${100 + place}.txt`, `text ${place % 128}`]);
  expect(build(newAuthor(Object.fromEntries(files)))).toMatchObject({ extracted: 128, counts: { duplicate: 1 } });
});

test('a budget leaves the rest queued, and the next build goes on', () => {
  const user = newAuthor({ 'a.txt': 'one one', 'b.txt': 'two two', 'c.txt': 'six six' });
  expect(build(user, '--seconds', '0').counts).toMatchObject({ indexed: 0, queued: 3 });
  expect(build(user, '--max-bytes', '10').counts).toMatchObject({ indexed: 1, queued: 2 });
  expect(ask(user, 'six')).toMatchObject({ hits: [], queued: 2 });
  expect(build(user)).toMatchObject({ extracted: 2, counts: { indexed: 3, queued: 0 } });
});

const extractorsOf = (scripts) =>
  Object.entries(scripts).map(([extensions, script]) => ({
    extensions,
    command: [process.execPath, '-e', script, '{}'],
  }));

test("the user's extractor reads another format, and one that hangs or crashes fails alone", () => {
  const user = newAuthor({ 'a.fine': '\0', 'b.hang': '\0\0', 'c.crash': '\0\0\0' });
  expect(build(user).counts.unsupported).toBe(3);
  const extractors = extractorsOf({
    fine: 'console.log("ibis")',
    hang: 'setTimeout(() => {}, 6e4)',
    crash: 'process.exit(9)',
  });
  user.write('~/.skillwright/config.yaml', { corpus: { extractors, secondsPerFile: 4 } });
  expect(build(user).files).toMatchObject([
    { status: 'indexed' },
    { status: 'failed', message: expect.stringContaining('did not finish') },
    { status: 'failed', message: expect.stringContaining('status 9') },
  ]);
  expect(ask(user, 'ibis').hits).toHaveLength(1);
});

test('a killed build keeps what it had stored', async () => {
  const user = newAuthor({ 'a.txt': 'early', 'b.slow': '\0' });
  const marker = JSON.stringify(user.path('~/waiting'));
  // The first time, it waits to be killed, and ends when it finds its pipe closed.
  const script = `if (fs.existsSync(${marker})) console.log('slow');
    else { fs.writeFileSync(${marker}, ''); setInterval(() => fs.writeSync(1, ' '), 100); }`;
  user.write('~/.skillwright/config.yaml', { corpus: { extractors: extractorsOf({ slow: script }) } });
  const child = user.start('corpus', 'build', '~/pile');
  const closed = once(child, 'close');
  onTestFinished(() => child.kill());
  while (child.exitCode === null && !(user.exists('~/waiting') && ask(user, 'early').hits[0])) await sleep(100);
  child.kill('SIGKILL');
  await closed;
  expect(build(user)).toMatchObject({ extracted: 1, counts: { indexed: 2 } });
  expect(ask(user, 'slow').hits).toHaveLength(1);
});

test('answers with all words first, within both limits, and never as syntax', () => {
  const filler = (mark) =>
    Array.from({ length: 60 }, (_, line) => `Line ${line} of ${mark} tells of nothing much.\n`).join('');
  const files = Object.fromEntries(
    ['a', 'b', 'c'].map((mark) => [`${mark}.txt`, `${filler(mark)}osprey osprey osprey\n`]),
  );
  const user = newAuthor({
    ...files,
    'both.txt': `${filler('both')}An osprey and a kestrel in C++.\n`,
    'key.conf': 'vault password = hunter2xyz',
  });
  build(user);
  const { hits } = user.json('corpus', 'query', 'kestrel osprey', '--limit', '3');
  expect(hits.map(({ matched }) => matched)).toEqual([['kestrel', 'osprey'], ['osprey'], ['osprey']]);
  for (const budget of [1, 40, 60, 150, 400]) {
    const answer = ask(user, 'osprey', { budget });
    expect(answer.tokens).toBeLessThanOrEqual(budget);
    expect(answer.hits.length + answer.omitted).toBe(4);
    if (budget >= 60) expect(answer.hits[0].text).toContain('osprey');
    for (const { source, locator, text } of answer.hits)
      expect(
        user
          .read(source)
          .split('\n')
          .slice(locator.line - 1, locator.endLine)
          .join('\n'),
      ).toContain(text);
  }
  for (const text of ['"kestrel', 'NOT kestrel*', 'terms:kestrel NEAR(', "kestrel'); --", 'c++'])
    expect(user.inPile(ask(user, text).hits[0].source)).toBe('both.txt');
  expect(ask(user, 'vault').hits[0].text).toBe('vault password = [redacted]');
  expect(fs.readFileSync(`${user.workspace}/corpus/corpus.db`).includes('hunter2xyz')).toBe(false);
});

test('among thousands of passages with a word, finds the one that dwells on it', () => {
  const pages = Array.from({ length: 2600 }, (_, place) => [`${place}.txt`, `plover tern number${place}`]);
  const user = newAuthor({
    'many.zip': zipOf({ ...Object.fromEntries(pages), 'last.txt': 'plover plover plover tern dunlin' }),
  });
  build(user);
  for (const words of ['plover', 'plover tern', 'plover dunlin absent'])
    expect(ask(user, words).hits[0].locator.member).toBe('last.txt');
});

test('names a missing or damaged corpus', () => {
  const user = newAuthor();
  expect(user.json('corpus', 'query', 'x')).toMatchObject({ exit: 2, error: { code: 'no_corpus' } });
  user.write(`${user.workspace}/corpus/corpus.db`, 'not a database '.repeat(100));
  expect(user.json('corpus', 'query', 'x').error.code).toBe('corpus_damaged');
});

test('is served over MCP when a workspace is named', async () => {
  const user = newAuthor({ 'a.txt': 'The avocet wades.' });
  build(user);
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  const args = [COMMAND, 'serve', '--workspace', user.workspace];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: user.env, cwd: user.project }));
  const { content } = await client.callTool({ name: 'query_corpus', arguments: { query: 'avocet', budget: 100 } });
  expect(content[0].text).toMatch(/a\.txt, line 1\nThe avocet wades\.$/);
});

test('a folder with no skill gets a workspace, and one with several must name one', () => {
  const user = newUser();
  user.write('notes.md', 'otter');
  expect(user.json('corpus', 'build', '.', '--dry-run').exit).toBe(0);
  expect(user.exists('sources-workspace')).toBe(false);
  expect(user.json('corpus', 'build', 'notes.md').files).toMatchObject([{ status: 'indexed' }]);
  expect(user.json('corpus', 'query', 'otter').hits).toMatchObject([{ text: 'otter' }]);
  user.json('source', 'add', 'notes.md', '--workspace', 'other');
  expect(user.json('source', 'add', 'notes.md').error.message).toContain('several workspaces');
});

test('after an upgrade a corpus answers at once from what it holds, redacted anew, and the next build reads again', () => {
  const user = newAuthor({ 'scan.pdf': pdfOf(''), 'birds.txt': 'stork' });
  user.write('~/disk/far/away.txt', 'egret');
  expect(user.json('corpus', 'build', '~/pile', '~/disk/far').pagesAwaitingOcr).toBe(1);
  user.remove('~/disk');
  const key = `ghp_${'a1B2'.repeat(9)}`;
  const file = `${user.workspace}/corpus/corpus.db`;
  const database = openDatabase(file);
  database.exec(`UPDATE facts SET value = 'older' WHERE key IN ('readers', 'policy'); UPDATE objects SET policy = 'older';
    INSERT INTO terms (terms) VALUES ('delete-all'); UPDATE passages SET text = 'stork ${key}' WHERE text = 'stork';
    INSERT INTO ocr SELECT sha256, NULL, 1, NULL, 'heron ${key}' FROM files WHERE format = 'pdf'`);
  database.close();
  expect(user.json('corpus', 'query', 'stork').hits).toMatchObject([{ text: 'stork [redacted]' }]);
  expect(user.read(file)).not.toContain(key);
  expect(user.json('corpus', 'build')).toMatchObject({ extracted: 2, pagesAwaitingOcr: 0 });
  expect(user.json('corpus', 'query', 'heron').hits).toMatchObject([{ locator: { page: 1, part: 'OCR' } }]);
  expect(user.json('corpus', 'query', 'egret').hits).toMatchObject([{ text: 'egret' }]);
});

test("Office's lock file and macOS's companion are left out, and fail no build", () => {
  const user = newAuthor({ 'memo.docx': OFFICE['memo.docx'], '~$memo.docx': '\x05owner', '._memo.docx': '\0\x05' });
  const built = build(user);
  expect([built.exit, byName(user, built)]).toEqual([0, { 'memo.docx': 'indexed' }]);
  expect(built.leftOut.map(user.inPile).sort()).toEqual(['._memo.docx', '~$memo.docx']);
});
