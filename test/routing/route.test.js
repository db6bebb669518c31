import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const SKILLS = {
  'release-notes': 'Writes release notes from the git log. Use when asked for a changelog.',
  'chord-charts': 'Transposes guitar chords to another key.',
  'invoice-check': 'Checks a supplier invoice for missing VAT numbers.',
  'weekly-report': '根据本周的工作记录撰写周报。用户要写周报或工作总结时使用。',
};

function userWith(skills = SKILLS) {
  const user = newUser();
  for (const [name, description] of Object.entries(skills)) user.skill(`~/.agents/skills/${name}`, description);
  return user;
}

function offersFor(user, prompts) {
  const input = prompts.map((prompt) => JSON.stringify({ id: prompt, prompt })).join('\n');
  const { results } = user.json('route', '--batch', '-', { input });
  return Object.fromEntries(
    results.map(({ id, matches }) => [id, matches.flatMap(({ name, offered }) => (offered ? [name] : []))]),
  );
}

test('offers the skill that fits, in either language, and otherwise nothing', () => {
  const expected = {
    'write the changelog': ['release-notes'],
    'can you transpose this song to G for guitar?': ['chord-charts'],
    帮我写一下这周的周报: ['weekly-report'],
    检查一下这张供应商发票: ['invoice-check'],
    'thanks, that looks right': [],
    'no, try the other one': [],
    'what is the capital of Peru?': [],
    'write a Terraform module that sets up a private subnet': [],
  };
  expect(offersFor(userWith(), Object.keys(expected))).toEqual(expected);
});

test('says why, and ranks even when it offers nothing', () => {
  const user = userWith();
  expect(user.json('route', 'draft release notes for the changelog').matches[0]).toMatchObject({
    path: user.path('~/.agents/skills/release-notes/SKILL.md'),
    why: expect.stringMatching(/^name: (release, notes|notes, release).*description: changelog/),
  });
  expect(user.json('route', 'my cat has been missing since the thunderstorm')).toMatchObject({
    fire: false,
    matches: [{ name: 'invoice-check' }],
  });
});

test('the body, when_to_use, triggers and tags all count', () => {
  const user = newUser();
  user.skill('~/.agents/skills/a', 'Helps.', {
    body: `${'Some words of filler.\n'.repeat(2000)}Finally, the zeppelin.`,
  });
  user.skill('~/.agents/skills/b', 'Helps.', { extra: 'when_to_use: For marzipan.\n' });
  user.skill('~/.agents/skills/c', 'Helps.', { extra: 'triggers: [bassoon]\n' });
  user.skill('~/.agents/skills/d', 'Helps.', { extra: 'tags: origami, paper\n' });
  const firsts = ['zeppelin', 'marzipan', 'bassoon', 'origami'].map((word) => user.json('route', word).matches[0].name);
  expect(firsts).toEqual(['a', 'b', 'c', 'd']);
});

test('copies of one skill take one place', () => {
  const user = userWith();
  user.skill('~/.claude/skills/chord-charts', 'Transposes guitar chords.');
  user.skill('~/.gemini/skills/renamed', SKILLS['chord-charts'], { body: 'Instructions of chord-charts.\r\n' });
  expect(user.json('route', 'transpose guitar chords').matches).toHaveLength(1);
});

test('a task with several parts gets a skill for each', () => {
  const kinds = ['ingress', 'secrets', 'autoscaling', 'storage', 'probes', 'upgrades'];
  const variants = kinds.map((kind) => [
    `kubernetes-helm-${kind}`,
    `Deploys a Helm chart to a Kubernetes cluster, with ${kind}.`,
  ]);
  const user = userWith({ ...SKILLS, ...Object.fromEntries(variants) });
  const [offered] = Object.values(
    offersFor(user, ['Deploy the Helm chart to our Kubernetes cluster, then write the changelog']),
  );
  expect(offered[0]).toMatch(/^kubernetes/);
  expect(offered).toContain('release-notes');
});

test('an explicit-only skill, or a sample inside another, is never a match', () => {
  const user = newUser();
  user.skill('~/.agents/skills/a', SKILLS['chord-charts'], { extra: 'disable-model-invocation: "True"\n' });
  user.skill('~/.agents/skills/b', SKILLS['chord-charts']);
  user.write('~/.agents/skills/b/agents/openai.yaml', 'policy:\n  allow_implicit_invocation: false\n');
  user.skill('~/.agents/skills/b/evals/files/c', SKILLS['chord-charts']);
  expect(user.json('route', 'transpose guitar chords')).toMatchObject({ fire: false, matches: [], examples: false });
});

test('with no skills it routes over the examples, and says so', () => {
  const { stdout } = newUser().run('route', 'write the release notes');
  expect(stdout).toMatch(/no skills yet.*example[\s\S]*release-notes/);
});

test('a bad line of a batch is reported in its place and the rest are answered', () => {
  const user = userWith();
  user.write(
    'batch.jsonl',
    '\ufeff{"id":"a","prompt":"write the changelog"}\r\n\r\n{oops\r\n{"id":"c"}\r\n{"prompt":"guitar chords"}',
  );
  expect(user.json('route', '--batch', 'batch.jsonl')).toMatchObject({
    exit: 1,
    results: [
      { id: 'a', fire: true },
      { id: 3, error: { message: 'Line 3 is not JSON.' } },
      { id: 'c', error: { code: 'bad_batch_line' } },
      { id: 5, fire: true },
    ],
  });
});

test.each([
  [['route']],
  [['route', 'x', '--limit', '0']],
  [['route', 'x', '--root', 'absent']],
  [['route', 'x', '--host', 'nope']],
  [['rout']],
])('%j is wrong usage, with a hint', (args) => {
  expect(newUser().json(...args)).toEqual({
    exit: 2,
    error: { code: expect.any(String), message: expect.any(String), hint: expect.any(String) },
  });
});
