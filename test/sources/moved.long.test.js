import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';
import { jsonWhileServing, startServer } from '../support/web.js';

/** Runs commands, given as words with spaces between, in a project and on a workspace. */
const runner =
  (user, cwd, workspace = 'work') =>
  (words, ...more) =>
    user.json(...words.split(' '), ...more, '--workspace', workspace, { cwd });

/** A project with sources inside it and outside, twins that were decided differently, a listed skill and a card. */
function settledAuthor() {
  const user = newUser();
  for (const twin of ['a', 'b']) user.write(`~/code/one/papers/${twin}/retry.md`, 'Read the state before a retry.');
  user.write('~/code/one/built/tides.md', 'Tides turn twice a day.');
  user.write('~/code/one/trial.txt', 'It worked.');
  user.write('~/shelf/far.md', 'Herons wade.');
  user.skill('~/code/one/team/charts', 'Draws charts.', { body: 'See [more](gone.md).' });
  const run = runner(user, '~/code/one');
  for (const words of [
    'source add papers ~/shelf',
    'source skills team --query charts',
    'corpus build built',
    'corpus build',
    'source assess',
    'source decide papers/a/retry.md --as adapt --reason good --implementation trial.txt',
    'source decide * --as reject --reason rest',
    'evidence add --source papers/a/retry.md --line 1 --changes retries --novel unusual',
  ])
    expect(run(words).error, words).toBeUndefined();
  return user;
}

function expectAllHolds(run, project) {
  const { units, skills } = run('source audit');
  expect([...units, ...skills].map(({ name, verdict }) => `${name} ${verdict}`).sort()).toEqual([
    'built/tides.md reject',
    'charts reject',
    'papers/a/retry.md adapt',
    'papers/b/retry.md reject',
    'shelf/far.md reject',
  ]);
  expect(units.every(({ assessed }) => assessed)).toBe(true);
  expect(units.flatMap(({ gaps }) => gaps)).toEqual(['no test (--test)']);
  expect(run('evidence list').cards).toMatchObject([{ stale: false, source: `${project}/papers/a/retry.md` }]);
  const [hit] = run('corpus query tides').hits;
  expect([hit.source, hit.stale]).toEqual([`${project}/built/tides.md`, undefined]);
  expect(run('corpus build')).toMatchObject({ exit: 0, extracted: 0, removed: [] });
  run('source add papers');
  expect(run('source list')).toMatchObject({ exit: 0, sources: [{ location: `${project}/papers` }, {}] });
}

test.skipIf(process.platform === 'win32')(
  'a workspace holds when it moves alone, with its project, or to another user',
  () => {
    const user = settledAuthor();
    for (const file of ['ledger.jsonl', 'sources/shortlist.json'])
      expect(user.read(`~/code/one/work/${file}`)).not.toContain(user.home);

    const other = newUser();
    fs.cpSync(user.path('~/code/one'), other.path('~/clone'), { recursive: true });
    fs.cpSync(user.path('~/shelf'), other.path('~/shelf'), { recursive: true });
    // The corpus is never in a repository.
    other.remove('~/clone/work/corpus');
    runner(other, '~/clone')('corpus build built papers ~/shelf');
    expectAllHolds(runner(other, '~/clone'), other.path('~/clone'));

    fs.renameSync(user.path('~/code/one'), user.path('~/two'));
    expectAllHolds(runner(user, '~/two'), user.path('~/two'));

    const still = settledAuthor();
    still.write('~/code/papers/unrelated.md', 'Not a source.');
    fs.renameSync(still.path('~/code/one/work'), still.path('~/code/work'));
    expectAllHolds(runner(still, '~/code/one', '../work'), still.path('~/code/one'));
  },
);

test('a page is read in the charset that its server named, whatever a guess or the page says', async () => {
  const user = newUser();
  const word = Buffer.from([0xec, 0xe8, 0xf0]);
  const pages = {
    '/plain': ['text/plain; charset=windows-1251', word],
    '/page': ['text/html; Charset="KOI8-R"', Buffer.concat([Buffer.from('<meta charset="gbk">'), word])],
    '/unknown': ['text/plain; charset=nonsense', 'plover'],
  };
  const server = await startServer(({ url }, response) =>
    response.writeHead(200, { 'content-type': pages[url][0] }).end(pages[url][1]),
  );
  server.trust(user);
  const urls = Object.keys(pages).map((page) => server.url + page);
  await jsonWhileServing(user, 'source', 'add', ...urls, '--allow', 'network');
  expect(user.json('evidence', 'add', '--source', urls[0], '--line', '1')).toMatchObject({ quote: 'мир' });
  user.json('corpus', 'build');
  const texts = user.json('corpus', 'query', 'мир ЛХП plover').hits.map(({ text }) => text);
  expect(texts.sort()).toEqual(['plover', 'ЛХП', 'мир']);
});
