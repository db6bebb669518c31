import fs from 'node:fs';
import { expect, test } from 'vitest';
import { tallyOf } from '../../src/evals/tests/tally.ts';
import { readReceipts, receiptFault } from '../../src/receipts/receipt.ts';
import { digestSkill } from '../../src/skill/digest.ts';
import { newUser } from '../support/user.js';

function repository(...tests) {
  const user = newUser();
  user.skill('skills/notes');
  user.write('skill-tests.yaml', {
    tests: tests.map((entry) => ({ skill: 'skills/notes', class: 'mechanical', command: 'true', ...entry })),
  });
  return user;
}
const statesOf = ({ tests }) => Object.fromEntries(tests.map(({ id, state }) => [id, state]));

test('every test ends in an explicit state', () => {
  const expected = [
    ['passed', {}],
    ['failed', { command: 'false' }],
    ['failed', { command: 'printf "# tests 2\\n# pass 1\\n# fail 1\\n" | tee /dev/null' }],
    ['failed', { command: 'echo "=== 1 failed in 0.02s ===" 2>&1 | tail -5' }],
    ['passed', { command: 'printf "1 failed in 0.1s\\n2 passed in 0.2s\\n" | cat' }],
    ['passed', { command: 'echo "1 failed in 0.02s" | grep failed' }],
    ['timed-out', { command: 'sleep 60', timeout: 0.2 }],
    ['ran-no-test', { command: 'echo "Ran 0 tests in 0.000s"' }],
    ['missing-file', { files: ['tests/*.py'] }],
    ['missing-file', { skill: 'skills/gone' }],
    ['missing-dependency', { needs: ['no-such-program', '$NO_SUCH_KEY'] }],
    ['missing-dependency', { command: 'no-such-program' }],
    ['blocked', { effects: ['network'], command: 'touch "$HOME/ran"' }],
    ['blocked', { class: 'Behavior', command: 'touch "$HOME/ran"' }],
  ];
  const user = repository(...expected.map(([, entry], id) => ({ id, ...entry })));
  const report = user.json('test');
  expect(report.tests.map(({ state }) => state)).toEqual(expected.map(([state]) => state));
  expect([report.exit, report.outcome, user.exists('~/ran')]).toEqual([1, 'failed', false]);
});

test('the value of a needed or secret-looking variable reaches neither the log nor the report', () => {
  const secrets = {
    LICENCE: 'plain-looking-value',
    PGPASSWORD: 'hunter-22',
    gh_pat: 'other-value',
    SECRET_KEY_BASE: 'other-value-longer',
  };
  const user = repository({
    id: 'unit',
    needs: ['$LICENCE'],
    command: `echo "using ${Object.keys(secrets)
      .map((name) => `$${name}`)
      .join(' ')} p4ss-in-url $MAX_TOKENS $KEY_FILE $NO_KEY" >&2; false`,
  });
  Object.assign(user.env, secrets, {
    DB: 'postgres://me:p4ss-in-url@db/x',
    MAX_TOKENS: '10000000',
    KEY_FILE: '/etc/key.pem',
    NO_KEY: 'disabled',
  });
  const report = user.json('test');
  expect(user.read(report.tests[0].log).trim()).toBe(`using ${'[redacted] '.repeat(5)}10000000 /etc/key.pem disabled`);
  expect(JSON.stringify(report)).not.toContain(user.env.LICENCE);
});

test('a selection is never a pass of the whole, and only behaviour evidence shows that a skill works', () => {
  const user = repository({ id: 'unit' }, { id: 'live', class: 'behaviour' });
  expect(user.json('test')).toMatchObject({ exit: 3, outcome: 'incomplete', skills: [{ works: 'not-shown' }] });
  const some = user.json('test', 'notes', '--class', 'mechanical');
  expect(some).toMatchObject({ exit: 0, outcome: 'selection-passed', skills: [{ works: 'not-shown' }] });
  expect(statesOf(some)).toEqual({ unit: 'passed', live: 'not-selected' });
  expect(user.json('test', '--allow', 'model')).toMatchObject({
    exit: 0,
    outcome: 'passed',
    skills: [{ works: 'shown' }],
  });
  expect(user.json('test', '--id', 'typo')).toMatchObject({ exit: 2, error: { code: 'test_not_found' } });
});

test('a scripted profile makes a behaviour test fake-pipeline evidence', () => {
  const user = repository({ id: 'live', class: 'behaviour', profile: 'mock' });
  user.write('~/.skillwright/config.yaml', { profiles: { mock: { runner: 'claude', scripted: true } } });
  expect(user.json('test')).toMatchObject({
    tests: [{ class: 'fake-pipeline', state: 'passed' }],
    skills: [{ works: 'not-shown' }],
  });
});

test('a receipt proves only what it is bound to', () => {
  const user = repository({ id: 'unit', requirements: ['R1'] }, { id: 'broken', command: 'echo no; false' });
  const { tests } = user.json('test');
  const workspace = { folder: user.path('skills/notes-workspace') };
  const [receipt, failed] = readReceipts(workspace);
  const claim = { skill: digestSkill(user.path('skills/notes')).digest, evidence: 'mechanical', requirement: 'R1' };
  const faultWith = (change) => receiptFault(workspace, receipt, { ...claim, ...change });
  expect(receipt.id).toBe(tests[0].receipt);
  expect([{}, { skill: 'other' }, { evidence: 'behaviour' }, { requirement: 'R2' }].map(faultWith)).toEqual([
    undefined,
    'stale',
    'wrong-class',
    'unrelated',
  ]);
  expect(receiptFault(workspace, failed)).toBe('not-passed');
  user.write(tests[0].log, 'edited');
  expect(faultWith()).toBe('output-changed');
  user.remove(tests[0].log);
  expect(faultWith()).toBe('output-missing');
});

test('--init lists what is on disk, and adds what comes later without touching the rest', () => {
  const user = newUser();
  user.skill('skills/notes');
  const passing = "require('node:test')('adds', () => {});";
  user.write('skills/notes/tests/sum.test.cjs', passing);
  expect(user.json('test').error.code).toBe('inventory_not_found');
  user.run('test', '--init');
  expect(statesOf(user.json('test'))).toEqual({ 'notes/lint': 'passed', 'notes/tests/sum.test.cjs': 'passed' });

  user.write('skill-tests.yaml', `# Mine.\n${user.read('skill-tests.yaml')}`);
  user.write('skills/notes/tests/test_more.sh', 'true');
  expect(user.json('test', '--dry-run')).toMatchObject({ exit: 1, skills: [{ unlisted: ['tests/test_more.sh'] }] });
  user.run('test', '--init');
  expect(user.json('test', '--dry-run')).toMatchObject({ exit: 0, outcome: 'planned', tests: { length: 3 } });
  expect(user.read('skill-tests.yaml')).toMatch(/^# Mine/);
});

test("a candidate and a packed plugin are passed over, and a namesake of another team's is not", () => {
  const user = newUser();
  user.skill('notes');
  user.write('notes/tests/test_sum.sh', 'true');
  const copy = (folder) => fs.cpSync(user.path('notes'), user.path(folder), { recursive: true });
  copy('notes-next');
  user.json('pack', './notes', '--plugin');
  user.run('test', '--init');
  const { exit, tests, copies } = user.json('test', '--dry-run');
  expect([exit, tests.map(({ id }) => id)]).toEqual([0, ['notes/lint', 'notes/tests/test_sum.sh']]);
  expect(copies.sort()).toEqual(['dist/plugins/notes/skills/notes', 'notes-next'].map((one) => user.path(one)));
  user.write('notes-next/tests/test_more.sh', 'exit 1');
  expect(user.json('test', '--dry-run').exit).toBe(1);
  user.remove('notes-next');
  copy('team/notes-next');
  expect(user.json('test', '--dry-run').exit).toBe(1);
  user.remove('team');
  copy('team/notes');
  expect(user.json('test', '--dry-run').exit).toBe(1);
});

test('a wrong inventory is an error with its position', () => {
  const user = newUser();
  user.write('skill-tests.yaml', 'tests:\n  - id: a\n    command: x\n    class: vibes\n');
  expect(user.json('test').error.message).toContain('skill-tests.yaml:4:12: tests.0.class');
});

test.each([
  ['# tests 2\n# pass 0\n# fail 0\n# skipped 2\n', 0, 2],
  ['ℹ tests 3\nℹ pass 2\nℹ fail 1\n', 3, 0],
  ['Ran 3 tests in 0.1s\n\nOK (skipped=3)\n', 0, 3],
  ['===== no tests ran in 0.01s =====', 0, 0],
  ['===== 12 passed, 1 skipped in 0.2s =====', 12, 1],
  [' Test Files  1 passed (1)\n      Tests  2 skipped (2)\n', 0, 2],
  ['  0 passing (1ms)\n', 0, 0],
  ['test result: ok. 4 passed; 0 failed; 0 ignored\ntest result: ok. 0 passed; 0 failed; 0 ignored', 4, 0],
  ['1..2\nok 1 a\nok 2 b # SKIP\n', 1, 1],
  ['?   \tapp\t[no test files]\nok  \tapp/lib\t0.1s\n', 1, 0],
])('the summary %j is read', (output, ran, skipped) => {
  expect(tallyOf(output)).toEqual({ ran, skipped });
});

test("a framework's count of files is no count of tests, however its output is padded", () => {
  const output = ` Test Files  3 passed
      Tests  2 failed | 5 passed | 1 skipped
${' '.repeat(90_000)}x`;
  expect(tallyOf(output)).toEqual({ ran: 7, skipped: 1 });
});

test('a test that writes among its own files is told why its receipt is stale', () => {
  const user = newUser();
  user.skill('notes');
  user.write('tests/in.txt', '');
  const entry = { id: 'unit', skill: 'notes', command: 'echo more >> ../tests/out.txt', class: 'mechanical' };
  const codes = (files) => {
    user.write('skill-tests.yaml', { version: 1, tests: [{ ...entry, files }] });
    return user.json('test').diagnostics.map(({ code }) => code);
  };
  expect(codes(['../tests/'])).toEqual(['test_changed_its_files']);
  expect(codes(['../tests/in.txt'])).toEqual([]);
});
