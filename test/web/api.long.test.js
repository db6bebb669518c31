import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { expect, test, vi } from 'vitest';
import { author, wordCases } from '../evals/kit.js';
import { plantBackups } from '../evolve/kit.js';
import { openDashboard } from '../support/dashboard.js';
import { converse, daysAgo } from '../support/transcripts.js';
import { newUser, skillText } from '../support/user.js';

const ROOT = '~/.claude/skills';
const NOTES = 'Writes release notes from a git log. Use when asked for a changelog or release notes.';

/** `fetch` does not let a caller set Host. */
async function statusOf(url, path, headers, method = 'GET') {
  const [response] = await once(
    http.request({ host: url.hostname, port: url.port, path, method, headers }).end(),
    'response',
  );
  return response.resume().statusCode;
}

test('answers only the holder of the token, at its own address, and refuses bad requests by name', async () => {
  const user = newUser();
  user.skill(`${ROOT}/notes`, NOTES);
  const { url, headers, call, stop } = await openDashboard(user, '--dry-run');
  expect(url.hostname).toBe('127.0.0.1');
  expect(await call('skills')).toMatchObject({ http: 200, skills: [{ name: 'notes', description: NOTES }] });
  for (const name of ['skill', 'score', 'usage', 'related'])
    expect([(await call(`${name}?id=notes`)).http, (await call(`${name}?id=nope`)).http]).toEqual([200, 400]);

  expect(await statusOf(url, '/api/skills', {})).toBe(401);
  expect(await statusOf(url, `/api/skills${url.search}`, { Authorization: 'Bearer wrong' })).toBe(401);
  expect(await statusOf(url, '/api/apply', {}, 'POST')).toBe(401);
  expect(await statusOf(url, '/api/skills', { ...headers, Host: `other.test:${url.port}` })).toBe(403);
  expect(await statusOf(url, '/api/skills', { ...headers, Origin: 'http://other.test' })).toBe(403);
  expect(await statusOf(url, '/api/skills', { ...headers, Origin: url.origin })).toBe(200);
  expect(await statusOf(url, '/..%2Fprogram.cjs', {})).toBe(404);
  expect((await fetch(url)).headers.get('content-security-policy')).toMatch(/default-src 'none'.*script-src 'self';/);

  expect(await call('constructor')).toMatchObject({ http: 404 });
  expect(await call('mark')).toMatchObject({ http: 405 });
  expect(await call('skill', { id: 7 })).toMatchObject({ http: 400, error: { code: 'usage' } });
  expect(await call('skill?id=absent')).toMatchObject({ http: 400, error: { code: 'skill_not_found' } });
  expect(await call('route', { prompt: 'x'.repeat(2 ** 20) })).toMatchObject({ http: 413 });
  const { seen } = await call('skill?id=notes');
  expect(await call('mark', { id: 'notes', seen, marks: { pinned: true } })).toMatchObject({
    error: { code: 'dry_run' },
  });

  expect(user.json('ui', '--no-open', '--port', url.port)).toMatchObject({
    exit: 3,
    error: { code: 'port_unavailable' },
  });
  expect(await stop()).toBe(0);
});

test.runIf(process.platform === 'linux')(
  'gives the browser an address that works once, and not the token',
  async () => {
    const user = newUser();
    fs.chmodSync(user.write('~/bin/xdg-open', '#!/bin/sh\necho "$1" > "$HOME/opened"\n'), 0o755);
    user.env.PATH = user.path('~/bin');
    const child = user.start('ui', '--json');
    try {
      const { search } = new URL(JSON.parse((await once(child.stdout, 'data'))[0]).url);
      const entrance = await vi.waitFor(() => new URL(user.read('~/opened').trim()), 20_000);
      const follow = async () => (await fetch(entrance, { redirect: 'manual' })).headers.get('location');
      expect(entrance.href).not.toContain(search.split('=')[1]);
      expect([await follow(), await follow()]).toEqual([`/${search}`, '/']);
    } finally {
      child.kill();
    }
  },
);

test('applies only what was shown, as a change that the command line can undo', async () => {
  const user = newUser();
  const write = (body) => user.write(`${ROOT}/notes/SKILL.md`, `\ufeff${skillText('notes', NOTES, { body })}`);
  write('First.');
  const { call } = await openDashboard(user);
  const wish = { action: 'fix', id: 'notes' };
  const [plan, skill] = [await call('plan', wish), await call('skill?id=notes')];
  const file = write('Second.');
  const stale = { http: 409, error: { code: 'stale' } };
  expect(await call('apply', { wish, seen: plan.seen })).toMatchObject(stale);
  expect(await call('mark', { id: 'notes', seen: skill.seen, marks: { enabled: false } })).toMatchObject(stale);

  expect(await call('apply', { wish, seen: (await call('plan', wish)).seen })).toMatchObject({ change: { id: '1' } });
  expect(user.read(file)).toBe(skillText('notes', NOTES, { body: 'Second.' }));
  expect(user.json('undo', '--yes').exit).toBe(0);
  expect(user.read(file)).toMatch(/^\ufeff/);

  const { seen } = await call('skill?id=notes');
  await call('mark', { id: 'notes', seen, marks: { enabled: false, addTags: ['docs'] } });
  expect((await call('skills')).skills).toMatchObject([{ refusal: 'skill_disabled', tags: ['docs'] }]);

  user.skill(`${ROOT}/Change Log`, NOTES, { name: 'changelog' });
  const rename = { action: 'fix', id: 'changelog' };
  const { skill: id } = await call('apply', { wish: rename, seen: (await call('plan', rename)).seen });
  expect(await call('skill', { id })).toMatchObject({ folder: expect.stringMatching(/changelog$/) });
});

test('counts as fixable only what the fix mends', async () => {
  const user = newUser();
  user.skill(`${ROOT}/notes`, NOTES);
  user.skill(`${ROOT}/Notes Copy`, NOTES, { name: 'notes' });
  user.skill(`${ROOT}/Change Log`, NOTES, { name: 'changelog' });
  const { call } = await openDashboard(user);
  const { fixable, ailments } = await call('health');
  expect([fixable, (await call('plan', { action: 'fix-all' })).title]).toEqual([1, 'Fix 1 skill']);
  const promised = ailments.flatMap(({ problems }) => problems).filter(({ hint }) => hint.includes('--fix'));
  expect(promised.map(({ message }) => message.split(':')[0])).toEqual(['Change Log']);
});

test("a skill's page offers no fix that its plan declines", async () => {
  const user = newUser();
  user.skill(`${ROOT}/Change_Log`, NOTES, { name: 'changelog' });
  const { call } = await openDashboard(user);
  const finding = async () => (await call('skill?id=changelog')).findings.find(({ rule }) => rule === 'name-mismatch');
  expect(await finding()).toMatchObject({ fixable: true });
  user.skill(`${ROOT}/notes`, NOTES, { body: 'See ../Change_Log/SKILL.md.' });
  expect((await call('plan', { action: 'fix', id: 'changelog' })).files).toEqual([]);
  expect(await finding()).toMatchObject({ fixable: false, remedy: expect.stringContaining('has a path through') });
});

test('counts each week apart, and leaves the kept answer of `usage` in place', async () => {
  const user = newUser();
  user.skill(`${ROOT}/notes`, NOTES);
  for (const days of [0, 6, 7, 55, 56])
    converse(user, 'claude', [{ prompt: 'Write the notes', steps: [{ skill: 'notes' }] }], { at: daysAgo(days) });
  user.run('usage');
  const cache = user.path('~/.skillwright/cache');
  const kept = fs.readdirSync(cache, { recursive: true }).find((name) => name.includes('usage-report'));
  const before = fs.readFileSync(`${cache}/${kept}`);
  const { call } = await openDashboard(user);
  const { uses, weeks, mostUsed } = await call('activity');
  expect([uses, weeks.map((week) => week.uses)]).toEqual([4, [1, 0, 0, 0, 0, 0, 1, 2]]);
  expect(mostUsed).toMatchObject([{ name: 'notes', uses: 4 }]);
  expect(fs.readFileSync(`${cache}/${kept}`).equals(before)).toBe(true);
});

test('tells a shadowed copy that costs nothing from a skill that is lost', async () => {
  const user = newUser();
  for (const root of ['~/.gemini/skills', '.gemini/skills']) {
    user.skill(`${root}/notes`, NOTES);
    user.skill(`${root}/tides`, `Reads the tide tables of ${root}.`);
  }
  const { call } = await openDashboard(user);
  const gemini = (await call('hosts')).hosts.find(({ host }) => host === 'gemini');
  expect([gemini.counts.shadowed, gemini.harmless.shadowed]).toEqual([2, 1]);
});

test('names the command that drafts an approved chore', async () => {
  const user = newUser();
  plantBackups(user);
  const [{ id }] = user.json('mine').proposals;
  const { call } = await openDashboard(user);
  const [wish, next] = [{ action: 'approve', id }, `skillwright distill ${id}`];
  expect(await call('apply', { wish, seen: (await call('plan', wish)).seen })).toMatchObject({ next });
  expect((await call('proposals')).proposals).toMatchObject([{ state: 'approved', next }]);
});

test("shows the hook's very offer, and leaves no trace of the prompt and no file open", async () => {
  const user = newUser();
  user.skill(`${ROOT}/release-notes`, NOTES);
  const { call, pid } = await openDashboard(user);
  const question = { prompt: 'write the release notes from the git log', host: 'claude' };
  expect(await call('route', question)).toMatchObject({ fire: true, matches: [{ name: 'release-notes' }] });
  const offers = [await call('offer', question)];
  const openFiles = () => (process.platform === 'linux' ? fs.readdirSync(`/proc/${pid}/fd`).length : 0);
  const before = openFiles();
  while (offers.length < 40) offers.push(await call('offer', question));
  expect(openFiles() - before).toBeLessThan(20);
  expect(user.exists('~/.skillwright/conversations')).toBe(false);
  const { stdout } = user.hook('claude', { hook_event_name: 'UserPromptSubmit', prompt: question.prompt });
  expect([...new Set(offers.map(({ text }) => text))]).toEqual([
    JSON.parse(stdout).hookSpecificOutput.additionalContext,
  ]);
});

test('keeps a blind comparison in feedback.json beside earlier reviews, and promotes only by the gate', async () => {
  const user = author({ cases: wordCases(3) });
  const { files, verdict } = user.judge();
  expect(verdict).toBe('inconclusive');
  const file = user.write(`${files.folder}/feedback.json`, { reviews: [{ run_id: 'theirs', feedback: 'Too long.' }] });
  const { call } = await openDashboard(user);
  const [{ workspace, iteration }] = (await call('evals')).evals;
  const name = { workspace, iteration };

  let comparison = await call('comparison', name);
  const first = comparison.next.id;
  while (comparison.next) {
    expect(JSON.stringify(comparison)).not.toMatch(/candidate|current|with_skill|old_skill/);
    const isCandidateFirst = comparison.next.sides[0].answer.includes('word10');
    const wantsCandidate = comparison.decided > 0;
    comparison = await call('prefer', {
      ...name,
      pair: comparison.next.id,
      choice: isCandidateFirst === wantsCandidate ? 'A' : 'B',
    });
  }
  expect(comparison.preference).toMatchObject({ arm: 'candidate', win: 2, loss: 1, tie: 0 });
  expect(await call('prefer', { ...name, pair: first, choice: 'tie' })).toMatchObject({ error: { code: 'stale' } });
  expect(JSON.parse(user.read(file))).toMatchObject({
    status: 'complete',
    reviews: [
      { run_id: 'theirs' },
      { run_id: 'eval-1-with_skill-run-1', feedback: expect.stringContaining('Lost') },
      { feedback: '' },
      { feedback: '' },
    ],
  });

  expect((await call('report', name)).promotable).toBe('unproven');
  expect(await call('plan', { action: 'promote', ...name })).toMatchObject({ error: { code: 'unproven' } });
  const wish = { action: 'promote', ...name, unproven: true };
  await call('apply', { wish, seen: (await call('plan', wish)).seen });
  expect(user.read('notes/SKILL.md')).toBe(user.read('next/SKILL.md'));
});
