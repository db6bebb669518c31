import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { artifactOf, recordReceipts } from '../../src/receipts/receipt.ts';
import { digestSkill } from '../../src/skill/digest.ts';
import { jsonWhileServing, startServer } from '../support/web.js';
import { newAuthor } from './author.js';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const PILE = {
  'paper-one.md': 'one',
  'paper-two.md': 'two',
  'lib/package.json': { name: 'tidy', version: '1.2.0' },
  'lib/LICENSE': 'Permission is hereby granted, free of\ncharge, to any person',
  'lib/index.js': 'export {};',
  'lib/test/fixture/package.json': {},
  'lib/test/index.test.js': '',
  '.git/HEAD': '',
};

test('inventories a folder, names what it refuses, and sees drift', () => {
  const user = newAuthor({ 'b.txt': 'bee', 'sub/a.txt': 'ay' });
  user.link('~/pile/link', '~/pile/b.txt');
  const added = user.json('source', 'add', '~/pile');
  expect(added).toMatchObject({ exit: 1, refused: [{ code: 'link_refused', path: user.path('~/pile/link') }] });
  expect(added.sources[0]).toMatchObject({
    digest: sha256(`${sha256('bee')}  b.txt\n${sha256('ay')}  sub/a.txt\n`),
    inventory: [{ path: 'b.txt', bytes: 3, sha256: sha256('bee') }, { path: 'sub/a.txt' }],
  });
  expect(user.json('source', 'list').exit).toBe(0);
  user.write('~/pile/b.txt', 'bea');
  user.write('~/pile/new.txt', '');
  user.remove('~/pile/sub');
  const drift = { added: ['new.txt'], changed: ['b.txt'], removed: ['sub/a.txt'] };
  expect(user.json('source', 'list')).toMatchObject({ exit: 1, sources: [{ drift }] });
  expect(user.json('source', 'audit').assessed.files.total).toBe(3);
  expect(user.json('source', 'add', '~/pile', '--max-files', '1').error.code).toBe('tree_too_large');
  user.json('source', 'remove', '~/pile');
  expect(user.json('source', 'list').sources).toEqual([]);
});

test('a URL is a locator until it is fetched, and then evidence until the page changes', async () => {
  const user = newAuthor();
  let page = '<p>Never retry a conflict.</p>';
  const server = await startServer(({ url }, response) => {
    if (url === '/old') response.writeHead(301, { location: '/guide' }).end();
    else response.writeHead(url === '/guide' ? 200 : 404, { 'content-type': 'text/html' }).end(page);
  });
  const url = `${server.url}/old`;
  const fetch = (address) => jsonWhileServing(user, 'source', 'add', address, '--allow', 'network');
  const cite = () => user.json('evidence', 'add', '--source', url, '--quote', 'Never retry');
  expect(user.json('source', 'add', url)).toMatchObject({ exit: 3, sources: [{ kind: 'locator' }] });
  expect(cite()).toMatchObject({ exit: 1, status: 'rejected' });
  expect((await fetch(url)).error.code).toBe('address_refused');
  expect(server.requests).toEqual([]);

  server.trust(user);
  expect((await fetch(`${server.url}/missing`)).error.code).toBe('http_error');
  const finalUrl = `${server.url}/guide`;
  expect((await fetch(url)).sources[0].snapshot).toMatchObject({
    ...{ requestedUrl: url, finalUrl, redirects: [url], status: 200, contentType: 'text/html', address: '127.0.0.1' },
    ...{
      bytes: page.length,
      sha256: sha256(page),
      fetchedAt: expect.stringMatching(/Z$/),
      policy: { maxRedirects: 5 },
    },
  });
  user.json('corpus', 'build');
  expect(user.json('corpus', 'query', 'retry').hits).toMatchObject([
    { url: finalUrl, text: 'Never retry a conflict.' },
  ]);
  expect(cite()).toMatchObject({ exit: 0, url: finalUrl });
  page = '<p>Always retry.</p>';
  await fetch(url);
  expect(user.json('evidence', 'check').stale).toMatchObject([{ finding: 'quotation-gone' }]);
  user.json('corpus', 'build');
  expect(user.json('corpus', 'query', 'retry').hits).toMatchObject([{ text: 'Always retry.' }]);
});

test('one paper is one unit, and a pattern decides only the rest', () => {
  const user = newAuthor(PILE);
  user.json('source', 'add', '~/pile', '~/pile/lib');
  expect(user.json('source', 'assess').units).toMatchObject([
    {
      name: 'pile/lib',
      kind: 'project',
      files: 5,
      tests: 1,
      code: { JavaScript: 2 },
      licence: { name: 'MIT' },
      identity: { name: 'tidy', version: '1.2.0' },
    },
    { name: 'pile/paper-one.md', kind: 'document' },
    { name: 'pile/paper-two.md', kind: 'document' },
  ]);
  user.json('source', 'decide', 'paper-one.md', '--as', 'defer', '--reason', 'later');
  expect(user.json('source', 'audit')).toMatchObject({
    exit: 1,
    decided: { units: { done: 1, total: 3 }, files: { done: 1, total: 7 }, bytes: { done: 3 } },
  });
  expect(user.json('source', 'decide', '*', '--as', 'reject', '--reason', 'off topic').kept).toBe(1);
  expect(user.json('source', 'audit')).toMatchObject({
    exit: 0,
    units: [{ verdict: 'reject' }, { verdict: 'defer' }, { verdict: 'reject' }],
  });
  user.write('~/pile/paper-two.md', 'revised');
  expect(user.json('source', 'audit')).toMatchObject({ exit: 1, units: [{}, {}, { stale: true, assessed: false }] });
});

test.runIf(process.platform === 'linux')('files that the inventory refuses are still units, with their licence', () => {
  const notice =
    ' * under the GNU General Public\n * License as published by the Free Software Foundation; either version 2';
  const user = newAuthor({ 'a.c': notice, 'A.c': '', 'Sub/one.md': '1', 'sub/two.md': '2' });
  user.link('~/pile/link', '~/pile/a.c');
  expect(user.json('source', 'add', '~/pile').sources[0].files).toBe(0);
  const licences = user.json('source', 'assess').units.map(({ name, licence }) => [name, licence?.name]);
  expect(Object.fromEntries(licences)).toStrictEqual({
    'pile/a.c': 'GPL-2.0',
    'pile/A.c': undefined,
    'pile/Sub/one.md': undefined,
    'pile/sub/two.md': undefined,
  });
});

test('adopted code is verified only by the whole proof, while all of it holds', async () => {
  const user = newAuthor(PILE);
  user.json('source', 'add', '~/pile/lib');
  const adopt = (...proof) => user.json('source', 'decide', 'lib', '--as', 'adopt', '--reason', 'fits', ...proof);
  const gaps = () => user.json('source', 'audit').units[0].gaps;
  const workspace = { folder: user.workspace };
  const runTest = (outcome, other) => {
    const artifacts = [artifactOf(workspace, user.write(`${user.workspace}/${outcome}.log`, outcome))];
    const receipt = { kind: 'test', name: 'tidy', evidence: 'mechanical', requirements: [], details: {} };
    return recordReceipts({ now: Date.now }, workspace, [
      { ...receipt, skill: digestSkill(user.project).digest, outcome, artifacts, ...other },
    ]);
  };
  adopt();
  expect(gaps()).toHaveLength(4);
  adopt('--poc', user.write('~/poc.log', 'ran'), '--compatibility', user.write('~/licence.md', 'MIT suits'));
  adopt('--implementation', user.write('scripts/tidy.js', 'tidy();'), '--test', 'tidy');
  expect(gaps()).toEqual(['the test tidy has no receipt']);
  await runTest('passed', { kind: 'imported', evidence: 'review' });
  expect(gaps()).toEqual(['the test tidy has no receipt']);
  await runTest('failed');
  expect(gaps()).toEqual(['the test tidy did not pass']);
  await runTest('passed');
  expect(user.json('source', 'audit').verifiedAdopted.units.percent).toBe(100);
  user.write('scripts/tidy.js', 'other();');
  expect(gaps()).toEqual([
    expect.stringContaining('implementation has changed'),
    expect.stringContaining('not been run'),
  ]);
});

test.each([[['source', 'add']], [['corpus', 'build']]])(
  'a folder that is away after %j stays in the audit, with its decisions',
  (command) => {
    const user = newAuthor({ 'a.md': 'one', 'b.md': 'two' });
    user.json(...command, '~/pile');
    const settle = (pattern, verdict) => user.json('source', 'decide', pattern, '--as', verdict, '--reason', 'why');
    user.json('source', 'assess');
    settle('*', 'defer');
    fs.renameSync(user.path('~/pile'), user.path('~/away'));
    expect(user.json('source', 'audit')).toMatchObject({ complete: false, units: [{ stale: true }, { stale: true }] });
    user.json('source', 'assess');
    settle('*', 'adopt');
    expect(user.json('source', 'audit').units[0].gaps).toContain('a file of the source cannot be read');
    fs.renameSync(user.path('~/away'), user.path('~/pile'));
    expect(user.json('source', 'audit')).toMatchObject({
      complete: true,
      units: [{ verdict: 'defer' }, { verdict: 'defer' }],
    });
  },
);

function withSkills() {
  const user = newAuthor();
  for (const [place, name] of ['pdf-forms', 'pdf-forms-v2', 'pdf-forms-lite'].entries())
    user.skill(`~/pile/${name}`, `Fill in PDF forms, way ${place}.`);
  user.skill('~/pile/backup', '备份数据库并检查结果。');
  user.skill('~/pile/schema-maker', 'Create a GraphQL schema.', { body: 'Steps.' });
  user.skill('~/pile/schema-judge', 'Audit a GraphQL schema.', { body: 'Steps.' });
  user.skill('~/pile/gardening', 'Prune roses.');
  return user;
}

test('shortlists each facet in both languages, two of a family, and accounts for every skill', () => {
  const user = withSkills();
  user.skill('~/outside/pdf', 'Fill in PDF forms.');
  user.link('~/pile/linked', '~/outside/pdf');
  const found = user.json('source', 'skills', '~/pile', '--query', 'fill PDF forms', '--query', 'database backup');
  expect(found).toMatchObject({
    exit: 0,
    catalogue: { skillCount: 7, complete: true },
    diagnostics: [{ code: 'link_refused' }],
  });
  expect(found.shortlist.map(({ name }) => name.slice(0, 9)).sort()).toEqual(['backup', 'pdf-forms', 'pdf-forms']);
  expect(found.overflow.map(({ reason }) => reason)).toEqual(['family', 'unranked', 'unranked', 'unranked']);
  expect(user.read(`${user.workspace}/sources/shortlist.json`)).not.toContain('database');
  user.json('source', 'decide', 'backup', '--as', 'reject', '--reason', 'too narrow');
  expect(user.json('source', 'audit').skills.filter(({ verdict }) => verdict)).toMatchObject([{ name: 'backup' }]);

  const other = user.json('source', 'skills', '~/pile', '--query', 'review a GraphQL schema', '--limit', '1');
  expect(other.shortlist).toMatchObject([
    { name: 'schema-judge', reasons: [{ why: expect.stringContaining('kind: reviewing') }] },
  ]);
  expect(other.overflow[0]).toMatchObject({ name: 'schema-maker', reason: 'limit' });
  expect(other.catalogue.digest).toBe(found.catalogue.digest);
});

test('a bad reference or a cut scan gives exit 1 with the report', () => {
  const user = withSkills();
  fs.appendFileSync(user.path('~/pile/gardening/SKILL.md'), 'See [the list](references/roses.md).\n');
  const found = user.json('source', 'skills', '~/pile', '--query', 'prune roses');
  expect(found).toMatchObject({
    exit: 1,
    shortlist: [{ references: { checked: 1, bad: [{ rule: 'link-missing', line: 7 }] } }],
  });
  const cut = user.json('source', 'skills', '~/pile', '--query', 'backup', '--max-skills', '1');
  expect([cut.exit, cut.overflow.filter(({ reason }) => reason === 'unread').length]).toEqual([1, 6]);
});

test('an adoption is verified only while the run bits and the files of its test are as they were', () => {
  const user = newAuthor({ 'paper.md': 'one' });
  user.json('source', 'add', '~/pile');
  const script = user.write('scripts/tidy.sh', '#!/bin/sh\n');
  fs.chmodSync(script, 0o755);
  user.write('evals/tidy.sh', 'scripts/tidy.sh');
  user.write('skill-tests.yaml', {
    tests: [{ id: 'tidy', class: 'mechanical', command: 'sh evals/tidy.sh', files: ['evals/tidy.sh'] }],
  });
  user.json('test');
  user.json('source', 'decide', '*', '--as', 'adopt', '--reason', 'fits', '--implementation', script, '--test', 'tidy');
  const gaps = () => user.json('source', 'audit').units[0].gaps;
  const stale = [expect.stringContaining('has not been run')];
  expect(gaps()).toEqual([]);
  fs.chmodSync(script, 0o644);
  expect.soft(gaps()).toEqual(stale);
  fs.chmodSync(script, 0o755);
  expect(gaps()).toEqual([]);
  user.write('evals/tidy.sh', 'false');
  expect(gaps()).toEqual(stale);
});
