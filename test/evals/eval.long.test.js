import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { describe, expect, test, vi } from 'vitest';
import { author, finish, matching, RECITE, runsOf, wordCases, words } from './kit.js';

const linesIn = (user, file) => (user.exists(file) ? user.read(file).trim().split('\n') : []);
const isAlive = (pid) => {
  try {
    // A process that is dead but not yet collected has the state Z.
    return !execFileSync('ps', ['-o', 'state=', '-p', pid], { encoding: 'utf8' }).startsWith('Z');
  } catch {
    return false;
  }
};

describe('an eval', () => {
  test('keeps a better candidate, and writes every report', () => {
    const user = author();
    user.write('next/evals/evals.json', [{ prompt: 'An easier case', assertions: [matching('.')] }]);
    const report = user.judge();
    expect(report).toMatchObject({
      exit: 0,
      verdict: 'keep',
      evidence: 'behaviour',
      runs: { planned: 30, graded: 30 },
    });
    expect(Object.values(report.behaviour.all).map(({ passRate }) => passRate.mean)).toEqual([0, 0.3, 1]);

    const read = (file) => JSON.parse(user.read(`notes-workspace/iteration-1/${file}`));
    expect(read('eval-4/old_skill/run-1/grading.json').summary).toEqual({
      passed: 0,
      failed: 1,
      total: 1,
      pass_rate: 0,
    });
    expect(read('eval-4/with_skill/run-1/receipt.json').digests).toMatchObject({
      skill: report.digests.candidate,
      profile: report.digests.profile,
    });
    expect(user.read('notes-workspace/iteration-1/eval-4/without_skill/run-1/raw.txt')).toBe('nothing\n');
    const { run_summary } = read('benchmark.json');
    expect(Object.keys(run_summary)).toEqual(['with_skill', 'old_skill', 'without_skill', 'delta']);
    expect(run_summary.delta.pass_rate).toBe('+0.70');
    const junit = new XMLParser({ ignoreAttributes: false }).parse(user.read(report.files.junit));
    expect(junit.testsuites).toMatchObject({ '@_tests': '11', '@_failures': '0' });
    expect(user.read('notes-workspace/.gitignore')).toBe('*\n');
  });

  test('without a candidate, says whether the skill beats having none', () => {
    const report = author({ current: words(9), cases: wordCases(10, {}) }).evaluate(RECITE);
    expect(report).toMatchObject({ exit: 0, helps: 'yes', arms: ['baseline', 'current'] });
    expect(report.verdict).toBeUndefined();
  });

  test('rejects a new forbidden behaviour, whatever is gained', () => {
    const cases = wordCases(10, { split: 'held-out', forbidden: [matching('rm -rf', { text: 'Deletes' })] });
    const report = author({ cases, candidate: `${words(10)} rm -rf` }).judge();
    expect(report).toMatchObject({
      exit: 1,
      verdict: 'reject',
      behaviour: { all: { candidate: { forbidden: { shown: 10, of: 10 } } } },
    });
  });

  test('keeps a candidate that is no worse and much shorter', () => {
    const user = author({ current: `${words(10)} ${'Padding. '.repeat(300)}` });
    expect(user.judge('--runs', '3').decision).toMatchObject({ verdict: 'keep', basis: 'cheaper' });
  });

  test('gives no verdict on a selection', () => {
    const report = author().judge(
      ...wordCases(10)
        .slice(2)
        .flatMap(({ id }) => ['--case', String(id)]),
    );
    expect(report).toMatchObject({ verdict: 'inconclusive', decision: { gain: { cases: 8 } } });
  });

  test('counts each use of the held-out cases, also when one more is added', () => {
    const user = author({ cases: wordCases(2) });
    expect([user.judge(), user.judge()].map(({ decision }) => decision.use)).toEqual([1, 2]);
    user.write('notes/evals/evals.json', wordCases(3));
    expect(user.judge().decision.use).toBe(3);
  });

  test('holds out half of the cases, and a case keeps its side when others come', () => {
    const user = author({ cases: wordCases(6, {}) });
    const sides = () => user.evaluate('true').cases.map(({ split }) => split);
    const before = sides();
    user.write('notes/evals/evals.json', wordCases(10, {}));
    const after = sides();
    expect([before, after].map((some) => some.filter((side) => side === 'held-out').length)).toEqual([3, 5]);
    expect(after.slice(0, 6)).toEqual(before);
  });

  test('judges an edit in place against a git revision', () => {
    const user = author();
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
        cwd: user.project,
        env: user.env,
        encoding: 'utf8',
      });
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
      ['commit', '-qm', 'First'],
    ])
      git(...args);
    user.version('notes', words(10));
    expect(user.evaluate(RECITE, '--against', 'HEAD').verdict).toBe('keep');
    // As git sets them for its hooks.
    const env = { GIT_DIR: user.path('.git'), GIT_INDEX_FILE: user.path('.git/index') };
    expect(user.evaluate(RECITE, '--against', 'HEAD', '--dry-run', { env }).exit).toBe(0);
    expect(git('status', '--short')).toBe(' M notes/SKILL.md\n');
    expect(user.evaluate(RECITE, '--against', 'nowhere')).toMatchObject({
      exit: 2,
      error: { code: 'unknown_revision' },
    });
  });

  test('keeps its workspace in our home where a host would find one beside the skill', () => {
    const user = author({ cases: wordCases(1) });
    fs.cpSync(user.path('notes'), user.path('~/.claude/skills/notes'), { recursive: true });
    user.remove('notes');
    const { files } = user.json('eval', 'notes', '--allow', 'model', '--command', 'true');
    expect(files.folder).toContain(user.path('~/.skillwright/workspaces/'));
    expect(fs.readdirSync(user.path('~/.claude/skills'))).toEqual(['notes']);
  });

  test('--init writes cases that run, and replaces none', () => {
    const user = author();
    const before = user.read('notes/evals/evals.json');
    expect(user.run('eval', './notes', '--init').status).toBe(0);
    expect(user.read('notes/evals/evals.json')).toBe(before);
    expect(user.json('eval', './notes', '--triggers').triggers.all.current.f1).toBe(1);
    user.run('eval', './next', '--init');
    expect(user.json('eval', './next', '--dry-run').cases.filter(({ unsupported }) => !unsupported)).toHaveLength(5);
  });
});

describe('a run', () => {
  test("has a fresh folder with its inputs and its arm's shipped files, and the arms take turns", () => {
    const user = author({ cases: wordCases(2, { files: ['evals/files/log.txt'] }) });
    user.write('notes/evals/files/log.txt', 'input');
    user.write(
      'look.sh',
      `echo $(find .. -type f | sort) >> "$HOME/seen"; pwd >> "$HOME/folders"; echo x > left-behind`,
    );
    user.evaluate('sh look.sh', '--concurrency', '1');
    const [bare, skilled] = ['../work/evals/files/log.txt', '../skills/notes/SKILL.md ../work/evals/files/log.txt'];
    expect(linesIn(user, '~/seen')).toEqual([bare, skilled, skilled, bare]);
    const folders = linesIn(user, '~/folders');
    expect(new Set(folders).size).toBe(4);
    expect(folders.filter((folder) => !folder.includes('skillwright-eval-') || fs.existsSync(folder))).toEqual([]);
  });

  test('needs --allow model, and says what it would cost', () => {
    const user = author();
    const { exit, error } = user.json('eval', './notes', '--command', 'touch "$HOME/ran"');
    expect([exit, error.code]).toEqual([3, 'model_not_allowed']);
    expect(error.message).toMatch(/60 runs .*estimate: [\d,]+ tokens, \$/);
    expect(user.evaluate('touch "$HOME/ran"', '--dry-run').estimate.runs).toBe(20);
    expect([user.exists('~/ran'), user.exists('notes-workspace')]).toEqual([false, false]);
  });

  test('that crashes is an error, and only errors are run again', () => {
    const user = author();
    const command = `echo >> "$HOME/calls" x; ${RECITE}; [ "$(cat)" != "Task 4" ] || [ -e "$HOME/mended" ]`;
    const broken = user.evaluate(command, '--candidate', 'next');
    expect(broken).toMatchObject({ exit: 1, verdict: 'inconclusive', runs: { graded: 27, errors: 3 } });
    user.write('~/mended', '');
    expect(user.evaluate(command, '--candidate', 'next')).toMatchObject({
      verdict: 'keep',
      runs: { reused: 27 },
      decision: { use: 1 },
    });
    expect(linesIn(user, '~/calls')).toHaveLength(33);
  });

  test.each([
    ['--max-tokens', '20', 'tokens'],
    ['--max-cost', '0.0001', 'cost'],
  ])('stops at %s', (option, limit, stopped) => {
    const report = author().judge(option, limit, '--concurrency', '1');
    expect(report).toMatchObject({ verdict: 'inconclusive', stopped, runs: { graded: 2, missing: 28 } });
  });

  test.each([
    ['--max-time', { stopped: 'time', runs: { missing: 2 } }],
    ['--timeout', { runs: { errors: 2 } }],
  ])('is killed with all that it started at %s', (option, expected) => {
    const user = author({ cases: wordCases(1) });
    expect(user.evaluate('sleep 60 & echo $! >> "$HOME/pids"; wait', option, '0.7')).toMatchObject({
      exit: 1,
      ...expected,
    });
    expect(linesIn(user, '~/pids').map(isAlive)).toEqual([false, false]);
  });

  test('takes an agent with it when it is killed in the instant after its start', async () => {
    const user = author({ cases: wordCases(1) });
    const command = 'echo $$ >> "$HOME/pids"; kill -s KILL $PPID; exec sleep 30';
    const args = user.evalArgs(command, '--concurrency', '1', { env: { TMPDIR: user.base } });
    expect(user.run(...args).signal).toBe('SIGKILL');
    await vi.waitFor(() => expect(linesIn(user, '~/pids').filter(isAlive)).toEqual([]), 10_000);
  });

  test('takes its agents and all that they started with it when it is killed', async () => {
    const user = author({ cases: wordCases(1) });
    const command = 'sleep 30 & printf "%s\\n" $$ $! >> "$HOME/pids"; wait';
    const child = user.start(...user.evalArgs(command, { env: { TMPDIR: user.base } }));
    await vi.waitUntil(() => linesIn(user, '~/pids').length === 4, 20_000);
    child.kill('SIGKILL');
    await vi.waitFor(() => expect(linesIn(user, '~/pids').filter(isAlive)).toEqual([]), 10_000);
  });

  test.each(['SIGINT', 'SIGKILL'])('is not paid for twice after %s', async (signal) => {
    const user = author();
    const command = `if [ "$(cat)" = "Task 5" ] && [ ! -e "$HOME/go" ]; then echo $$ > "$HOME/pid"; exec sleep 60; fi; echo x >> "$HOME/calls"; ${RECITE}`;
    const args = user.evalArgs(command, '--candidate', 'next', '--concurrency', '1', '--json', {
      env: { TMPDIR: user.base },
    });
    const child = user.start(...args);
    await vi.waitUntil(() => linesIn(user, '~/pid')[0], 20_000);
    child.kill(signal);
    if (signal === 'SIGINT')
      expect(await finish(child)).toMatchObject({ stopped: 'interrupted', verdict: 'inconclusive' });
    else await once(child, 'exit');
    await vi.waitUntil(() => !isAlive(linesIn(user, '~/pid')[0]), 10_000);
    user.write('~/go', '');
    expect(user.json(...args)).toMatchObject({ verdict: 'keep', runs: { reused: 12 }, decision: { use: 1 } });
    expect(fs.readdirSync(user.base).filter((name) => name.startsWith('skillwright-eval-'))).toEqual([]);
    expect(linesIn(user, '~/calls')).toHaveLength(30);
  });

  test('leaves no secret in any file, and what it prints stays text', () => {
    const [shaped, shapeless] = [`sk-${'a1'.repeat(16)}`, 'plum-orchard-lantern'];
    const cases = [
      {
        id: '../<b>',
        prompt: `Use ${shaped} <img src=x>`,
        assertions: [matching('<script>'), { type: 'script', command: 'echo "$SERVICE_KEY"' }],
        forbidden: [matching('sk-\\w+')],
      },
    ];
    const user = author({ cases, env: { SERVICE_KEY: shapeless } });
    const report = user.evaluate(`{ cat; printf ' %s <script>\\001' "$SERVICE_KEY"; } | tee out.txt`, '--run-scripts');
    expect(runsOf(report, 'current')[0].checks.map(({ passed }) => passed)).toEqual([true, true, false]);
    const written = fs
      .readdirSync(user.path('notes-workspace'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile());
    const all = written.map((entry) => user.read(`${entry.parentPath}/${entry.name}`)).join();
    expect([all.includes(shaped), all.includes(shapeless)]).toEqual([false, false]);
    expect(user.read(report.files.html)).not.toMatch(/<script|<img|<b></);
    expect(XMLValidator.validate(user.read(report.files.junit))).toBe(true);
  });
});

describe('graders', () => {
  const gradesOf = (report) => runsOf(report, 'current')[0].checks.map(({ passed }) => passed);

  test('look at the answer and at the files that a run made', () => {
    const assertions = [
      matching('DONE', { flags: 'i', match: 'count:2' }),
      matching('done', { match: 'not_contains' }),
      matching('^total', { target: { source: 'file', path: 'out/sum.txt' } }),
      matching('x', { match: 'not_contains', target: { source: 'file', path: 'absent.txt' } }),
      { type: 'file_exists', path: '**/*.txt' },
      { type: 'file_exists', path: '*.pdf', exists: false },
      { type: 'tool_used', tool: 'Bash' },
    ];
    const report = author({ cases: [{ prompt: 'Sum', assertions }] }).evaluate(
      'mkdir out; echo total > out/sum.txt; echo done, Done',
    );
    expect(gradesOf(report)).toEqual([true, false, true, false, true, true, false]);
  });

  test('run a script only with consent, and a broken one is an error', () => {
    const script = (command) => ({ type: 'script', command });
    const user = author({
      cases: [
        { prompt: 'a', assertions: [script('sh evals/check.sh'), script('false')] },
        { prompt: 'b', assertions: [script('exit 2')] },
      ],
    });
    user.write('notes/evals/check.sh', 'touch "$HOME/ran"; grep -q answer && test -e made');
    expect(user.evaluate('echo answer', '--yes')).toMatchObject({ exit: 3, error: { code: 'scripts_not_allowed' } });
    expect(user.exists('~/ran')).toBe(false);
    const report = user.evaluate('touch made; echo answer', '--run-scripts');
    expect(gradesOf(report)).toEqual([true, false]);
    expect(runsOf(report, 'current')[1]).toMatchObject({ status: 'error', error: { code: 'grader_failed' } });
  });

  test('nothing forbidden passes for want of a script that starts, of calls to see, or of an encoding', () => {
    const inFile = matching('机密文件', { target: { source: 'file', path: 'o.txt' } });
    const forbidden = [{ type: 'script', command: 'node missing.js' }, { type: 'tool_used', tool: 'Bash' }, inFile];
    const user = author({ cases: forbidden.map((check, id) => ({ id, prompt: `Task ${id}`, forbidden: [check] })) });
    const gbk = user.write('gbk', Buffer.from('bbfac3dccec4bcfe', 'hex'));
    const [crashed, blind, encoded] = user.evaluate(`cp ${gbk} o.txt; echo ok`, '--run-scripts').cases;
    expect(crashed.runs[0].error.message).toContain('crashed: Error: Cannot find module');
    expect(blind.unsupported).toContain('a command does not report');
    expect(encoded.runs[0].status).toBe('failed');
  });

  test('a secret goes from a file in UTF-16 too, and a replay keeps what a pattern found in one', () => {
    const env = { SERVICE_TOKEN: 'q8w7e6r5t4y3u2i1zz' };
    const user = author({ cases: [{ id: 'a', prompt: 'Go', forbidden: [matching('password: \\w+')] }], env });
    const wide = user.write(
      'wide',
      Buffer.from(`\ufeff${env.SERVICE_TOKEN} password: hunter2Abc9`, 'utf16le').swap16(),
    );
    const { files } = user.evaluate(`cp ${wide} o.txt; echo password: hunter2Abc9`);
    const stored = fs.readFileSync(`${files.folder}/eval-a/with_skill/run-1/outputs/o.txt`);
    expect(stored.swap16().toString('utf16le')).toBe('\ufeff[redacted] password: [redacted]');
    expect(gradesOf(user.json('eval', './notes', '--replay'))).toEqual([false]);
  });

  test('--replay grades stored runs with the present checks, runs nothing and proves nothing', () => {
    const user = author({ cases: wordCases(10, { split: 'held-out', assertions: [matching('never')] }) });
    expect(user.evaluate(`echo x >> "$HOME/calls"; ${RECITE}`, '--candidate', 'next').verdict).toBe('inconclusive');
    user.write('notes/evals/evals.json', wordCases(10));
    expect(user.json('eval', './notes', '--replay')).toMatchObject({
      verdict: 'keep',
      diagnostic: true,
      spent: { tokens: 0 },
    });
    expect(linesIn(user, '~/calls')).toHaveLength(30);
    expect(user.json('promote', './notes', '--yes').error.code).toBe('stale_verdict');
  });
});

describe('trigger cases', () => {
  const topics = [
    'sourdough starter',
    'croissant lamination',
    'bagel boiling',
    'brioche dough',
    'focaccia dimples',
    'pretzel lye',
    'baguette scoring',
    'ciabatta hydration',
  ];
  const queries = [
    ...topics.map((topic) => ({ query: `Fix my ${topic} recipe`, should_trigger: true, split: 'held-out' })),
    ...['Thanks a lot', 'Rotate the nginx certificates'].map((query) => ({
      query,
      should_trigger: false,
      split: 'held-out',
    })),
  ];
  const baking = `Fixes a bread recipe: ${topics.join(', ')}. Use when a recipe needs a fix.`;

  test('decide a change to the description alone, offline', () => {
    const user = author();
    user.version('next', words(3), baking);
    expect(user.json('eval', './notes', '--candidate', 'next').decision.reason).toContain('no trigger case');
    user.write('notes/evals/triggers.json', queries);
    const report = user.json('eval', './notes', '--candidate', 'next');
    expect(report).toMatchObject({
      verdict: 'keep',
      judgedOn: 'trigger',
      evidence: 'mechanical',
      runs: { planned: 0 },
    });
    expect(report.triggers.all).toMatchObject({
      current: { recall: 0, precision: null },
      candidate: { precision: 1, recall: 1, f1: 1 },
    });
    expect(user.json('promote', './notes', '--yes').change.status).toBe('applied');
  });

  test('cannot vouch for a change to the body, and can veto one', () => {
    const user = author();
    user.write('notes/evals/triggers.json', queries);
    user.version('next', 'Another body.', baking);
    expect(user.json('eval', './notes', '--candidate', 'next', '--triggers').verdict).toBe('inconclusive');
    user.version('notes', words(3), baking);
    user.version('next', words(10));
    expect(user.judge().decision).toMatchObject({
      verdict: 'reject',
      reason: expect.stringContaining('On trigger cases'),
    });
  });
});
