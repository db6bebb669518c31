import { describe, expect, test } from 'vitest';
import { withItem } from '../../src/evolve/improve/clause.ts';
import { applyRevision } from '../../src/evolve/revision.ts';
import { commandsIn } from '../../src/text/shell.ts';
import { author, RECITE, wordCases } from '../evals/kit.js';
import { converse, using } from '../support/transcripts.js';
import { newUser } from '../support/user.js';
import { allText, SECRET, scriptedModel } from './kit.js';

describe('improve', () => {
  test("widens a description from cases and real misses, and takes no other skill's prompts", () => {
    const user = newUser();
    const [own, other] = ['~/.claude/skills/tides', '~/.claude/skills/moorings'];
    user.skill(own, 'Reads tide tables for a harbour.', { body: 'Mind the neap and the ebb.' });
    user.skill(other, 'Books berths at a marina.');
    const cases = (list) => list.map(([query, split = 'development']) => ({ query, split, should_trigger: true }));
    user.write(
      `${own}/evals/triggers.json`,
      cases([['When is slack water for the dinghy?'], ['Heights at springs', 'held-out']]),
    );
    user.write(`${other}/evals/triggers.json`, cases([['Somewhere for my dinghy']]));
    converse(user, 'claude', [{ ...using('tides'), prompt: `neap ebb for Zorbulon, ${SECRET}` }]);
    const before = user.read(`${own}/SKILL.md`);
    const result = user.json('improve', 'tides');
    expect(result).toMatchObject({ status: 'candidate', before: { prompts: 2 }, after: { first: 2 } });
    expect(result.description).toMatch(/slack water/);
    expect(result.description).not.toMatch(/dinghy|springs|zorbulon/i);
    expect(user.read(`${result.candidate}/SKILL.md`)).toBe(
      before.replace(/"Reads.*"/, JSON.stringify(result.description)),
    );
    expect(user.read(`${own}/SKILL.md`)).toBe(before);

    user.write('~/.skillwright/config.yaml', 'protected: {skills: [tides]}');
    expect(user.json('improve', 'tides').error.code).toBe('protected');
  });

  test('knows a held-out case in a transcript, where it still has its address and its path', () => {
    const user = newUser();
    user.skill('~/.claude/skills/tides', 'Reads tide tables for a harbour.');
    const held = { query: 'Send the springs in charts/may.csv to <email>', split: 'held-out', should_trigger: true };
    user.write('~/.claude/skills/tides/evals/triggers.json', [held]);
    const prompts = ['Send the springs in /work/shop/charts/may.csv to ann@corp.example', 'Slack water at Dover'];
    for (const prompt of prompts) converse(user, 'claude', [{ ...using('tides'), prompt }]);
    expect(user.json('improve', 'tides', '--dry-run').before.prompts).toBe(1);
  });

  test('leaves a description that misses nothing, and names a command that runs for one that does', () => {
    const user = newUser();
    const [folder, description] = ['sea charts/tides', 'Reads tide tables for a harbour.'];
    const body =
      '## When to use\n\n- User wants to plan a crossing of the bar\n\nDo not use for:\n\n- the weather at sea';
    user.skill(folder, description, { body });
    const asked = (split, ...queries) =>
      user.write(
        `${folder}/evals/triggers.json`,
        queries.map((query) => ({ query, split, should_trigger: true })),
      );
    asked('held-out', 'Heights at springs');
    expect(user.json('improve', folder).error.message).toContain('1 held-out case');
    asked('development', 'Read the tide tables for Dover harbour');
    expect(user.json('improve', folder)).toMatchObject({ exit: 0, status: 'unchanged' });

    asked('development', 'When is slack water, and may I add a stop?');
    const { stdout } = user.run('improve', folder, '--workspace', 'my work');
    expect(stdout).toContain(`${description} Also use for: slack water; plan a crossing of the bar.\n`);
    const [, ...args] = commandsIn(/`(skillwright .*)`/.exec(stdout)[1]).flatMap(({ program, words }) => [
      program,
      ...words,
    ]);
    expect(user.json(...args)).toHaveProperty('verdict');
  });

  test('widens a description that wins only beside a rival, and spares the private words of won prompts', () => {
    const user = newUser();
    const body = 'Slack water comes from the almanac.';
    user.skill('~/.claude/skills/tides', 'Reads tide tables for a harbour.', { body });
    user.skill('~/.claude/skills/ferries', 'Reads ferry tables for a harbour, by the tide.');
    const prompts = [
      'Read the harbour tables for slack water at Zorbulon',
      'Zorbulon harbour tables, from the almanac',
    ];
    for (const prompt of prompts) converse(user, 'claude', [{ ...using('tides'), prompt }]);
    const { status, before, after, description } = user.json('improve', 'tides');
    expect({ status, before }).toMatchObject({ status: 'candidate', before: { first: 2, offered: 2 } });
    expect(after.alone).toBeGreaterThan(before.alone);
    expect(description).toMatch(/almanac/);
    expect(description).not.toMatch(/zorbulon/i);
  });

  test('takes a prompt for missed although the router has learned it', () => {
    const user = newUser();
    user.skill('~/.claude/skills/tides', 'Reads tide tables for a harbour.', { body: 'Mind the neap and the ebb.' });
    user.skill('~/.claude/skills/moorings', 'Books berths at a marina.');
    const prompt = 'when does the slack water turn at the marina';
    converse(user, 'claude', [{ ...using('tides'), prompt }]);
    expect(user.json('route', prompt).matches[0]).toMatchObject({ name: 'tides', offered: true });
    expect(user.json('improve', 'tides')).toMatchObject({
      status: 'candidate',
      before: { first: 0 },
      after: { first: 1 },
    });
  });

  test('however often a description is widened, it has one short clause that says nothing twice', () => {
    const widened = (items) => items.reduce((text, item) => withItem(text, item) ?? text, 'Reads "tide tables"');
    expect(widened(['tide table', 'slack', 'slack water', 'waters'])).toBe(
      'Reads "tide tables". Also use for: slack water.',
    );
    expect(widened(Array.from({ length: 99 }, (_, place) => `buoy ${place}`)).length).toBeLessThan(520);
  });

  test('edits the body from development failures alone, within a budget, and remembers a rejection', () => {
    const cases = wordCases(14).map((one) => (one.id === 4 ? { ...one, split: 'development' } : one));
    const user = author({ cases, current: cases.map(({ id }) => (id === 4 || id === 5 ? '' : `word${id}.`)).join('') });
    user.evaluate(RECITE, '--split', 'development');
    // A later eval without a grade for the case hides no failure.
    user.evaluate('false', '--split', 'development');
    const harmful = {
      hypothesis: 'Shorter is better.',
      edits: [
        {
          find: cases
            .slice(5)
            .map(({ id }) => `word${id}.`)
            .join(''),
          text: '',
        },
      ],
    };
    const first = scriptedModel(user, { hypothesis: 'Say all.', edits: [{ text: 'x'.repeat(3000) }] }, harmful);
    const { candidate, hypothesis } = user.json('improve', './notes', '--body', ...first.args);
    expect(hypothesis).toBe(harmful.hypothesis);
    expect(
      first
        .asked()
        .join()
        .match(/Task \d+/g),
    ).toEqual(['Task 4', 'Task 4']);
    expect(user.evaluate(RECITE, '--candidate', candidate).verdict).toBe('reject');

    const again = scriptedModel(user, harmful);
    expect(user.json('improve', './notes', '--body', '--rounds', '1', ...again.args)).toMatchObject({
      exit: 1,
      status: 'failed',
    });
    expect(again.asked()[0]).toContain('the eval rejected it');
  }, 60_000);

  test('with --score keeps only the revisions that score better', () => {
    const user = newUser();
    user.skill('tides', 'Reads tide tables for a harbour.');
    const steps =
      '## Steps\n\n1. Open `tides.csv` for the harbour.\n2. Find the row of the day.\n3. Report the result.';
    const model = scriptedModel(
      user,
      { hypothesis: 'Vaguer.', description: 'Stuff.' },
      { hypothesis: 'Steps.', edits: [{ text: steps }] },
    );
    expect(user.json('improve', './tides', '--score').exit).toBe(3);
    const result = user.json('improve', './tides', '--score', '--rounds', '2', ...model.args);
    expect([result.hypothesis, result.after > result.before]).toEqual(['Steps.', true]);
    expect(user.read(`${result.candidate}/SKILL.md`)).toMatch(/Reads tide tables[\s\S]*## Steps/);
  });

  test('a revision keeps line ends and the other keys', () => {
    const text =
      '---\r\nname: a\r\ndescription: >\r\n  Old\r\n  words.\r\nlicense: MIT # kept\r\n---\r\nOne\r\ntwo\r\n';
    expect(applyRevision(text, { description: 'New: $1', edits: [{ find: 'One\ntwo', text: 'Three\n$&' }] }).text).toBe(
      '---\r\nname: a\r\ndescription: "New: $1"\r\nlicense: MIT # kept\r\n---\r\nThree\r\n$&\r\n',
    );
  });
});

test('a lesson is verified only by a passing receipt, proposes for one digest, and promotes nothing', () => {
  const user = author({ cases: wordCases(4) });
  const lesson = (...args) => user.json('lesson', ...args);
  const { id } = lesson(
    'record',
    'Tags must be fetched first',
    '--skill',
    'notes',
    '--error',
    `no tags, ${SECRET}, ann@corp.example`,
    '--fix',
    'git fetch --tags',
    '--tag',
    'git',
  );
  const other = lesson('record', '先合并再发布', '--step', 'merge', '--tag', 'Git');
  expect(allText(user.path('~/.skillwright'))).not.toMatch(new RegExp(`${SECRET}|ann@corp`));
  expect(lesson('propose', id).error.code).toBe('lesson_unverified');
  expect(lesson('verify', id).error.code).toBe('receipt_needed');
  user.evaluate(RECITE);
  expect(lesson('verify', id, '--receipt', '4').error.message).toContain('did not pass');
  expect(lesson('verify', id, '--receipt', '1').lesson.state).toBe('verified');
  expect(lesson('query', 'fetching tags', '--state', 'verified').lessons).toMatchObject([{ id }]);
  expect(lesson('query', '--near', id).lessons).toMatchObject([{ id: other.id }]);
  expect(lesson('graph').edges.map(({ kind }) => kind)).toEqual(['about', 'tagged', 'met', 'verified_by', 'tagged']);

  const { proposal } = lesson('propose', id);
  const text = user.read('notes/SKILL.md');
  user.write('notes/SKILL.md', `${text}Edited.`);
  expect(user.json('proposal', 'approve', proposal.id, '--yes').error.code).toBe('proposal_stale');
  expect(lesson('query', '--state', 'stale').lessons).toMatchObject([{ id }]);
  user.write('notes/SKILL.md', text);
  expect(user.run('proposal', 'approve', proposal.id, '--yes').stdout).toMatch(
    /skillwright eval .+ --candidate .+lesson-.+ --allow model/,
  );
  expect(user.read(`${proposal.details.candidate}/SKILL.md`)).toContain('Fix: git fetch --tags.');
  expect(user.read('notes/SKILL.md')).toBe(text);
  expect(lesson('propose', './notes')).toMatchObject({ exit: 1, error: { code: 'already_decided' } });
  user.run('undo', '--yes');
  expect(user.json('proposal', 'show', proposal.id).proposal.state).toBe('undone');
  expect(lesson('propose', 'notes').exit).toBe(0);
  expect(user.json('proposal', 'approve', proposal.id, '--yes').change.status).toBe('applied');

  expect(lesson('verify').ok).toBe(true);
  user.write('~/.skillwright/ledger.jsonl', user.read('~/.skillwright/ledger.jsonl').replace('fetched', 'pushed'));
  expect(lesson('verify')).toMatchObject({ exit: 1, problem: { kind: 'altered', sequence: 1 } });
}, 60_000);
