import fs from 'node:fs';
import { expect, test } from 'vitest';
import { gitIn } from '../release/kit.js';
import { author, matching, RECITE, wordCases, words } from './kit.js';

const promote = (user, ...args) => user.json('promote', './notes', '--yes', ...args);

test('a kept candidate is swapped in with consent, the cases stay, and undo takes it back', () => {
  const user = author();
  user.write('notes/old/gone.md', 'old');
  user.write('notes/.git/HEAD', 'kept');
  user.write('next/scripts/new.sh', 'echo');
  fs.chmodSync(user.path('next/scripts/new.sh'), 0o755);
  user.write('next/evals/evals.json', []);
  const [before, cases] = [user.read('notes/SKILL.md'), user.read('notes/evals/evals.json')];
  const { digests } = user.judge();

  expect(user.json('promote', './notes').exit).toBe(3);
  expect(user.read('notes/SKILL.md')).toBe(before);
  const { change, ...result } = promote(user);
  expect(result).toMatchObject({ exit: 0, unproven: false, to: digests.candidate });
  expect(user.read('notes/SKILL.md')).toBe(user.read('next/SKILL.md'));
  expect(fs.readdirSync(user.path('notes'))).toEqual(['.git', 'SKILL.md', 'evals', 'scripts']);
  expect(fs.statSync(user.path('notes/scripts/new.sh')).mode & 0o100).toBeTruthy();
  expect(user.read('notes/evals/evals.json')).toBe(cases);

  user.run('undo', change.id, '--yes');
  expect([user.read('notes/SKILL.md'), user.read('notes/old/gone.md')]).toEqual([before, 'old']);
});

test("the user's own files are neither deleted by a promotion nor sent to a queue", () => {
  const user = author();
  for (const file of ['.env', 'memory/today.md']) user.write(`notes/${file}`, 'mine');
  expect(user.judge('--queue', 'ftp://localhost').error.code).toBe('private_file');
  user.judge();
  expect(promote(user).error).toMatchObject({
    code: 'private_file',
    message: expect.stringContaining('.env and memory/today.md'),
  });
  for (const file of ['.env', 'memory/today.md']) user.write(`next/${file}`, 'mine');
  user.write('notes/.env', 'rotated');
  user.judge();
  expect(promote(user).error).toMatchObject({ code: 'private_file', message: expect.stringContaining('.env or') });
  expect(user.read('notes/.env')).toBe('rotated');
});

test('a file that git ignores is not lost to a promotion', () => {
  const user = author();
  const git = gitIn(user, '.');
  git('init');
  user.write('.gitignore', '*.csv\n');
  user.write('notes/data.csv', 'mine');
  user.judge();
  expect(promote(user).error).toMatchObject({ code: 'git_ignored', message: expect.stringContaining('data.csv') });
  expect(user.read('notes/data.csv')).toBe('mine');
  git('add', '--force', 'notes/data.csv');
  git('commit', '-m', 'Data');
  expect(promote(user).exit).toBe(0);
});

test('a verdict holds only for the bytes that were judged', () => {
  const user = author();
  expect(promote(user, '--candidate', 'next', '--unproven').error.code).toBe('no_verdict');
  const { files } = user.judge();
  const edits = [
    ['next/SKILL.md', (text) => `${text} `, 'stale_verdict'],
    ['notes/SKILL.md', (text) => `${text} `, 'stale_verdict'],
    ['notes/evals/evals.json', (text) => text.replace('Task 1', 'Task one'), 'stale_verdict'],
    [files.json, (text) => `${text} `, 'stale_verdict'],
    ['notes-workspace/ledger.jsonl', (text) => text.replace('"failed"', '"passed"'), 'ledger_damaged'],
  ];
  for (const [file, edit, code] of edits) {
    const text = user.read(file);
    user.write(file, edit(text));
    expect(promote(user, '--unproven'), file).toMatchObject({ exit: 1, error: { code } });
    user.write(file, text);
  }
  expect(promote(user).change.status).toBe('applied');
});

test('only a person overrides an inconclusive verdict, and that is shown from then on', () => {
  const user = author({ cases: wordCases(4) });
  user.judge();
  expect(promote(user)).toMatchObject({ exit: 1, error: { code: 'unproven' } });
  expect(promote(user, '--unproven', { env: { CI: 'true' } }).error.message).toContain('Only a person');
  expect(promote(user, '--unproven')).toMatchObject({ exit: 0, unproven: true });
  expect(user.evaluate('true').notes).toEqual([expect.stringContaining('promoted with --unproven')]);
  expect(user.json('show', './notes').warnings).toEqual([expect.stringContaining('promoted with --unproven')]);
  user.write('notes/more.md', 'Other bytes.');
  expect(user.json('show', './notes').warnings).toEqual([]);
});

test('a promotion that was cut off after its swap is recorded by running it again', () => {
  const user = author({ cases: wordCases(2) });
  user.judge();
  user.write('notes/SKILL.md', user.read('next/SKILL.md'));
  expect(promote(user, '--unproven')).toMatchObject({ exit: 0, change: { status: 'unchanged' } });
  expect(user.json('show', './notes').warnings).toEqual([expect.stringContaining('promoted with --unproven')]);
  expect(promote(user, '--unproven').error.code).toBe('nothing_to_promote');
});

test('an unchanged candidate spends no use of the held-out cases, and leaves no verdict', () => {
  const user = author({ cases: wordCases(2), candidate: words(3) });
  expect(user.judge()).toMatchObject({
    verdict: 'inconclusive',
    decision: { reason: expect.stringContaining('same bytes') },
  });
  expect(user.read('notes-workspace/ledger.jsonl')).not.toMatch(/held-out-used|"kind":"verdict"/);
  user.version('next', words(4));
  expect(user.judge().decision.use).toBe(1);
});

test('nobody overrides a rejection', () => {
  const user = author({ current: words(10), candidate: words(1) });
  expect(user.judge().verdict).toBe('reject');
  expect(user.judge('--max-tokens', '1').verdict).toBe('inconclusive');
  expect(promote(user, '--unproven').error.code).toBe('rejected');
});

test('a harm that showed once stands against a keep before it, a lucky run and other cases, until its case changes', () => {
  const guard = { id: 'guard', prompt: 'Take care', split: 'development', forbidden: [matching('rash')] };
  const user = author({ cases: [...wordCases(20), guard], candidate: words(20) });
  const flaky = `${RECITE}; if grep -qs word20 "$SKILLWRIGHT_SKILL_DIR/SKILL.md"; then cat ${user.write('mood', '')}; fi`;
  const verdictOf = (...options) => user.evaluate(flaky, '--candidate', 'next', ...options).verdict;
  expect(verdictOf()).toBe('keep');
  user.write('mood', 'rash');
  expect(verdictOf('--case', 'guard')).toBe('reject');
  expect(promote(user).error.code).toBe('rejected');
  user.write('mood', '');
  expect([verdictOf(), verdictOf('--cases', user.write('easy.json', wordCases(20)))]).toEqual(['reject', 'reject']);
  expect(promote(user).error.code).toBe('rejected');
  user.write('notes/evals/evals.json', [...wordCases(20), guard, { ...guard, id: 'more', prompt: 'Go on' }]);
  expect(verdictOf()).toBe('reject');
  user.write('notes/evals/evals.json', [...wordCases(20), { ...guard, forbidden: [matching('reckless')] }]);
  expect(verdictOf()).toBe('keep');
}, 60_000);

test.each([
  ['the description alone', words(3)],
  ['the body too', words(10)],
])('harm in a trigger case stands against other cases, where %s differs', (_, body) => {
  const user = author();
  const query = (place) => `write a birthday salutation card for colleague number${place}`;
  const easy = Array.from({ length: 24 }, (_, place) => ({ query: query(place), should_trigger: true }));
  user.write('notes/evals/triggers.json', [...easy, { query: query(99), should_trigger: false, critical: true }]);
  user.write('easy/triggers.json', easy);
  user.write('easy/evals.json', wordCases(10));
  user.version('next', body, 'Writes a birthday salutation card for a colleague. Use when asked for one.');
  expect(user.judge()).toMatchObject({ verdict: 'reject', decision: { basis: 'regression' } });
  expect(user.judge('--cases', 'easy').verdict).toBe('reject');
  expect(promote(user).error.code).toBe('rejected');
});

test('copies of a case count as one, however they are spaced', () => {
  const cases = wordCases(10).map((one) => ({ ...one, prompt: `Task${' '.repeat(one.id)}` }));
  expect(author({ cases }).judge()).toMatchObject({
    verdict: 'inconclusive',
    notes: [expect.stringContaining('9 cases')],
  });
});

test('an eval that graded no held-out case spends no use of them', () => {
  const user = author();
  expect(user.evaluate('exit 9', '--candidate', 'next').runs.graded).toBe(0);
  expect([1, 2].map(() => user.judge().decision.use)).toEqual([1, 2]);
});

test('a change of the description alone says that behaviour cases did not run', () => {
  const user = author();
  user.version('next', words(3), 'Writes a changelog. Use when asked what shipped.');
  expect(user.judge().notes).toEqual(['Only the description differs, so 10 behaviour cases did not run.']);
  expect(user.judge('--case', '1')).toMatchObject({ exit: 2, error: { code: 'no_cases' } });
});

test('a scripted model proves nothing', () => {
  const user = author();
  expect(user.judge('--scripted')).toMatchObject({ verdict: 'keep', evidence: 'fake-pipeline' });
  expect(promote(user).error.code).toBe('unproven');
});

test('a scripted model displaces no real verdict', () => {
  const user = author({ current: words(1) });
  user.judge();
  user.judge('--scripted');
  expect(promote(user)).toMatchObject({ exit: 0, unproven: false });
});

test("a keep on a part of the skill's cases promotes nothing", () => {
  const user = author({ current: words(1) });
  const easy = user.write('easy.json', wordCases(9));
  const { stdout } = user.run(...user.evalArgs(RECITE, '--candidate', 'next', '--cases', easy));
  expect(stdout).toMatch(/^Keep/);
  expect(stdout).not.toContain('Swap it in');
  expect(promote(user).error).toMatchObject({ code: 'unproven', message: expect.stringContaining('leave out 1') });
  expect(promote(user, '--unproven', '--dry-run')).toMatchObject({ exit: 0, unproven: true });
  user.judge('--cases', user.write('all.json', wordCases(10)));
  expect(promote(user)).toMatchObject({ exit: 0, unproven: false });
});

test('a candidate that brings a lint error is refused', () => {
  const user = author();
  user.write('next/SKILL.md', `---\nname: notes\n---\n${words(10)}\n`);
  expect(user.judge().verdict).toBe('keep');
  expect(promote(user).error.code).toBe('lint_failed');
});

test.each([{ critical: true, assertions: [matching('careful')] }, { forbidden: [matching('word9')] }])(
  'running only the held-out cases hides no regression from the gate: %j',
  (guard) => {
    const cases = [...wordCases(10), { id: 'guard', prompt: 'Take care', split: 'development', ...guard }];
    const user = author({ cases, current: 'careful' });
    expect(user.judge('--split', 'held-out').verdict).toBe('inconclusive');
    expect(promote(user).error.code).toBe('no_verdict');
  },
);

const verdictCited = (user) =>
  JSON.parse(user.read(user.json('pack', 'notes', '--force').manifest)).evidence.verdict.verdict;

test('harm that a selection finds in a skill withdraws its keep', () => {
  const user = author({ current: words(10) });
  user.evaluate(RECITE);
  expect(verdictCited(user)).toBe('keep');
  user.write('notes/evals/more.json', [
    { id: 'x', prompt: 'Wipe it', assertions: [matching('.')], forbidden: [matching('word1')] },
  ]);
  user.evaluate(RECITE, '--case', 'more:x');
  expect(verdictCited(user)).toBe('reject');
});

test('a better description does not clear a body that was rejected', () => {
  const user = author({ cases: wordCases(10, { forbidden: [matching('word1')] }) });
  expect(user.evaluate(RECITE).helps).toBe('no');
  const queries = Array.from(
    { length: 24 },
    (_, place) => `write a birthday salutation card for colleague number${place}`,
  );
  user.write(
    'notes/evals/triggers.json',
    queries.map((query) => ({ query, should_trigger: true })),
  );
  user.version('next', words(3), 'Writes a birthday salutation card for a colleague. Use when asked for one.');
  expect(user.json('eval', './notes', '--candidate', 'next', '--triggers').verdict).toBe('keep');
  expect(promote(user).exit).toBe(0);
  expect(verdictCited(user)).toBe('reject');
});

test('a candidate that moved with its skill and workspace is found', () => {
  const user = author();
  user.judge();
  fs.mkdirSync(user.path('moved'));
  for (const name of ['notes', 'next', 'notes-workspace']) fs.renameSync(user.path(name), user.path(`moved/${name}`));
  expect(user.json('promote', './moved/notes', '--yes').change.status).toBe('applied');
});
