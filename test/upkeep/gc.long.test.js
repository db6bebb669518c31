import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { readLedger } from '../../src/ledger/read.ts';
import { refuseProtected } from '../../src/settings/protection.ts';
import { createContext } from '../../src/store/context.ts';
import { failingProtectedJobs } from '../../src/upkeep/gc/jobs.ts';
import { withUsage } from '../../src/upkeep/usage/scan.ts';
import { CHAT, claudeRecords, conversation, converse, daysAgo, jsonLines, using } from '../support/transcripts.js';
import { newUser } from '../support/user.js';

const ROOT = '~/.claude/skills';
const contextOf = (user, more) => createContext({ env: user.env, cwd: user.project, ...more });
const verdictsOf = ({ skills }) => Object.fromEntries(skills.map(({ name, verdict }) => [name, verdict]));

/** A user whose skills were generated 90 days ago, unless their record says otherwise or is null. */
function userWith(records, { history = [45, 2], crontab = 'echo "no crontab for you" >&2; exit 1' } = {}) {
  const user = newUser();
  fs.chmodSync(user.write('~/bin/crontab', `#!/bin/sh\n${crontab}\n`), 0o755);
  user.env.PATH = user.path('~/bin');
  for (const name of Object.keys(records)) user.skill(`${ROOT}/${name}`);
  const generatedAt = new Date(daysAgo(90)).toISOString();
  const skills = user
    .json('list')
    .skills.flatMap(({ id, name }) => (records[name] ? [[id, { generatedAt, ...records[name] }]] : []));
  user.write('~/.skillwright/registry.json', { version: 1, skills: Object.fromEntries(skills) });
  for (const days of history) converse(user, 'claude', [CHAT], { at: daysAgo(days) });
  return user;
}

/** One conversation, with a turn on each of these days. */
function resume(user, days) {
  const records = days.flatMap((ago) => claudeRecords(conversation([CHAT], { id: 'resumed', at: daysAgo(ago) })));
  user.write('~/.claude/projects/one/resumed.jsonl', jsonLines(records));
}

test('previews, archives with consent, records the decision, and undo brings the skill and its links back', () => {
  const user = userWith({ dead: {}, own: null });
  user.write(`${ROOT}/dead/scripts/run.sh`, 'echo hello');
  user.link('~/.agents/skills/dead', `${ROOT}/dead`);
  expect(user.json('gc', '--dry-run')).toMatchObject({ exit: 0, change: { status: 'planned' } });
  expect(user.json('proposal', 'list').proposals).toEqual([]);
  expect(user.json('gc').exit).toBe(3);
  expect(user.exists(`${ROOT}/dead`)).toBe(true);

  const { change, ...report } = user.json('gc', '--yes');
  expect(verdictsOf(report)).toEqual({ dead: 'retire', own: 'unused' });
  expect(fs.readdirSync(user.path(ROOT))).toEqual(['own']);
  expect(fs.readdirSync(user.path('~/.agents/skills'))).toEqual([]);
  expect(user.read(`${change.files.at(-1).to}/scripts/run.sh`)).toBe('echo hello');
  expect(readLedger(user.path('~/.skillwright'))).toMatchObject([
    { type: 'proposal.approved', data: { skill: 'dead', change: change.id } },
  ]);
  user.skill(`${ROOT}/dead`, 'Written by the user in its place.');
  expect(verdictsOf(user.json('gc', '--dry-run')).dead).toBe('unused');
  user.remove(`${ROOT}/dead`);
  expect(user.run('undo', '--yes').status).toBe(0);
  expect(user.read('~/.skillwright/registry.json')).toContain('generatedAt');
  expect(user.read('~/.agents/skills/dead/scripts/run.sh')).toBe('echo hello');
  expect(verdictsOf(user.json('gc', '--yes')).dead).toBe('rejected');
  expect(verdictsOf(user.json('gc', 'dead', '--dry-run')).dead).toBe('retire');
});

test('takes only the link of a skill that lies elsewhere, and nothing from a linked repository', () => {
  const user = userWith({});
  user.skill('~/src/tool');
  user.skill('~/src/kit/part');
  user.link(`${ROOT}/tool`, '~/src/tool');
  user.link('~/.agents/skills/kit', '~/src/kit');
  expect(verdictsOf(user.json('gc', 'tool', 'part', '--yes'))).toEqual({ tool: 'retire', part: 'unused' });
  expect(fs.readdirSync(user.path(ROOT))).toEqual([]);
  expect(['tool', 'kit/part'].map((name) => user.exists(`~/src/${name}/SKILL.md`))).toEqual([true, true]);
});

test('keeps what a hook, a server, a nested or imported rule, a script or an agent relies on', () => {
  const kept = ['hooked', 'served', 'notified', 'nested', 'above', 'imported', 'shared', 'shimmed', 'afar', 'secret'];
  const names = [...kept, 'scripted', 'consulted', 'dead'];
  const user = userWith({ ...Object.fromEntries(names.map((name) => [name, {}])), own: null });
  const [shop, client] = [user.path('~/work/shop'), user.path('~/client')];
  const script = (name) => `${ROOT}/${name}/scripts/run.py`;
  user.write('~/.claude/settings.json', {
    hooks: { Stop: [{ hooks: [{ type: 'command', command: script('hooked') }] }] },
    permissions: { allow: [`Bash(python3 ${script('dead')})`] },
    skillOverrides: { dead: 'user-invocable-only' },
  });
  user.write(`${shop}/.mcp.json`, { mcpServers: { a: { args: [String.raw`C:\me\.claude\skills\served\a.js`] } } });
  user.write('~/.codex/config.toml', `notify = ["${script('notified')}"]\n[[skills.config]]\npath = "${ROOT}/dead"`);
  user.write(`${shop}/packages/api/AGENTS.md`, 'Use nested.');
  user.write(`${shop}/node_modules/other/AGENTS.md`, 'Use dead.');
  user.write('~/work/CLAUDE.md', 'Use above.');
  user.write(`${shop}/CLAUDE.md`, 'See @docs/agents.md, and ask @someone.');
  user.write(`${shop}/docs/agents.md`, '@../CLAUDE.md\n@more.txt');
  user.write(`${shop}/docs/more.txt`, 'Use imported.');
  user.write(`${shop}/.claude/skills/local/SKILL.md`, 'Use afar.');
  user.skill(`${shop}/.claude/skills/dead`);
  user.write('~/rules/team.md', 'Use shared.');
  user.link('~/.claude/rules/team', '~/rules');
  user.write(`${ROOT}/own/scripts/go`, '../../shimmed/run');
  user.write(`${ROOT}/own/logo.png`, '\0 dead');
  user.write(`${client}/CLAUDE.md`, 'Use secret.');
  converse(user, 'claude', [CHAT], { project: client, at: daysAgo(50) });
  const steps = [{ shell: `python3 ${script('scripted')}` }, { shell: `cd ${ROOT}/consulted && cat references/a.md` }];
  converse(
    user,
    'claude',
    [{ prompt: `Is ${script('dead')} any use?`, steps: [...steps, { shell: `ls ${ROOT}/dead` }] }],
    { project: shop },
  );
  converse(user, 'claude', [{ prompt: 'Run it.', steps: [{ shell: script('dead') }] }], { at: daysAgo(31) });
  user.run('usage');
  user.write('~/.skillwright/config.yaml', 'transcripts: {exclude: ~/client}');
  const report = user.json('gc', '--dry-run');
  expect(verdictsOf(report)).toEqual({
    ...Object.fromEntries(kept.map((name) => [name, 'referenced'])),
    ...{ scripted: 'used', consulted: 'used', dead: 'retire', own: 'unused' },
  });
  expect(JSON.stringify(report)).not.toContain('client');
});

test("our own rule and the bundled skill keep no skill, and the user's words beside them do", () => {
  const user = userWith({ dead: {}, audit: {}, needed: {} });
  user.json('connect', 'claude', '--rules', '--yes');
  const [rules, bundled] = ['~/.claude/CLAUDE.md', `${ROOT}/skillwright/SKILL.md`];
  expect(user.read(rules)).toMatch(/\bdead\b/);
  expect(user.read(bundled)).toMatch(/\baudit\b/);
  user.write(rules, `${user.read(rules)}Always use needed.\n`);
  const verdicts = () => verdictsOf(user.json('gc', '--dry-run'));
  expect(verdicts()).toMatchObject({ dead: 'retire', audit: 'retire', needed: 'referenced' });
  user.write(bundled, `${user.read(bundled)}Finish with dead.\n`);
  expect(verdicts().dead).toBe('referenced');
});

test('a retirement by name is not recorded as a finding of disuse', () => {
  const user = userWith({ own: null }, { history: [] });
  user.json('gc', 'own', '--yes');
  expect(readLedger(user.path('~/.skillwright'))).toMatchObject([
    { data: { reason: 'Named by the user; confirmed.' } },
  ]);
});

test('never retires the bundled skill, even by name', () => {
  const user = userWith({ skillwright: null });
  for (const names of [[], ['skillwright']])
    expect(verdictsOf(user.json('gc', ...names, '--yes'))).toEqual({ skillwright: 'protected' });
});

test.skipIf(process.platform === 'win32')('keeps what is used, young, pinned, protected or referred to', () => {
  const names = [
    'dead',
    'stale',
    'used',
    'safe',
    'in-skill',
    'in-rules',
    'in-project',
    'in-workflow',
    'in-cron',
    'in-hermes',
  ];
  const young = { generatedAt: new Date(daysAgo(29)).toISOString() };
  const user = userWith(
    { ...Object.fromEntries(names.map((name) => [name, {}])), young, pinned: { pinned: true }, own: null },
    { crontab: `echo '# 0 1 * * * dead'; echo '0 3 * * * claude -p "/in-cron"'` },
  );
  converse(user, 'claude', [using('stale')], { at: daysAgo(31), project: user.path('~/elsewhere') });
  converse(user, 'codex', [using('used')], { at: daysAgo(29) });
  user.write('~/.skillwright/config.yaml', 'protected:\n  skills: [SAFE]');
  user.write(`${ROOT}/own/references/more.md`, 'Then run `in-skill`, never dead-letter or undead.');
  user.write('~/.claude/CLAUDE.md', '发布时使用in-rules技能。');
  user.write('~/elsewhere/AGENTS.md', 'Use In-Project.');
  user.write('.github/workflows/nightly.yml', 'prompt: /in-workflow');
  user.write('~/.hermes/profiles/work/cron/jobs.json', { jobs: [{ id: 'a', skill: 'in-hermes' }] });
  expect(verdictsOf(user.json('gc', '--dry-run'))).toEqual({
    ...Object.fromEntries(names.map((name) => [name, 'referenced'])),
    ...{
      dead: 'retire',
      stale: 'retire',
      used: 'used',
      young: 'young',
      pinned: 'pinned',
      safe: 'protected',
      own: 'unused',
    },
  });
  expect(verdictsOf(user.json('gc', '--dry-run', '--days', '40')).stale).toBe('used');
  expect(user.run('gc', 'young', '--dry-run').stdout).toContain('A lower --days');
});

test.each([
  ['there are no transcripts', [], () => {}, /no conversation/],
  ['they begin inside the window', [20, 2], () => {}, /do not reach back/],
  ['they end before it', [60, 40], () => {}, /no conversation/],
  [
    'only a host that cannot load the skill has any',
    [],
    (user) => [45, 2].map((days) => converse(user, 'gemini', [CHAT], { at: daysAgo(days) })),
    /no conversation/,
  ],
  [
    'only another agent has any, in an import',
    [],
    (user) => {
      const rows = [45, 2].map((days) => ({ time: daysAgo(days), conversation: days, type: 'reply', text: 'Hello.' }));
      user.run('usage', '--from', user.write('log.jsonl', jsonLines(rows)));
    },
    /no conversation/,
  ],
  [
    'the host keeps them for a week, and the only older one was resumed',
    [2],
    (user) => [resume(user, [100, 1]), user.write('~/.claude/settings.json', { cleanupPeriodDays: 7 })],
    /Claude Code may have deleted/,
  ],
  [
    'some are not understood',
    undefined,
    (user) => user.write('~/.claude/projects/one/new.jsonl', jsonLines([{ v: 9 }])),
    /understood/,
  ],
  [
    'a host with unreadable transcripts can load it',
    undefined,
    (user) => user.write('~/.cursor/mcp.json', {}),
    /Cursor/,
  ],
  [
    'a part was forgotten',
    undefined,
    (user) => user.run('forget', '--since', '9d', '--until', '8d', '--yes'),
    /forgotten/,
  ],
  [
    'a list of jobs is damaged',
    undefined,
    (user) => user.write('~/.hermes/cron/jobs.json', '[{'),
    /jobs.json could not be read/,
  ],
  [
    'an excluded project was active',
    undefined,
    (user) => [
      converse(user, 'claude', [CHAT], { project: '/private' }),
      user.write('~/.skillwright/config.yaml', 'transcripts: {exclude: /private}'),
    ],
    /excluded/,
  ],
])('concludes nothing where %s', (_, history, arrange, reason) => {
  const user = userWith({ dead: {} }, { history });
  arrange(user);
  expect(user.json('gc', '--yes')).toMatchObject({
    exit: 0,
    skills: [{ verdict: 'uncovered', reason: expect.stringMatching(reason) }],
  });
  expect(user.exists(`${ROOT}/dead`)).toBe(true);
});

test('concludes nothing about a time whose transcripts may have been deleted between two scans', async () => {
  const user = userWith({ dead: {} }, { history: [80] });
  await withUsage(contextOf(user, { now: () => daysAgo(79) }), {}, () => {});
  converse(user, 'claude', [CHAT], { at: daysAgo(25) });
  expect(verdictsOf(user.json('gc', '--dry-run', '--days', '60'))).toEqual({ dead: 'uncovered' });
  expect(verdictsOf(user.json('gc', '--dry-run', '--days', '28'))).toEqual({ dead: 'retire' });
});

test('a resumed conversation covers only as long as its host keeps the others, and an idle or new host is no obstacle', () => {
  const user = userWith({ dead: {} }, { history: [] });
  user.link('~/.agents/skills/dead', `${ROOT}/dead`);
  user.write('~/.gemini/settings.json', { general: { sessionRetention: { maxAge: '1w' } } });
  converse(user, 'codex', [CHAT]);
  resume(user, [100, 1]);
  const judged = (days) => user.json('gc', '--dry-run', '--days', days).skills[0];
  expect([judged('30').verdict, judged('90').verdict]).toEqual(['retire', 'uncovered']);
  converse(user, 'claude', [CHAT], { at: daysAgo(95) });
  expect(judged('90').verdict).toBe('retire');
  converse(user, 'gemini', [CHAT]);
  expect(judged('30').reason).toMatch(/Gemini CLI may have deleted/);
});

test('forgetting a project stands in the way only if it was active in the window', () => {
  const user = userWith({ dead: {} });
  const verdicts = [50, 20].map((days) => {
    converse(user, 'claude', [CHAT], { project: `/gone/${days}`, at: daysAgo(days) });
    expect(user.json('forget', '--project', `/gone/${days}`, '--yes').erased.conversations).toBe(1);
    return verdictsOf(user.json('gc', '--dry-run')).dead;
  });
  expect(verdicts).toEqual(['retire', 'uncovered']);
});

test("the user's own skill goes only when named, and a command takes only its own file", () => {
  const user = userWith({ own: null, pinned: { pinned: true }, dead: {} });
  for (const name of ['old', 'other']) user.write(`~/.claude/commands/${name}.md`, 'Does a job.');
  expect(verdictsOf(user.json('gc', 'own', 'pinned', 'old', '--yes'))).toEqual({
    own: 'retire',
    pinned: 'pinned',
    old: 'retire',
  });
  expect(fs.readdirSync(user.path(ROOT))).toEqual(['dead', 'pinned']);
  expect(fs.readdirSync(user.path('~/.claude/commands'))).toEqual(['other.md']);
});

describe('proposals', () => {
  test('one shows its evidence and its effect, and approval does just that', () => {
    const user = userWith({ dead: {} });
    const [id] = user.json('gc', '--propose').proposals;
    const { stdout } = user.run('proposal', 'show', id);
    expect(stdout).toMatch(/Evidence:\n {2}No use in 1 conversation/);
    expect(user.json('proposal', 'approve', id).exit).toBe(3);
    expect(user.json('proposal', 'approve', id, '--yes', '--reason', 'Obsolete.').proposals).toMatchObject([
      { state: 'approved' },
    ]);
    expect(user.exists(path.join(/ to (\S+)\.\n/.exec(stdout)[1], 'SKILL.md'))).toBe(true);
    expect(user.json('proposal', 'reject', id).error.code).toBe('already_decided');
  });

  test('a rejected one returns only with new evidence', () => {
    const user = userWith({ dead: {} });
    user.run('gc', '--propose');
    user.run('proposal', 'reject', 'dead', '--reason', 'Quarterly; token=abc123xyz');
    expect(readLedger(user.path('~/.skillwright'))).toMatchObject([
      { type: 'proposal.rejected', data: { reason: 'Quarterly; token=[redacted]' } },
    ]);
    expect(user.json('gc', '--yes')).toMatchObject({ proposals: [], skills: [{ verdict: 'rejected' }] });
    converse(user, 'claude', [using('dead')], { at: daysAgo(35) });
    user.run('gc', '--propose');
    expect(user.json('proposal', 'list').proposals).toMatchObject([{ skill: 'dead', state: 'pending' }]);
  });

  test('one that no longer holds cannot be approved, and the next gc withdraws it', () => {
    const user = userWith({ dead: {} });
    user.run('gc', '--propose');
    converse(user, 'claude', [using('dead')]);
    expect(user.json('proposal', 'approve', 'dead', '--yes')).toMatchObject({
      exit: 1,
      error: { code: 'proposal_stale' },
    });
    user.run('gc');
    expect(user.json('proposal', 'list', '--all').proposals).toEqual([]);
  });

  test('nothing moves while the decision could not be recorded', () => {
    const user = userWith({ dead: {} });
    user.write('~/.skillwright/ledger.jsonl', '{}\n');
    expect(user.json('gc', '--yes').error.code).toBe('ledger_damaged');
    expect(user.exists(`${ROOT}/dead`)).toBe(true);
  });
});

describe('protection', () => {
  test('covers a skill by name, id or folder, from inside and from above', () => {
    const user = userWith({ 'by-id': null, free: null });
    user.skill(`${ROOT}/folder`, 'Does a job.', { name: 'by-name' });
    user.skill('~/vault/deep/by-path');
    user.link('~/shortcut', `${ROOT}/folder`);
    const { id } = user.json('list').skills.find(({ name }) => name === 'by-id');
    user.write('~/.skillwright/config.yaml', `protected:\n  skills: [by-name, ${id}, ~/vault]`);
    const change = (file) => () => refuseProtected(contextOf(user), [user.path(file)]);
    for (const file of [
      `${ROOT}/by-id`,
      `${ROOT}/folder/scripts/new.sh`,
      '~/shortcut/SKILL.md',
      '~/vault/deep/by-path/SKILL.md',
      ROOT,
    ]) {
      expect(change(file), file).toThrow(expect.objectContaining({ code: 'protected' }));
    }
    expect(change(`${ROOT}/free/SKILL.md`)).not.toThrow();
  });

  test('a failing protected job is reported', () => {
    const user = newUser();
    user.write('~/.skillwright/config.yaml', 'protected:\n  jobs: [Backup, digest]');
    const jobs = [
      ['backup', 'error'],
      ['digest', 'ok'],
      ['other', 'error'],
    ].map(([name, last_status]) => ({ id: name[0], name, last_status }));
    user.write('~/.hermes/cron/jobs.json', jobs);
    expect(failingProtectedJobs(contextOf(user)).jobs).toMatchObject([{ name: 'backup', message: 'error' }]);
  });
});

test('a retirement whose decision a kill kept from being recorded is recorded by the next run', () => {
  const user = userWith({ dead: {} });
  user.run('gc', '--propose');
  const waiting = user.read('~/.skillwright/proposals.json');
  const { change } = user.json('gc', '--yes');
  for (const file of ['ledger.jsonl', 'ledger.head.json']) user.remove(`~/.skillwright/${file}`);
  user.write('~/.skillwright/proposals.json', waiting);

  expect(user.json('gc', 'dead', '--yes').error.code).toBe('already_retired');
  expect(user.json('proposal', 'list', '--all').proposals).toMatchObject([{ decision: { change: change.id } }]);
  user.run('undo', '--yes');
  expect(verdictsOf(user.json('gc'))).toEqual({ dead: 'rejected' });
});

test('a use that only Hermes has counted keeps a skill', () => {
  const user = userWith({ preloaded: {}, dead: {} });
  const usedOn = (days) => ({ last_used_at: new Date(daysAgo(days)).toISOString() });
  user.write('~/.hermes/skills/.usage.json', { preloaded: usedOn(3), dead: usedOn(60), other: { last_used_at: null } });
  expect(verdictsOf(user.json('gc', '--dry-run'))).toEqual({ preloaded: 'used', dead: 'retire' });
});

test('one skill of a run is restored alone, and either change can still be undone', () => {
  const user = userWith({ first: {}, second: {}, third: {} });
  user.link('~/.agents/skills/second', `${ROOT}/second`);
  const generated = () => user.json('list').skills.flatMap(({ name, generatedAt }) => (generatedAt ? name : []));
  const states = () => user.json('proposal', 'list', '--all').proposals.map(({ state }) => state);
  const { id } = user.json('gc', '--yes').change;
  expect(user.json('gc', 'second').error.hint).toContain('gc --restore second');
  expect(user.json('gc', '--restore', 'second').exit).toBe(3);
  expect(user.json('gc', '--restore', '--yes').error.code).toBe('usage');
  expect(user.json('gc', '--restore', 'second', 'fourth', '--yes').error.code).toBe('not_retired');
  expect(generated()).toEqual([]);

  expect(user.json('gc', '--restore', 'second', '--yes').change.status).toBe('applied');
  expect([generated(), user.exists('~/.agents/skills/second/SKILL.md')]).toEqual([['second'], true]);
  expect(states()).toEqual(['approved', 'undone', 'approved']);
  expect(verdictsOf(user.json('gc', '--yes'))).toEqual({ second: 'rejected' });
  expect(user.json('gc', '--restore', 'second', '--yes').error.code).toBe('not_retired');
  user.run('undo', '--yes');
  expect([generated(), states()]).toEqual([[], ['approved', 'approved', 'approved']]);

  user.run('gc', '--restore', 'first', '--yes');
  expect(user.json('undo', id, '--yes')).toMatchObject({ exit: 0, missing: [] });
  expect(generated()).toEqual(['first', 'second', 'third']);
  expect(user.exists('~/.skillwright/archive')).toBe(false);
});

test('a restoration undone after the rest of its run leaves the skill retired, and it can be restored again', () => {
  const user = userWith({ first: {}, second: {} });
  const { id } = user.json('gc', '--yes').change;
  user.run('gc', '--restore', 'first', '--yes');
  user.run('undo', id, '--yes');
  user.run('undo', '--yes');
  expect(user.json('proposal', 'list', '--all').proposals).toMatchObject([{ state: 'approved' }, { state: 'undone' }]);
  user.skill(`${ROOT}/first`, 'Written by the user in its place.');
  expect(user.json('gc', '--restore', 'first', '--yes').error.message).toContain('is in the way');
  user.remove(`${ROOT}/first`);
  expect(user.json('gc', '--restore', 'first', '--yes').change.status).toBe('applied');
});

test('a retirement is undone though a restoration of several, itself undone, lies between', () => {
  const user = userWith({ first: {}, second: {} });
  const [{ id }] = ['first', 'second'].map((name) => user.json('gc', name, '--yes').change);
  user.run('gc', '--restore', 'first', 'second', '--yes');
  user.run('undo', '--yes');
  user.run('undo', id, '--yes');
  expect(user.json('proposal', 'list', '--all').proposals).toMatchObject([{ state: 'undone' }, { state: 'approved' }]);
  user.remove('~/.skillwright/archive');
  expect(user.json('gc', '--restore', 'second', '--yes').error.message).toContain('The archive no longer holds');
});

test('an earlier retirement that an undo brings back can be restored', () => {
  const user = userWith({ first: {} });
  for (const args of [['gc', 'first'], ['gc', '--restore', 'first'], ['gc', 'first'], ['undo'], ['undo']])
    user.run(...args, '--yes');
  expect(user.json('proposal', 'list', '--all').proposals).toMatchObject([{ state: 'approved' }]);
  expect(user.json('gc', '--restore', 'first', '--yes').change.status).toBe('applied');
  expect(user.json('proposal', 'list', '--all').proposals).toMatchObject([{ state: 'undone' }]);
  expect(user.exists(`${ROOT}/first/SKILL.md`)).toBe(true);
});

test('undoing a run leaves alone a skill that was restored and then retired again', () => {
  const user = userWith({ first: {}, second: {} });
  const { id } = user.json('gc', '--yes').change;
  user.run('gc', '--restore', 'first', '--yes');
  user.run('gc', 'first', '--yes');
  expect(user.json('undo', id, '--yes').exit).toBe(0);
  user.skill(`${ROOT}/first`, 'Written by the user in its place.');
  expect(verdictsOf(user.json('gc', '--dry-run'))).toEqual({ first: 'unused', second: 'rejected' });
});

test('recovery does not take a restoration for the retirement', () => {
  const user = userWith({ dead: {} });
  user.run('gc', '--propose');
  const waiting = user.read('~/.skillwright/proposals.json');
  const { id } = user.json('gc', '--yes').change;
  user.run('gc', '--restore', 'dead', '--yes');
  user.write('~/.skillwright/proposals.json', waiting);
  expect(verdictsOf(user.json('gc', '--yes'))).toEqual({ dead: 'rejected' });
  expect(user.json('proposal', 'list', '--all').proposals).toMatchObject([
    { state: 'undone', decision: { change: id } },
  ]);
});
