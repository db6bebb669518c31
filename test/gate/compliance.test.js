import { expect, test } from 'vitest';
import { recommendationsIn } from '../../src/upkeep/compliance/recommendations.ts';
import { claudeRecords, conversation, converse, daysAgo, jsonLines } from '../support/transcripts.js';
import { CHORDS, TIDES, userWithSkills } from './kit.js';

const statuses = ({ steps }) =>
  Object.entries(steps)
    .flatMap(([step, { status }]) => (status === 'skip' ? [] : `${step} ${status}`))
    .join(', ');

test('audits each task by what was done, and gives the rates by week', () => {
  const user = userWithSkills();
  user.skill('~/.claude/skills/moon-phases', 'Lists lunar dates.', { extra: 'metadata:\n  enhances: tide-tables\n' });
  user.skill('~/.claude/skills/capo', 'Picks a clamp.', { extra: 'metadata:\n  conflicts: chord-transposer\n' });
  user.write('RULES.md', 'Use metres.');
  const read = { shell: 'cat RULES.md' };
  const past = [
    [{ prompt: 'Hello!' }, { prompt: TIDES, steps: [{ shell: 'touch a' }] }],
    [
      { prompt: TIDES, offer: ['tide-tables'], steps: [read] },
      { prompt: 'go ahead', steps: [{ skill: 'tide-tables' }, { skill: 'moon-phases' }] },
    ],
    [{ prompt: CHORDS, steps: [read, { shell: 'touch a' }, { skill: 'chord-transposer' }, { skill: 'capo' }] }],
    [{ prompt: 'Fax the notary', steps: [read, { skill: 'made-up', failed: true }] }],
  ];
  const files = past.map((turns, place) =>
    converse(user, 'claude', turns, { project: user.project, at: daysAgo(place === 0 ? 30 : 1) + place * 1000 }),
  );
  // The router learns from these transcripts now, which must not sway their audit.
  expect(user.json('route', CHORDS).matches.map(({ name }) => name)).toContain('capo');
  const { tasks, weeks, rates, exit } = user.json('compliance');
  expect(tasks.map(statuses)).toEqual([
    'memory fail, lookup fail, match fail',
    'memory pass, lookup pass, match pass, skill pass, chain pass',
    'memory pass, lookup pass, match warn, skill fail, chain fail',
    'memory pass, lookup warn, skill fail',
  ]);
  expect([exit, rates.compliant, weeks.map(({ steps }) => steps.match.rate)]).toEqual([1, 1, [0, 1]]);
  expect(user.run('compliance', files[2], '--step', 'match')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('only after making changes'),
  });
  expect(user.json('compliance', files[2], '--step', 'match', '--strict').exit).toBe(1);
});

test('what an agent says it did is no evidence, and it must not recommend what is installed', () => {
  const user = userWithSkills();
  const reply = 'I used the tide-tables skill. I also recommend installing the `chord-transposer` skill.';
  const text = jsonLines(claudeRecords(conversation([{ prompt: TIDES }]))).replace('Done.', reply);
  const { steps } = user.json('compliance', user.write('one.jsonl', text)).tasks[0];
  expect([steps.match.status, steps.recommendation.detail]).toEqual([
    'fail',
    'chord-transposer was recommended, and is installed already.',
  ]);
});

test('finds what each recommendation lacks', () => {
  const whole = 'https://example.com/a/faxer (1,200 stars). Install: `npx skills add a/b --skill faxer`.';
  const cases = [
    [`I recommend a skill: ${whole} Source: the ranking.`, [{ name: 'faxer', lacks: [] }]],
    ['推荐安装 faxer 技能：https://example.com/a', [{ name: 'faxer', lacks: ['stars', 'install step', 'source'] }]],
    [
      `I recommend these skills, from the catalogue:\n1. **faxer** ${whole}\n2. **mailer** ⭐ 30`,
      [
        { name: 'faxer', lacks: [] },
        { name: 'mailer', lacks: ['link', 'install step'] },
      ],
    ],
    ['I followed the skill. I recommend a rebase.', []],
    ['As the skill recommends, I used metres.', []],
    ['I recommend using the tide-tables skill next time.', []],
  ];
  for (const [reply, found] of cases) expect(recommendationsIn(reply)).toEqual(found);
});

test('a skill inside the host is real, unless the host could not load it', () => {
  const user = userWithSkills();
  const steps = [{ skill: 'simplify' }, { skill: 'loop', failed: true }];
  converse(
    user,
    'claude',
    steps.map((step) => ({ prompt: 'Tidy the parser module', steps: [step] })),
    { project: user.project },
  );
  expect(user.json('compliance').tasks.map(({ steps }) => steps.skill.status)).toEqual(['pass', 'fail']);
});
