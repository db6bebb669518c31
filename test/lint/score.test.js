import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const SAID =
  'Plans a kiln firing schedule for stoneware pottery. Use when the user asks how fast to heat or cool a kiln.';
const BODY = `# Kiln schedule

The inputs are the clay body and the cone.

## Steps

1. Read the cone from \`glaze.csv\`.
2. If the walls are thick, add a slow drying hold.
3. Write the ramps to \`schedule.csv\` and verify that they end at the cone.

## Trouble

- If the cone is missing, ask the user which one to use instead.
- When the controller is unavailable, fall back to a manual log.
- If the upload fails, retry once and then report the error.
- If a ramp is invalid, stop. Never exceed the rating of the kiln.

## Example

The user asks for a cone 6 firing, and the output is:

\`\`\`csv
rate,target,hold
\`\`\`
`;
const THIN = 'Look at the kiln and plan the firing.\n';
const scoresOf = ({ dimensions }) => Object.fromEntries(dimensions.map(({ id, score }) => [id, score]));

function potter() {
  const user = newUser();
  user.skill(
    '~/.agents/skills/glaze-mix',
    'Mixes a ceramic glaze recipe from oxides. Use when weighing glaze materials.',
  );
  user.skill('~/.agents/skills/tax-return', 'Fills in a tax return. Use when taxes are due.');
  const score = (yaml, body, ...args) => {
    user.write('kiln-schedule/SKILL.md', `---\nname: kiln-schedule\n${yaml}\n---\n${body}`);
    return user.json('score', './kiln-schedule', ...args);
  };
  return { user, score };
}

test('a worked-out skill is good, a thin one needs work, and --min gates', () => {
  const { user, score } = potter();
  const good = score(`description: ${SAID}`, BODY, '--min', '7');
  expect(good).toMatchObject({ verdict: 'good', exit: 0 });
  expect(good.dimensions).toHaveLength(9);
  expect(score('description: Helps with kilns.', THIN, '--min', '7')).toMatchObject({ verdict: 'needs work', exit: 1 });
  expect(user.run('score', 'kiln-schedule').stdout).toMatch(/Most useful edit: .*\n.*static estimate.*eval/);
});

test('trigger coverage is what the router does with the eval prompts', () => {
  const { user, score } = potter();
  const coverage = (...queries) => {
    user.write(
      'kiln-schedule/evals/triggers.json',
      queries.map((query) => ({ query, should_trigger: true })),
    );
    return score(`description: ${SAID}`, BODY).dimensions[0];
  };
  expect(coverage('plan a kiln firing schedule for my stoneware').score).toBe(10);
  expect(coverage('plan a kiln firing schedule for my stoneware', 'fill in my tax return')).toMatchObject({
    score: 5,
    next: expect.stringContaining('goes to tax-return'),
  });
});

test('it asks for nothing that the skill has', () => {
  const user = newUser();
  user.skill('bills', 'Creates invoices with VAT. Use when billing.', {
    body: '1. Read the order form.\n2. Check the result.',
  });
  const text = user.run('score', 'bills').stdout;
  expect(text).toContain('says when to use it');
  expect(text).not.toMatch(/Add "Use when"|no check of the work/);
});

test('padding raises no dimension', () => {
  const { user, score } = potter();
  user.write('kiln-schedule/evals/evals.json', { evals: [{ id: 1, prompt: 'bisque temperature for porcelain mugs' }] });
  const plain = 'description: Plans a kiln firing.';
  const words = 'bisque temperature porcelain mugs error fallback retry verify example output input';
  const before = scoresOf(score(plain, THIN));
  const paddings = [
    [`${plain} Keywords - ${words.replaceAll(' ', ', ')}. ${words}`, THIN],
    [`${plain}\ntriggers: [bisque temperature for porcelain mugs, kiln, firing]\ntags: [${words.split(' ')}]`, THIN],
    [plain, `${THIN}\n## Examples\n\n## Error handling\n\nTODO\n\n## Fallbacks\n\n## Step 1\n\n\`\`\`\n\`\`\`\n`],
    [plain, `${THIN}\n## Notes\n\n${words}\n\n${words.replace(/\w+ \w+ ?/g, '- $&\n')}\n\n${`${THIN}\n`.repeat(9)}`],
    [plain, `## if missing fallback error retry never verify ask user output input example limitations\n\n${THIN}`],
    [
      plain,
      `${THIN}\nAlso: the if, missing, fallback, error, retry, never, verify, ask user, output, input, example.\n`,
    ],
  ];
  for (const [yaml, body] of paddings) {
    const raised = Object.entries(scoresOf(score(yaml, body))).filter(([id, value]) => value > before[id]);
    expect(raised).toEqual([]);
  }
});

test('how the YAML is spelled changes nothing', () => {
  const { score } = potter();
  const said = `${SAID} Note: cones only.`;
  const spellings = [
    `"${said}"\ntriggers: [fire a kiln]`,
    `>-\n  ${said.replace('. ', '.\n  ')}\ntriggers:\n  - fire a kiln`,
    `|\n  ${said.replace(' a ', '\n  a ')}\ntriggers: fire a kiln`,
    `${said}\ntriggers: ['fire a kiln']`,
  ];
  const [first, ...rest] = spellings.map((value) => score(`description: ${value}`, BODY).dimensions);
  for (const dimensions of rest) expect(dimensions).toEqual(first);
});

test('a score that was kept gives way to new cases and to a new rival', () => {
  const user = newUser();
  user.skill('~/.claude/skills/kiln', SAID, { body: BODY });
  const cases = (prompt) => user.write('~/.claude/skills/kiln/evals/evals.json', { evals: [{ id: 1, prompt }] });
  const coverage = () => user.json('score', 'kiln').dimensions[0].score;
  cases('Fill in my tax return');
  expect([coverage(), coverage()]).toEqual([0, 0]);
  cases('Plan a raku firing schedule for my kiln');
  expect(coverage()).toBe(10);
  user.skill('~/.claude/skills/raku-firing', 'Plans a raku firing schedule for a kiln.');
  expect(coverage()).toBeLessThan(10);
});

test('cases that cannot be read are named, and not taken for none', () => {
  const user = newUser();
  user.skill('tides', 'Reads tide tables. Use when asked for high water.');
  user.write('tides/evals/evals.json', '{"evals": [{"id": 1, "prompt": "when is high water"},]}');
  expect(user.json('score', './tides').dimensions[0].next).toMatch(/evals\.json:1:\d+: this is not valid JSON/);
});
