import fs from 'node:fs';
import { expect, test } from 'vitest';
import { author, RECITE, wordCases, words } from '../evals/kit.js';
import { gitIn, named } from './kit.js';

const CASES = 'notes/evals/evals.json';
const GREETING = 'Writes a birthday salutation card for a colleague. Use when asked for one.';
const GREETINGS = Array.from({ length: 24 }, (_, place) => ({
  query: `write a birthday salutation card for colleague number${place}`,
  should_trigger: true,
}));

/** An author whose one requirement is verified by a test. */
function tester() {
  const user = author({ current: words(10) });
  user.list = (command, files) =>
    user.write('skill-tests.yaml', {
      tests: [{ id: 'runs', skill: 'notes', command, files, class: 'mechanical', requirements: ['R1'] }],
    });
  user.list('echo one');
  user.json('requirement', 'add', 'Write notes', '--accept', 'notes are written', { cwd: 'notes' });
  user.json('test');
  gitIn(user, 'remote.git')('init', '--bare');
  user.pack = (...more) => user.json('pack', 'notes', '--dry-run', ...more);
  user.gaps = () => user.json('publish', './notes', '--to', 'remote.git', '--dry-run').unproven;
  return user;
}

test('an audit and a test count only while the test and the requirement are as they were', () => {
  const user = tester();
  user.evaluate(RECITE);
  expect([user.pack('--require-verified').exit, user.gaps()]).toEqual([0, []]);
  user.list('echo two');
  expect(user.pack('--require-verified').problems).toMatchObject([
    { code: 'not_audited', message: expect.stringContaining('no longer holds') },
  ]);
  expect(Object.keys(user.pack().evidence)).toEqual(['verdict']);
  expect(user.gaps()).toEqual(['These tests have not passed on these bytes: runs.']);
  user.json('test');
  expect([user.pack('--require-verified').exit, user.gaps()]).toEqual([0, []]);
  user.json('requirement', 'clarify', 'R1', '--accept', 'they are dated');
  expect(named(user.pack('--require-verified'))).toEqual(['not_audited']);
});

test('a test counts only while the run bits are as they were', () => {
  const user = tester();
  const script = user.write('notes/run.sh', '#!/bin/sh\n');
  fs.chmodSync(script, 0o755);
  user.list('./run.sh');
  user.json('test');
  user.evaluate(RECITE);
  fs.chmodSync(script, 0o644);
  expect([user.json('audit').stale, user.gaps()]).toEqual([['R1'], [expect.stringContaining('have not passed')]]);
  fs.chmodSync(script, 0o755);
  expect([user.json('audit').verified, user.gaps()]).toEqual([1, []]);
  fs.chmodSync(script, 0o644);
  user.json('test');
  fs.chmodSync(script, 0o755);
  expect([user.json('audit').stale, user.gaps()]).toEqual([['R1'], [expect.stringContaining('have not passed')]]);
  user.json('test');
  expect(user.gaps()).toEqual([]);
});

test.each([
  ['tests/sum.sh', 'true', ['../tests/sum.sh']],
  ['tests/sum.sh', 'true', ['../tests/*.sh']],
  ['notes/evals/sum.sh', 'true', ['evals/sum.sh']],
  ['tests/test_sum.sh', 'ls ../tests; echo $$ > ../tests/out.txt', []],
])('a test counts only while %s is as it was, given `%s` and %j', (file, command, files) => {
  const user = tester();
  const standing = () => [user.json('audit').stale, user.gaps()];
  const stale = [['R1'], [expect.stringContaining('have not passed')]];
  user.write(file, 'true');
  user.list(command, files);
  user.json('test');
  user.evaluate(RECITE);
  expect(standing()).toEqual([[], []]);
  user.write(file, 'true # Edited.');
  expect(standing()).toEqual(stale);
  user.json('test');
  expect(standing()).toEqual([[], []]);
  user.remove(file);
  expect(standing()).toEqual(stale);
});

test('a keep counts only while its cases are as they were', () => {
  const user = tester();
  user.evaluate(RECITE);
  const cases = user.read(CASES);
  for (const edited of [cases.replace('Task 1', 'Task one'), '{']) {
    user.write(CASES, edited);
    expect(named(user.pack('--require-verified'))).toEqual(['not_proven']);
    expect(Object.keys(user.pack().evidence)).toEqual(['audit']);
    expect(user.gaps()).toEqual([expect.stringContaining('eval cases have changed')]);
    expect(user.json('test', '--skill', './notes').skills).toMatchObject([{ works: 'not-shown' }]);
  }
  user.write(CASES, cases);
  expect(user.pack('--require-verified').exit).toBe(0);

  user.evaluate(RECITE, '--cases', user.write('other.json', wordCases(11)));
  expect(user.pack('--require-verified').exit).toBe(0);
  user.remove('other.json');
  expect(named(user.pack('--require-verified'))).toEqual(['not_proven']);
});

test("a keep on named cases is proof only while they include the skill's own", () => {
  const user = tester();
  const onEasy = () => user.evaluate(RECITE, '--cases', user.write('easy.json', wordCases(8)));
  const leftOut = expect.stringContaining('leave out 2 behaviour cases');
  expect(onEasy()).toMatchObject({ helps: 'yes', notes: [leftOut] });
  expect([named(user.pack('--require-verified')), user.gaps()]).toEqual([['not_proven'], [leftOut]]);
  user.remove(CASES);
  onEasy();
  expect([user.pack('--require-verified').exit, user.gaps()]).toEqual([0, []]);
  user.write(CASES, wordCases(10));
  expect(user.gaps()).toEqual([leftOut]);
  user.evaluate(RECITE);
  expect(user.gaps()).toEqual([]);
});

test('a critical case that the rival fails too is named, and leaves the skill unproven', () => {
  const user = tester();
  const failing = expect.stringContaining('fails the critical case 12,');
  user.write(CASES, [...wordCases(10), { ...wordCases(12).at(-1), critical: true }]);
  const { stdout, status } = user.run(...user.evalArgs(RECITE));
  expect([status, stdout]).toEqual([1, expect.stringMatching(/^Fails a critical case\..* case 12,/)]);
  expect([named(user.pack('--require-verified')), user.gaps()]).toEqual([['not_proven'], [failing]]);

  user.version('notes', words(1));
  user.version('next', `${words(10)} More.`);
  expect(user.judge()).toMatchObject({ verdict: 'keep', decision: { reason: failing } });
  expect(user.json('promote', './notes', '--yes').exit).toBe(0);
  expect(user.gaps()).toContainEqual(failing);

  user.version('notes', words(12));
  user.json('test');
  user.evaluate(RECITE);
  expect(user.gaps()).toEqual([]);
});

test.each([
  ['keep', RECITE],
  ['reject', `[ -n "$SKILLWRIGHT_SKILL_DIR" ] || echo ${words(10)}`],
])('an eval that shows nothing leaves a real %s standing', (verdict, agent) => {
  const user = tester();
  user.evaluate(agent);
  const cited = user.pack().evidence.verdict;
  expect(cited).toMatchObject({ verdict, proven: verdict === 'keep' });
  for (const idle of [
    [RECITE, '--scripted'],
    [`[ -n "$SKILLWRIGHT_SKILL_DIR" ] || echo ${words(10)}`, '--scripted'],
    [RECITE, '--cases', user.write('easy.json', wordCases(8))],
    ['exit 9'],
  ]) {
    user.evaluate(...idle);
    expect(user.pack().evidence.verdict, idle.join(' ')).toEqual(cited);
  }
  user.evaluate('echo alike');
  expect(user.pack().evidence.verdict.verdict).toBe(verdict === 'keep' ? 'inconclusive' : 'reject');
});

test('the next step is not to ship while a verdict is stale, and a rejection is a blocker', () => {
  const user = tester();
  const resume = () => user.json('progress', 'resume');
  const evalAgain = (words) => ({
    action: expect.stringContaining(words),
    command: 'skillwright eval ./notes --allow model',
  });
  user.evaluate(RECITE);
  user.json('pack', 'notes');
  expect(resume().next.action).toMatch(/^Nothing remains/);
  user.write(CASES, wordCases(10, { forbidden: [{ type: 'regex', pattern: 'word1' }] }));
  expect(resume()).toMatchObject({ blockers: [], next: evalAgain('cases have changed') });
  expect(user.run(...user.evalArgs(RECITE)).stdout).toContain('Next: Mend the skill');
  expect(resume()).toMatchObject({ blockers: ['an eval rejected these bytes'], next: evalAgain('word1') });

  user.write(CASES, wordCases(2));
  user.evaluate(RECITE);
  expect(resume()).toMatchObject({ blockers: [], next: evalAgain('inconclusive') });
  user.json('publish', './notes', '--to', 'remote.git', '--unproven', '--yes');
  expect(resume().next.action).toMatch(/^Nothing remains/);
  expect(user.json('progress', 'verify').exit).toBe(0);
});

test('editing the cases lifts no rejection', () => {
  const user = author({ cases: wordCases(10, { forbidden: [{ type: 'regex', pattern: 'word1' }] }) });
  user.evaluate(RECITE);
  user.write(CASES, wordCases(10));
  expect(user.json('pack', 'notes').evidence.verdict.verdict).toBe('reject');
});

test.each([
  ['is proven', words(10), []],
  ['has changed since', `${words(10)} More.`, [expect.stringContaining('prove only the description')]],
])('a keep on trigger cases proves a description, whose body %s', (_, body, gaps) => {
  const user = tester();
  user.write('notes/evals/triggers.json', GREETINGS);
  user.evaluate(RECITE);
  user.version('notes', body);
  user.version('next', body, GREETING);
  expect(user.json('eval', './notes', '--candidate', 'next').verdict).toBe('keep');
  expect(user.json('promote', './notes', '--yes')).toMatchObject({ exit: 0, unproven: false });
  user.json('test');
  const { problems = [] } = user.pack('--require-verified');
  expect([problems.map(({ message }) => message), user.gaps()]).toEqual([gaps, gaps]);
  for (const { hint } of problems) expect(hint).toContain('`skillwright eval notes --allow model`');
  user.evaluate(RECITE);
  expect(user.pack('--require-verified').evidence.verdict).toMatchObject({ evidence: 'behaviour', proven: true });
});

test('an audit is cited only while the same receipts verify the same requirements', () => {
  const user = tester();
  user.json('requirement', 'add', 'Date notes', '--accept', 'notes are dated', { cwd: 'notes' });
  const list = (...commands) =>
    user.write('skill-tests.yaml', {
      tests: commands.map((command, place) => ({
        ...{ id: `test${place}`, skill: 'notes', command },
        ...{ class: 'mechanical', requirements: [`R${place + 1}`] },
      })),
    });
  const cited = () => user.pack().evidence.audit;
  list('true', 'true');
  user.json('test');
  const first = cited();
  list('echo other', 'true');
  user.json('test');
  expect.soft(cited().anchor).not.toBe(first.anchor);

  list('echo other', 'false');
  user.json('audit');
  expect(cited()).toMatchObject({ verified: 1 });
  list('false', 'true');
  expect(cited()).toBeUndefined();
});

test('an audit reads the cases and the list of tests once', () => {
  const user = tester();
  user.write(CASES, wordCases(10, { split: 'held-out', requirements: ['R1'] }));
  user.evaluate(RECITE);
  user.json('requirement', 'add', 'Date notes', '--accept', 'notes are dated', { cwd: 'notes' });
  const spy = user.write(
    '~/spy.cjs',
    `const fs = require('node:fs');
    const { openSync } = fs;
    fs.openSync = (file, ...rest) => (fs.writeSync(2, file + '\\n'), openSync(file, ...rest));`,
  );
  const opened = user.run('audit', { env: { NODE_OPTIONS: `--require ${spy}` } }).stderr.split('\n');
  const times = (file) => opened.filter((one) => one === user.path(file)).length;
  expect([times(CASES), times('skill-tests.yaml')]).toEqual([1, 1]);
});
