import { expect, test } from 'vitest';
import { snapshot } from '../support/snapshot.js';
import { author, runTests } from './support.js';

const PARTS = ['positive', 'negative', 'boundary', 'recovery', 'mutation'];
const kindsOf = ({ findings, overflow }) =>
  [...findings, ...overflow].map(({ kind, subject }) => `${kind} ${subject.split(' (')[0]}`).sort();

test('findings come from requirements, files, sources and the shortlist, and the skill is left alone', () => {
  const user = author('- R1 [P0] Rotate scanned pages\n  - a page turns\n');
  for (const file of ['scripts/turn.py', 'scripts/merge.py', 'scripts/split.py', 'references/lost.md'])
    user.write(`pdf/${file}`, '# Text\n');
  user.write('pdf/evals/test_merge.py', 'import merge\n');
  user.write('pdf/evals/check.sh', '#!/bin/sh\npython scripts/split.py\n');
  user.skill('shelf/turner', 'Rotates scanned pages.', { body: 'See [this](references/gone.md).' });
  user.skill('shelf/spinner', 'Rotates scanned pages, too.');
  user.skill('shelf/twister', 'Rotates scanned pages as well.');
  user.skill('known/baker', 'Bakes bread.');
  user.json('source', 'add', 'known/baker');
  const { shortlist, overflow } = user.json('source', 'skills', 'shelf', '--limit', '2');
  const rejected = shortlist.find(({ name }) => name !== 'turner').name;
  user.json('source', 'decide', rejected, '--as', 'reject', '--reason', 'no');
  const before = snapshot(user.path('pdf'));
  const found = user.json('discover', '--limit', '2');
  expect(kindsOf(found)).toEqual([
    'bad-reference turner',
    'missed-source baker',
    `strong-overflow ${overflow[0].name}`,
    'unassessed-source baker',
    'undecided-source turner',
    `unexplained-rejection ${rejected}`,
    'unmet-requirement R1',
    'unrouted-reference references/lost.md',
    'untested-script scripts/turn.py',
  ]);
  expect(found.findings[0]).toMatchObject({
    subject: 'R1',
    relevance: 'high',
    target: 'SKILL.md',
    falsifier: expect.stringContaining('R1'),
  });
  expect(user.json('proposal', 'list').proposals.map(({ id }) => id)).toEqual(found.findings.map(({ id }) => id));
  expect(snapshot(user.path('pdf'))).toEqual(before);
});

test('an eval gives critical failures, regressions and missing results', () => {
  const user = author();
  const wants = (pattern) => [{ type: 'regex', pattern }];
  user.write('pdf/evals/evals.json', [
    { id: 'vital', prompt: 'a', assertions: wants('never'), critical: true },
    { id: 'worse', prompt: 'b', assertions: wants('bare') },
    { id: 'odd', prompt: 'c', assertions: wants('x'), files: ['absent.txt'] },
    { id: 'fine', prompt: 'd', assertions: wants('skilled') },
  ]);
  user.write('agent.js', "console.log(process.env.SKILLWRIGHT_SKILL_DIR ? 'skilled' : 'bare')");
  user.json('eval', 'pdf', '--runner', 'command', '--command', 'node agent.js', '--runs', '1', '--allow', 'model');
  expect(kindsOf(user.json('discover'))).toEqual([
    'critical-failure vital',
    'eval-regression worse',
    'missing-result odd',
  ]);
});

test('verify needs a decision on each finding, and five fresh receipts for an adopted one', () => {
  const user = author('- R1 [P0] Merge\n  - one file\n- R2 [P1] Split\n  - two files\n');
  expect(user.json('discover', 'verify')).toMatchObject({ hasRun: false, exit: 1 });
  const { findings, overflow } = user.json('discover', '--limit', '1');
  const [adopted, rejected] = [findings[0].id, overflow[0].id];
  expect(user.json('discover', 'verify')).toMatchObject({ undecided: [adopted], unqueued: [rejected], exit: 1 });
  user.json('proposal', 'approve', adopted);
  expect(user.json('discover', '--limit', '1')).toMatchObject({ findings: [{ id: rejected }], decided: [adopted] });
  user.json('proposal', 'reject', rejected);
  const tests = PARTS.map((part) => [part, [`${adopted}:${part}`]]);
  runTests(user, tests.slice(0, 4));
  expect(user.json('discover', 'verify')).toMatchObject({
    undecided: [],
    unproven: [{ id: adopted, parts: ['mutation'] }],
    exit: 1,
  });
  runTests(user, tests);
  expect(user.json('discover', 'verify').exit).toBe(0);
  user.write('pdf/more.md', 'An edit.');
  expect(user.json('discover', 'verify').unproven[0].parts).toEqual(PARTS);
});

test('an error is a finding once its lesson is verified, which a review cannot do', () => {
  const user = author('- R1 Merge\n  - one file\n');
  const { id } = user.json(
    'lesson',
    'record',
    'Pages were lost',
    '--skill',
    'pdf',
    '--error',
    'EOF',
    '--fix',
    'flush',
  ).lesson;
  runTests(user, [['a', ['R1']]]);
  expect(kindsOf(user.json('discover'))).toEqual([]);
  user.json('audit', 'review', 'R1', '--by', 'the agent', '--notes', 'It reads well.');
  expect(user.json('lesson', 'verify', id, '--receipt', 'the review of R1 by the agent').error.code).toBe(
    'receipt_refused',
  );
  user.json('lesson', 'verify', id, '--receipt', 'a');
  expect(kindsOf(user.json('discover'))).toEqual([`verified-error ${id}`]);
});

test('a scripted eval gives no finding, hides none, and is not the last eval of the handoff', () => {
  const user = author('- R1 Merge\n  - one file\n');
  runTests(user, [['a', ['R1']]]);
  const assertions = [{ type: 'regex', pattern: 'right' }];
  user.write('pdf/evals/evals.json', [{ id: 'vital', prompt: 'a', assertions, critical: true }]);
  const evaluate = (command, ...rest) =>
    user.json('eval', 'pdf', '--command', command, '--runs', '1', '--allow', 'model', ...rest).decision.verdict;
  const standing = () => [kindsOf(user.json('discover')), user.run('progress', 'resume').stdout];
  evaluate('echo wrong', '--scripted');
  expect.soft(standing()).toEqual([[], expect.stringContaining('Optimisation: only scripted evals')]);
  const verdict = evaluate('test -n "$SKILLWRIGHT_SKILL_DIR" || echo right');
  expect(evaluate('echo right', '--scripted')).not.toBe(verdict);
  expect(standing()).toEqual([['critical-failure vital'], expect.stringContaining(`last eval ${verdict}`)]);
});
