import fs from 'node:fs';
import { expect, test } from 'vitest';
import { author, RECITE, words } from '../evals/kit.js';
import { newUser } from '../support/user.js';

test('only a receipt of its own skill verifies a lesson, and only while that test keeps passing', () => {
  const user = newUser();
  for (const name of ['notes', 'other']) user.skill(name);
  user.write('notes/evals/triggers.json', [{ query: 'What is a monad?', should_trigger: false }]);
  const tests = ['notes', 'other'].map((skill) => ({
    id: `of-${skill}`,
    skill,
    class: 'mechanical',
    command: 'test ! -e "$HOME/broken"',
  }));
  user.write('skill-tests.yaml', { tests });
  const run = (...args) => user.json(...args, '--workspace', 'both');
  const passed = run('test').tests[0].receipt;
  const { id } = user.json('lesson', 'record', 'Fetch the tags first', '--skill', './notes');
  const verify = (receipt) => run('lesson', 'verify', id, '--receipt', receipt);
  const [routed] = run('eval', './notes').cases;
  expect(verify(routed.id).error.message).toContain('only when the skill is offered');
  expect(verify('of-other').error.message).toContain('another skill');
  expect(verify('of-notes').lesson.state).toBe('verified');

  user.write('~/broken', '');
  run('test');
  expect(user.json('lesson', 'query').lessons).toMatchObject([
    { state: 'stale', reason: expect.stringContaining('of-notes did not pass') },
  ]);
  expect(user.json('lesson', '--state', 'stale').total).toBe(1);
  expect(user.json('lesson', '--yes', 'query', '--state', 'verified').total).toBe(0);
  expect(verify(passed).error.code).toBe('receipt_refused');
  user.remove('~/broken');
  run('test');
  expect(verify('of-notes').lesson.state).toBe('verified');
}, 30_000);

test('lessons follow a skill that moves, and a stranger of its name verifies none', () => {
  const user = newUser();
  user.skill('old/notes');
  user.write('skill-tests.yaml', { tests: [{ id: 'runs', skill: 'old/notes', class: 'mechanical', command: 'true' }] });
  user.json('test');
  const { id } = user.json('lesson', 'record', 'Fetch the tags first', '--skill', 'old/notes');
  expect(user.json('lesson', 'verify', id, '--receipt', 'runs').lesson.state).toBe('verified');
  const lesson = () => user.json('lesson', 'query').lessons[0];

  fs.renameSync(user.path('old'), user.path('away'));
  expect(lesson()).toMatchObject({ state: 'stale', reason: expect.stringContaining(user.path('old/notes')) });
  user.skill('~/.claude/skills/notes', 'Does something else. Use when asked for that.');
  expect(lesson().state).toBe('stale');
  fs.renameSync(user.path('away'), user.path('skills'));
  expect(lesson()).toMatchObject({
    state: 'verified',
    skill: 'notes',
    skillDetails: { folder: user.path('skills/notes') },
  });
  expect(user.json('lesson', 'propose', 'notes').error).toBeUndefined();
}, 30_000);

test('a renamed skill keeps its lessons by its workspace, and a lost one is named', () => {
  const user = newUser();
  const [before, after] = ['bills', 'invoices'].map((name) => `~/.claude/skills/${name}`);
  user.skill(before);
  const note = (skill) => user.json('requirement', 'add', skill, '--accept', 'It does', { cwd: user.path(skill) });
  expect(note(before).error).toBeUndefined();
  const { id } = user.json('lesson', 'record', 'Fetch the tags first', '--skill', 'bills');
  fs.renameSync(user.path(before), user.path(after));
  user.skill(after);
  expect(user.json('lesson', 'verify', id, '--receipt', 'any').error.message).toContain('no longer in');
  note(after);
  for (const skill of ['invoices', user.path(after), '../home/.claude/skills/invoices'])
    expect(user.json('lesson', 'query', '--skill', skill).total).toBe(1);
  expect(user.json('lesson', 'query', '--skill', './invoices').total).toBe(0);
}, 30_000);

test('a lesson is verified only while the run bits, the test and its files are as they were', () => {
  const user = newUser();
  user.skill('notes');
  const script = user.write('notes/run.sh', '#!/bin/sh\n');
  fs.chmodSync(script, 0o755);
  user.write('tests/sum.sh', 'true');
  const list = (command) =>
    user.write('skill-tests.yaml', {
      tests: [{ id: 'runs', skill: 'notes', class: 'mechanical', command, files: ['../tests/sum.sh'] }],
    });
  list('./run.sh');
  user.json('test');
  const { id } = user.json('lesson', 'record', 'Fetch the tags first', '--skill', './notes');
  const verify = () => user.json('lesson', 'verify', id, '--receipt', 'runs');
  const state = () => user.json('lesson', 'query', { cwd: '~' }).lessons[0].state;
  verify();
  for (const [edit, takeBack] of [
    [() => fs.chmodSync(script, 0o644), () => fs.chmodSync(script, 0o755)],
    [() => user.write('tests/sum.sh', 'false'), () => user.write('tests/sum.sh', 'true')],
    [() => list('false'), () => list('./run.sh')],
  ]) {
    edit();
    expect.soft([state(), verify().error?.code]).toEqual(['stale', 'receipt_refused']);
    takeBack();
    expect(state()).toBe('verified');
  }
}, 60_000);

test('a lesson that rests on a case or a verdict is verified only while the cases are as they were', () => {
  const user = author({ current: words(10) });
  user.evaluate(RECITE);
  for (const receipt of ['1', 'notes']) {
    const { id } = user.json('lesson', 'record', `Rests on ${receipt}`, '--skill', './notes');
    expect(user.json('lesson', 'verify', id, '--receipt', receipt).lesson.state).toBe('verified');
  }
  user.write('notes/evals/evals.json', user.read('notes/evals/evals.json').replace('Task 1', 'Task one'));
  expect(user.json('lesson', 'query').lessons).toMatchObject([{ state: 'stale' }, { state: 'stale' }]);
}, 60_000);
