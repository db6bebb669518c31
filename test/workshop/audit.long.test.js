import fs from 'node:fs';
import { expect, test } from 'vitest';
import { recordedAudit } from '../../src/workshop/audit/recorded.ts';
import { readResults } from '../../src/workshop/audit/reports.ts';
import { newUser } from '../support/user.js';
import { author, runTests, WORKSPACE } from './support.js';

const TWO = '- R1 [P0] Merge files\n  - a then b\n  - no page is lost\n- R2 Rotate pages\n  - a page turns\n';
const faults = ({ requirements }) => requirements.map(({ gaps }) => gaps[0]?.kind);
const junit = (...cases) => `<testsuites><testsuite>${cases.join('')}</testsuite></testsuites>`;

test('an empty registry is not complete, and an added requirement counts', () => {
  const user = newUser();
  expect(user.json('audit', '--workspace', 'w')).toMatchObject({ verified: 0, applicable: 0, exit: 1 });
  const add = ['requirement', 'add', 'Merge', '--accept', 'one file', '--priority', 'P1', '--workspace', 'w'];
  expect(user.json(...add, '--dry-run').id).toBe('R1');
  expect(user.exists('w')).toBe(false);
  expect([user.json(...add).id, user.json(...add).id]).toEqual(['R1', 'R1']);
  expect(user.json('audit')).toMatchObject({ verified: 0, applicable: 1, missing: ['R1'], exit: 1 });
});

test('receipts verify, cover single conditions, and go stale with the skill or the requirement', () => {
  const user = author(TWO);
  expect(
    runTests(user, [
      ['a', ['R1:1']],
      ['b', ['r2', 'R9']],
    ]).stdout,
  ).toContain('1 of 2 requirements verified');
  expect(user.json('audit')).toMatchObject({ percent: 50, partial: ['R1'], unknown: ['R9'], exit: 1 });
  const tests = [
    ['a', ['R1', 'R1:negative']],
    ['b', ['R2']],
    ['c', ['R2']],
  ];
  runTests(user, tests);
  const audit = user.json('audit');
  expect(audit).toMatchObject({ verified: 2, applicable: 2, exit: 0 });
  expect(audit.requirements[0]).toMatchObject({
    charter: { negative: 'verified', boundary: 'planned' },
    files: [{ path: 'SKILL.md', sha256: expect.stringMatching(/^\w{64}$/) }],
  });
  expect(recordedAudit({ folder: user.path(WORKSPACE) }, audit.digest)).toMatchObject({ verified: 2, complete: true });

  user.json('requirement', 'clarify', 'R1', '--accept', 'bookmarks are kept');
  expect(user.json('audit').stale).toEqual(['R1']);
  user.write('pdf/scripts/new.sh', 'true');
  expect(user.json('audit')).toMatchObject({ verified: 0, stale: ['R1', 'R2'] });
  runTests(user, tests, '--id', 'b');
  expect(user.json('audit')).toMatchObject({ partial: ['R2'] });
  runTests(user, tests.slice(0, 2));
  expect(user.json('audit').exit).toBe(0);
  user.json('audit', 'link', 'R1', 'scripts/new.sh');
  user.remove('pdf/scripts');
  expect(faults(user.json('audit'))[0]).toBe('file-gone');
});

test('one class of evidence never stands in for another, and a pass never hides a failure', () => {
  const user = author(
    '- R1 [review] Be polite\n  - no blame\n- R2 Merge\n  - one file\n- R3 Split\n  - two files\n- R4 Rotate\n',
  );
  runTests(user, [
    ['a', ['R1', 'R3', 'R4']],
    ['b', ['R2'], { class: 'fake-pipeline' }],
    ['c', ['R3'], { passes: false }],
  ]);
  expect(faults(user.json('audit'))).toEqual(['wrong-class', 'wrong-class', 'not-passed', 'no-acceptance']);
  const report = user.write(`${WORKSPACE}/j.xml`, junit('<testcase name="R1"/>'));
  expect(user.json('audit', 'import', report, '--class', 'review').error.code).toBe('wrong_class');
  user.json('audit', 'review', 'R1', 'R2', '--by', 'the author', '--notes', 'It blames nobody.');
  expect(faults(user.json('audit'))).toEqual([undefined, 'wrong-class', 'not-passed', 'no-acceptance']);
});

test('a skill that holds a link verifies nothing, and says why', () => {
  const user = author(TWO);
  runTests(user, [['a', ['R1', 'R2']]]);
  user.link('pdf/more.md', 'needs.md');
  expect(user.json('audit')).toMatchObject({ verified: 0, obstacle: expect.stringContaining('more.md'), exit: 1 });
  expect(user.json('requirement', 'add', 'Sign files').id).toBe('R3');
});

test('a trigger case of an eval is a receipt', () => {
  const user = author('- R1 Be found\n  - it is offered for merging\n');
  user.write('pdf/evals/triggers.json', [
    { query: 'Merge these PDF files into one', should_trigger: true, requirements: ['R1'] },
  ]);
  expect(user.run('eval', 'pdf', '--triggers').stdout).toContain('1 of 1 requirement verified');
});

test('forged, truncated and relinked receipts prove nothing', () => {
  const user = author(TWO);
  runTests(user, [
    ['a', ['R1']],
    ['b', ['R2'], { passes: false }],
  ]);
  const logs = fs.readdirSync(user.path(`${WORKSPACE}/tests`)).map((name) => `${WORKSPACE}/tests/${name}`);
  const output = logs.find((file) => user.read(file).includes('a'));
  const text = user.read(output);
  user.write(output, '');
  expect(faults(user.json('audit'))).toEqual(['output-changed', 'not-passed']);
  user.remove(output);
  user.link(output, user.write('copy.log', text));
  expect(faults(user.json('audit'))[0]).toBe('output-missing');

  const ledger = user.read(`${WORKSPACE}/ledger.jsonl`);
  for (const damaged of [ledger.replace('"outcome":"failed"', '"outcome":"passed"'), ledger.replace(/.+\n$/, '')]) {
    user.write(`${WORKSPACE}/ledger.jsonl`, damaged);
    expect(user.json('audit')).toMatchObject({ error: { code: 'ledger_damaged' }, exit: 1 });
  }
  expect(user.json('progress', 'verify')).toMatchObject({ problems: [{ file: 'ledger.jsonl' }], exit: 1 });
});

test('imported reports bind by name, and must be whole, recent and in the workspace', () => {
  const user = author(TWO);
  const refusal = (file) => user.json('audit', 'import', file).error?.code;
  const passing = junit(
    '<testcase classname="t" name="test_R1_order"/>',
    '<testcase name="R10"/>',
    '<testcase name="R2"><skipped/></testcase>',
  );
  expect(refusal(user.write('outside.xml', passing))).toBe('outside_workspace');
  user.link(`${WORKSPACE}/link.xml`, 'outside.xml');
  expect(refusal(`${WORKSPACE}/link.xml`)).toBe('link_refused');
  expect(refusal(user.write(`${WORKSPACE}/a.json`, { name: 'R2', passed: true, artifacts: ['../outside.xml'] }))).toBe(
    'outside_workspace',
  );
  const report = user.write(`${WORKSPACE}/j.xml`, passing);
  expect(user.json('audit', 'import', report)).toMatchObject({ imported: 2, unbound: 1, verified: 1 });
  user.write(report, junit('<testcase name="R1 again"/>', '<testcase name="R2 renamed"/>'));
  expect(faults(user.json('audit'))[0]).toBe('output-changed');
  expect(user.json('audit', 'import', report).verified).toBe(2);
  fs.utimesSync(report, 1, 1);
  expect(refusal(report)).toBe('stale_report');
});

test('a report that is cut off, empty or at odds with itself is no pass', () => {
  const whole = junit('<testcase name="a"/>', '<testcase name="b"><failure/></testcase>');
  expect(readResults(whole, 'f').map(({ outcome }) => outcome)).toEqual(['passed', 'failed']);
  for (let length = 1; length < whole.length; length++)
    expect(() => readResults(whole.slice(0, length), 'f')).toThrow();
  expect(() => readResults(junit(), 'f')).toThrow(/no test/);
  expect(() => readResults('<testsuite failures="1"><testcase name="a"/></testsuite>', 'f')).toThrow(/does not list/);
  expect(readResults('{"name": "a", "passed": true, "status": "failed"}', 'f')[0].outcome).toBe('failed');
});

test('a P0 leaves the count only by an approval, even after its priority is lowered', () => {
  const user = author(TWO);
  user.json('requirement', 'clarify', 'R1', '--priority', 'P3');
  const waive = () => user.json('requirement', 'waive', 'R1', '--reason', 'not needed now');
  const first = waive();
  expect(first).toMatchObject({ waived: false, exit: 3 });
  user.json('proposal', 'reject', first.proposal);
  expect(user.json('audit').applicable).toBe(2);
  expect(user.json('proposal', 'approve', waive().proposal).exit).toBe(0);
  expect(user.read(`${WORKSPACE}/PROGRESS.md`)).toContain('waived: not needed now');
  expect(user.json('audit')).toMatchObject({ applicable: 1, waived: ['R1'] });
  user.json('requirement', 'waive', 'R1', '--undo');
  expect(waive().waived).toBe(false);
});

test('an id binds a test in camel case too, but not as a word among others, and an unbound failure is named', () => {
  const user = author(TWO);
  const bound = {
    'x.TestR1 test_three': 'R1',
    testR2Bad: 'R2',
    test_order_r1: 'R1',
    test_keeps_R2_order: 'R2',
    test_r1_r2_both: 'R1,R2',
  };
  const cases = [...Object.keys(bound), 'test_upload_to_r2_bucket'].map((name) => `<testcase name="${name}"/>`);
  const report = user.write(
    `${WORKSPACE}/j.xml`,
    junit(...cases, '<testcase name="uploadToR2Bucket"><failure/></testcase>'),
  );
  const result = user.json('audit', 'import', report);
  expect(
    Object.fromEntries(result.bound.map(({ name, requirements }) => [name, String(requirements).toUpperCase()])),
  ).toEqual(bound);
  expect(result).toMatchObject({ unbound: 2, failedUnbound: ['uploadToR2Bucket'] });
  expect(user.run('audit', 'import', report).stdout).toMatch(/1 of those failed.*uploadToR2Bucket/);
});

test('an edit of a test or a case makes its receipt stale', () => {
  const user = author(TWO);
  const triggers = (query) =>
    user.write('pdf/evals/triggers.json', [{ query, should_trigger: false, requirements: ['R2'] }]);
  triggers('Bake some bread');
  user.json('eval', './pdf', '--triggers');
  runTests(user, [['a', ['R1']]]);
  expect(user.json('audit').verified).toBe(2);
  user.write('skill-tests.yaml', user.read('skill-tests.yaml').replace('echo a', 'exit 1'));
  triggers('Merge these PDF files');
  expect(user.json('audit').stale).toEqual(['R1', 'R2']);
});

test("a case's receipt is fresh though the skill's name is not its folder's", () => {
  const user = author(TWO);
  user.skill('pdf', 'Merges PDF files. Use when several PDFs must become one.', { name: 'merger' });
  user.write('pdf/evals/evals.json', [
    { question: 'Merge these PDF files into one', expected_skill: 'merger', requirements: ['R1'] },
  ]);
  user.json('eval', './pdf', '--triggers');
  expect(user.json('audit')).toMatchObject({ verified: 1, stale: [] });
});
