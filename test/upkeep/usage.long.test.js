import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test } from 'vitest';
import { withLock } from '../../src/store/lock.ts';
import {
  CHAT,
  claudeRecords,
  conversation,
  converse,
  DIALECTS,
  daysAgo,
  jsonLines,
  using,
} from '../support/transcripts.js';
import { newUser, REPOSITORY } from '../support/user.js';

const usesIn = ({ skills }) =>
  Object.fromEntries(skills.filter(({ uses }) => uses > 0).map(({ name, uses }) => [name, uses]));

/** Every byte that we keep, as text. */
function allKept(user) {
  const files = fs
    .readdirSync(user.path('~/.skillwright'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => fs.readFileSync(path.join(parentPath, name), 'latin1')).join('\n');
}

test('counts uses, failures and offers across every host, by name, id or folder', () => {
  const user = newUser();
  user.skill('~/.claude/skills/notes-folder', 'Writes notes.', { name: 'notes' });
  user.skill('~/.claude/skills/idle');
  const { id } = user.json('list').skills.find(({ name }) => name === 'notes');
  const failure = { shell: 'make', failed: true };
  for (const [place, dialect] of DIALECTS.entries()) {
    const turns = [
      { prompt: 'One.', offer: ['notes', 'idle'], steps: [failure, { mcp: id }, failure] },
      { prompt: 'Two.', offer: ['notes'], steps: [failure] },
      { prompt: 'Three.', typed: 'notes-folder', steps: [{ read: 'notes-folder' }] },
    ];
    converse(user, dialect, turns, { at: daysAgo(place + 1) });
  }
  const [notes, idle] = user.json('usage').skills;
  expect(notes).toMatchObject({ id, name: 'notes', uses: 14, failures: 7, offered: 10, taken: 5 });
  expect(notes.hosts).toEqual({ claude: 2, codex: 4, gemini: 2, opencode: 2, hermes: 2, workbuddy: 2 });
  expect(notes.routes).toEqual({ mcp: 7, typed: 5, read: 2 });
  expect(Date.parse(notes.lastUsed)).toBeCloseTo(daysAgo(1), -5);
  expect(idle).toMatchObject({ name: 'idle', uses: 0, lastUsed: null, offered: 5, taken: 0 });
  expect(notes.cost).toEqual({ claude: Math.round('- notes-folder (notes): Writes notes.\n'.length / 4) });
  expect(user.run('usage').stdout).toMatch(/notes +14 +\d{4}-\d\d-\d\d +[·▁-█]{12} +7 +5 of 10/);
});

test('filters by time, host and project, and prints CSV in which a name stays text', () => {
  const user = newUser();
  converse(user, 'claude', [using('old')], { at: new Date(2025, 2, 10, 23).getTime() });
  converse(user, 'codex', [using('new')], { project: '/work/blog/site' });
  converse(user, 'gemini', [using('=SUM(1,2)')], { project: '/work/blogger' });
  expect(usesIn(user.json('usage', '--since', '2025-03-10', '--until', '2025/3/10'))).toEqual({ old: 1 });
  expect(usesIn(user.json('usage', '--since', '7d', '--host', 'Codex'))).toEqual({ new: 1 });
  expect(usesIn(user.json('usage', '--project', '/work/blog'))).toEqual({ new: 1 });
  expect(usesIn(user.json('usage', '--project', 'shop'))).toEqual({ old: 1 });
  expect(user.run('usage', '--csv', '--host', 'gemini').stdout).toMatch(
    /^name,id,uses,lastUsed,.*\n"'=SUM\(1,2\)",,1,/,
  );
  expect(user.json('usage', '--since', '01/02/2027')).toMatchObject({ exit: 2, error: { code: 'invalid_time' } });
});

test('counts outlive the transcripts and the cache, and nothing counts twice', () => {
  const user = newUser();
  const records = claudeRecords(conversation([using('notes'), using('notes', { shell: 'make', failed: true })]));
  const text = jsonLines(records);
  const torn = text.lastIndexOf('"tool_use"');
  const file = user.write('~/.claude/projects/one/a.jsonl', text.slice(0, torn));
  expect(user.json('usage').skills).toMatchObject([{ uses: 2, failures: 0 }]);
  fs.appendFileSync(file, text.slice(torn));
  const grown = user.json('usage');
  expect(grown).toMatchObject({ skills: [{ uses: 2, failures: 1 }], transcripts: [{ unknownRecords: 0 }] });
  expect(grown.newBytes).toBe(text.length - text.lastIndexOf('\n', torn) - 1);
  expect(user.json('usage').newBytes).toBe(0);

  user.remove('~/.skillwright/cache');
  user.write('~/.claude/projects/two/copy.jsonl', text);
  expect(user.json('usage').skills).toMatchObject([{ uses: 2, failures: 1 }]);
  user.remove('~/.skillwright/usage.db');
  expect(user.json('usage').skills).toMatchObject([{ uses: 2, failures: 1 }]);
  fs.writeFileSync(
    file,
    jsonLines(claudeRecords(conversation([CHAT, CHAT, using('other'), using('other'), using('other')]))),
  );
  expect(usesIn(user.json('usage'))).toEqual({ notes: 2, other: 3 });
  user.remove('~/.claude');
  user.remove('~/.skillwright/cache');
  expect(usesIn(user.json('usage'))).toEqual({ notes: 2, other: 3 });
});

test('a new or edited skill, and a new setting, show at once', () => {
  const user = newUser();
  converse(user, 'claude', [using('notes')]);
  user.skill('~/.claude/skills/other');
  expect(user.json('usage').skills[0].id).toBeNull();
  user.skill('~/.claude/skills/notes');
  expect(user.json('usage').skills[0].id).toMatch(/^notes-/);
  user.skill('~/.claude/skills/notes', 'Writes notes.', { name: 'renamed' });
  expect(usesIn(user.json('usage'))).toEqual({ renamed: 1 });
  user.write('~/.skillwright/config.yaml', 'transcripts:\n  exclude: /work');
  expect(usesIn(user.json('usage'))).toEqual({});
});

test("reads a running host's database, and later what it adds", () => {
  const user = newUser();
  const host = new DatabaseSync(converse(user, 'opencode', [using('notes')]));
  host.exec('BEGIN IMMEDIATE; DELETE FROM part');
  expect(usesIn(user.json('usage'))).toEqual({ notes: 1 });
  host.exec('ROLLBACK');
  converse(user, 'opencode', [using('notes')], { at: daysAgo(2) });
  expect(usesIn(user.json('usage'))).toEqual({ notes: 2 });
  host.close();
});

test('unknown, broken and huge records are skipped and counted', () => {
  const user = newUser();
  const [before, after] = [1, 2].map(() => jsonLines(claudeRecords(conversation([using('notes')]))));
  const huge = JSON.stringify({ type: 'user', text: 'x'.repeat(17 * 2 ** 20) });
  user.write(
    '~/.claude/projects/one/a.jsonl',
    `\ufeff${before}${huge}\n${after.replaceAll('\n', '\r\n')}{"type":"novel"}\n\n[1\n{"type":"us`,
  );
  expect(user.json('usage')).toMatchObject({
    skills: [{ uses: 2 }],
    transcripts: [{ unknownRecords: 3 }],
    diagnostics: [],
  });
});

test('a drifted format or a damaged database is named, and the other hosts still count', () => {
  const user = newUser();
  const drifted = claudeRecords(conversation([using('notes')])).map(({ message, ...rest }) => ({
    ...rest,
    body: message,
  }));
  user.write('~/.claude/projects/one/a.jsonl', jsonLines(drifted));
  expect(user.run('usage').stdout).toMatch(/Usage is unknown[\s\S]*Claude Code: little was understood of 1 transcript/);
  user.write('~/.hermes/state.db', 'This is no database, whatever its name says.');
  converse(user, 'codex', [using('notes')]);
  const report = user.json('usage');
  expect(usesIn(report)).toEqual({ notes: 1 });
  expect(report.diagnostics.map(({ code }) => code).sort()).toEqual(['format_drift', 'unreadable_transcript']);
});

test('--from knows a file by its content, and takes the plain format', () => {
  const [user, other] = [newUser(), newUser()];
  for (const [place, dialect] of DIALECTS.entries())
    converse(other, dialect, [using('notes')], { at: daysAgo(place + 1) });
  const row = (fields) => ({ time: '2026-05-01T10:00:00Z', conversation: 'c', ...fields });
  user.write(
    'log.txt',
    jsonLines([row({ type: 'use', skill: 'mine' }), row({ type: 'call', tool: 'shell', failed: true })]),
  );
  const asked = ['usage', '--from', other.home, '--from', 'log.txt'];
  expect(usesIn(user.json(...asked, '--dry-run'))).toEqual({ notes: 7, mine: 1 });
  expect(usesIn(user.json('usage'))).toEqual({});
  user.run(...asked);
  expect(user.json(...asked).skills).toMatchObject([{ uses: 7 }, { uses: 1, failures: 1, hosts: { other: 1 } }]);
  expect(user.json('usage', '--from', user.write('notes.md', '# Hello\n'))).toMatchObject({
    exit: 2,
    error: { code: 'not_a_transcript' },
  });
  fs.appendFileSync(user.path('log.txt'), jsonLines([row({ type: 'use', skill: 'mine', time: '01/05/2026' })]));
  expect(user.json(...asked).diagnostics).toMatchObject([{ code: 'lines_skipped' }]);
  expect(user.json('usage', '--from', 'nowhere')).toMatchObject({ exit: 2, error: { code: 'not_found' } });
});

test('an import saved as one array is read, whatever its name', () => {
  const user = newUser();
  const rows = (skill) => [1, 2].map((days) => JSON.stringify({ time: daysAgo(days), type: 'use', skill }));
  const files = [
    user.write('a.json', `[${rows('a')}]`),
    user.write('b.jsonl', `\ufeff[\r\n${rows('b').join(',\r\n')}\r\n]`),
  ];
  const report = user.json('usage', ...files.flatMap((file) => ['--from', file]));
  expect([usesIn(report), report.diagnostics]).toEqual([{ a: 2, b: 2 }, []]);
  expect(user.json('usage', '--from', user.write('c.json', '[1, {}]')).error.code).toBe('not_a_transcript');
});

test('--missed lists the tasks that a skill fitted and in which it was not loaded', () => {
  const user = newUser();
  user.skill(
    '~/.claude/skills/invoice-pdf',
    'Generates PDF invoices for customers from billing records. Use when asked for an invoice.',
  );
  const prompt = 'Generate a PDF invoice for this customer from the billing records';
  converse(user, 'claude', [{ prompt: `${prompt}, password=hunter2!`, offer: ['invoice-pdf'] }, CHAT]);
  converse(user, 'claude', [{ prompt, steps: [{ skill: 'invoice-pdf' }] }, { prompt }]);
  expect(user.json('usage', '--missed')).toMatchObject({
    tasks: 4,
    missed: [{ skill: 'invoice-pdf', offered: true, prompt: `${prompt}, password=[redacted]` }],
  });
  expect(allKept(user)).not.toContain('this customer');
});

test('the background scan counts in silence, and gives way to one that is running', async () => {
  const user = newUser();
  converse(user, 'claude', [using('notes')]);
  const scan = () =>
    spawnSync(process.execPath, [path.join(REPOSITORY, 'dist/scan-usage.js')], { env: user.env, encoding: 'utf8' });
  expect(await withLock(user.path('~/.skillwright/locks/usage'), scan)).toMatchObject({
    status: 0,
    stdout: '',
    stderr: '',
  });
  expect(user.exists('~/.skillwright/usage.db')).toBe(false);
  expect(scan()).toMatchObject({ status: 0, stdout: '', stderr: '' });
  user.remove('~/.claude');
  expect(usesIn(user.json('usage'))).toEqual({ notes: 1 });

  user.write('~/.skillwright/usage.db', 'Damaged, and long enough to be taken for a header.');
  expect(scan().status).toBe(0);
  expect(user.read('~/.skillwright/activity/scan-usage.error')).toContain('unreadable_state');
});

describe('privacy', () => {
  function userWithTwoProjects() {
    const user = newUser();
    converse(user, 'claude', [using('discreet')], { project: '/work/merger/src', at: daysAgo(10) });
    converse(user, 'opencode', [using('discreet')], { project: '/work/merger', at: daysAgo(10) });
    converse(user, 'claude', [using('plain')], { at: daysAgo(2) });
    return user;
  }

  test('an excluded project leaves no trace', () => {
    const user = userWithTwoProjects();
    user.write('~/.skillwright/config.yaml', 'transcripts:\n  exclude: /work/mer*');
    expect(usesIn(user.json('usage'))).toEqual({ plain: 1 });
    expect(allKept(user)).not.toMatch(/merger|discreet/);
  });

  test.each([
    [['--project', '/work/merger'], { plain: 1 }],
    [['--since', '12d', '--until', '5d'], { plain: 1 }],
    [['--all'], {}],
  ])('forget %j erases for good, and later work counts again', (scope, left) => {
    const user = userWithTwoProjects();
    user.run('usage');
    expect(user.json('forget', ...scope, '--yes')).toMatchObject({
      exit: 0,
      erased: { uses: 3 - Object.keys(left).length },
    });
    expect(allKept(user)).not.toMatch(/merger|discreet/);
    expect(usesIn(user.json('usage'))).toEqual(left);
    expect(allKept(user)).not.toMatch(/merger|discreet/);
    converse(user, 'claude', [using('later')], { project: '/work/merger', at: Date.now() });
    expect(usesIn(user.json('usage'))).toEqual({ ...left, later: 1 });
  });

  test("forget's plan counts each conversation once, whether or not it was scanned or excluded", () => {
    const user = userWithTwoProjects();
    const planned = () => user.json('forget', '--all', '--dry-run').erased;
    const unscanned = planned();
    expect(unscanned.uses).toBe(3);
    user.run('usage');
    user.run('config', 'set', 'transcripts.exclude', '/work/merger');
    user.run('usage');
    expect(planned()).toEqual(unscanned);
  });

  test('what a conversation does while it is in an excluded project is left out', () => {
    const user = newUser();
    user.write('~/.skillwright/config.yaml', 'transcripts:\n  exclude: /work/merger');
    const stays = [
      ['/work/shop', 'before'],
      ['/work/merger/src', 'discreet'],
      ['/work/shop', 'after'],
      ['/work/merger', 'discreet'],
    ];
    const records = stays.flatMap(([project, skill]) =>
      claudeRecords(conversation([using(skill)], { id: 'a', project })),
    );
    user.write('~/.claude/projects/one/a.jsonl', jsonLines(records));
    expect(usesIn(user.json('usage'))).toEqual({ before: 1, after: 1 });
    expect(user.json('usage', '--missed').tasks).toBe(2);
    expect(allKept(user)).not.toMatch(/merger\/|discreet/);
  });

  test('forget needs a scope and consent', () => {
    const user = userWithTwoProjects();
    user.run('usage');
    expect(user.json('forget', '--yes').exit).toBe(2);
    for (const command of [['forget', '--yes'], ['usage'], ['usage', '--missed'], ['compliance']])
      expect(user.json(...command, '--project', '/work/mreger').error.code).toBe('project_not_found');
    expect(user.json('forget', '--all')).toMatchObject({ exit: 3, erased: { uses: 3 } });
    expect(user.json('forget', '--all', '--dry-run', '--yes').exit).toBe(0);
    expect(usesIn(user.json('usage'))).toEqual({ discreet: 2, plain: 1 });
  });
});

test("work in one project is not judged by another project's skills", () => {
  const user = newUser();
  user.skill('.claude/skills/kiln', 'Plans a kiln firing for pottery. Use when clay is dry.');
  user.skill('~/other/.claude/skills/tides', 'Plots the tides of a harbour.');
  const firing = { prompt: 'Plan a kiln firing for my pottery' };
  converse(user, 'claude', [firing], { project: user.project });
  converse(user, 'claude', [firing], { project: user.path('~/other') });
  converse(user, 'claude', [{ ...using('tides'), prompt: 'Plot the harbour tides for next week' }], {
    project: user.path('~/other'),
  });
  expect(user.json('usage', '--missed').missed).toMatchObject([{ project: user.project }]);
  const { tasks } = user.json('compliance', '--step', 'lookup,match,skill');
  expect(tasks.map(({ ok }) => ok)).toEqual([false, true, true]);
});

test('forgetting a period keeps what lies outside it of a conversation whose transcript has gone', () => {
  const user = newUser();
  for (const days of [[30, 20], [20, 10], [30, 20, 10], [20]]) {
    const turns = days.map((ago) => conversation([using('kiln')], { id: `talk-${days}`, at: daysAgo(ago) }));
    user.write(`~/.claude/projects/one/${days}.jsonl`, jsonLines(turns.flatMap(claudeRecords)));
  }
  user.run('usage');
  user.remove('~/.claude/projects');
  expect(user.json('forget', '--since', '25d', '--until', '15d', '--yes').erased.uses).toBe(4);
  expect(user.json('usage')).toMatchObject({ conversations: 3, skills: [{ uses: 4 }] });
});

test('skills that are typed in WorkBuddy, or several at once in Hermes, are counted', () => {
  const user = newUser();
  for (const name of ['kiln', 'glaze', 'clay']) user.skill(`~/.agents/skills/${name}`);
  converse(user, 'workbuddy', [
    { prompt: '/clay for six bowls' },
    { prompt: '/clear' },
    { prompt: '/kiln/log is full' },
  ]);
  const header = '[IMPORTANT: The user has invoked the "/kiln /glaze" stacked skill bundle, loading 2 skills.]';
  converse(user, 'hermes', [{ prompt: `${header}\n\nSkills loaded: kiln, glaze\n\nUser instruction: fire them` }]);
  expect(usesIn(user.json('usage'))).toEqual({ kiln: 1, glaze: 1, clay: 1 });
});

test.each(['claude', 'codex'])(
  'on %s, a read in a shell counts by what it printed, whatever the exit status',
  (dialect) => {
    const user = newUser();
    const [read, gone] = ['read', 'gone'].map((name) => `~/.agents/skills/${name}/SKILL.md`);
    const steps = [
      { shell: `cat ${read}; rg select src`, failed: true, output: '---\nname: read\ndescription: A job.\n---\n' },
      { shell: `cat ${gone} | head`, output: `cat: ${gone}: No such file or directory` },
      {
        shell: 'cat /a/skills/found/SKILL.md || cat ~/.agents/skills/found/SKILL.md',
        output: 'cat: /a/skills/found/SKILL.md: No such file\ndescription: A job.',
      },
      { shell: 'false && cat ~/.agents/skills/skipped/SKILL.md', failed: true },
    ];
    converse(user, dialect, [{ prompt: 'Tune it.', steps }]);
    expect(usesIn(user.json('usage'))).toEqual({ read: 1, found: 1 });
  },
);
