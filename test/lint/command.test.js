import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

test('warnings fail only under --strict', () => {
  const user = newUser();
  user.skill('kiln', 'Fires pots.');
  expect(user.run('lint')).toMatchObject({ status: 0, stdout: expect.stringContaining('0 errors, 1 warning') });
  expect(user.run('lint', '--strict').status).toBe(1);
});

test('a path may be any file of a skill, and a wrong one is an error', () => {
  const user = newUser();
  user.skill('skills/kiln');
  user.skill('skills/wheel');
  expect(user.json('lint', user.write('skills/kiln/assets/a.txt', 'a'), 'skills/kiln/SKILL.md').skills).toBe(1);
  expect(user.json('lint', 'skills/none')).toMatchObject({ error: { code: 'skill_not_found' }, exit: 2 });
});

test('with no skill here, the installed ones are linted but never fixed', () => {
  const user = newUser();
  user.skill('~/.agents/skills/kiln', undefined, { name: 'Kiln' });
  expect(rulesOf(user.json('lint'))).toEqual(['name-invalid']);
  expect(user.json('lint', '--fix').exit).toBe(2);
});

test('a second run sees files come, change and go', () => {
  const user = newUser();
  user.skill('kiln', undefined, { body: 'See [heat](references/heat.md).' });
  expect(rulesOf(user.json('lint'))).toEqual(['link-missing']);
  user.write('kiln/references/heat.md', 'Hot.');
  expect(rulesOf(user.json('lint'))).toEqual([]);
  user.write('kiln/references/heat.md', '[More](more.md)');
  expect(rulesOf(user.json('lint'))).toEqual(['link-missing']);
  user.write('.skillwright-lint.yaml', 'rules: {link-missing: off}');
  expect(rulesOf(user.json('lint'))).toEqual([]);
});

test('SARIF and annotations carry the rule and the place, and odd names stay text', () => {
  const user = newUser();
  user.skill('a b,c/kiln', undefined, { body: '[x](a%0A::error::b.md)' });
  const [result] = JSON.parse(user.run('lint', '--format', 'sarif').stdout).runs[0].results;
  expect(result).toMatchObject({ ruleId: 'link-missing', level: 'warning' });
  expect(result.locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: 'a%20b%2Cc/kiln/SKILL.md' },
    region: { startLine: 6 },
  });
  expect(user.run('lint', '--format', 'github').stdout).toMatch(
    /^::warning file=a b%2Cc\/kiln\/SKILL.md,line=6,[^\n]*\n$/,
  );
});

test('a project file sets rules, budgets, sections and what to pass over', () => {
  const user = newUser();
  user.skill('skills/kiln', 'Fires pots.', { body: '## Steps\n\n```\n## Examples\n```' });
  user.skill('skills/vendor/old', undefined, { name: 'Old' });
  const settings =
    'Rules:\n  description-no-occasion: Error\nbudgets: {lines: 5, description: 5}\nsections: [steps, Examples]\nignore: skills/vendor';
  user.write('.skillwright-lint.yml', Buffer.from(`\ufeff${settings.replaceAll('\n', '\r\n')}`, 'utf16le'));
  const report = user.json('lint', 'skills');
  expect(rulesOf(report).sort()).toEqual([
    'budget-description',
    'budget-lines',
    'description-no-occasion',
    'section-missing',
  ]);
  expect(report.counts.error).toBe(1);
  expect(user.json('lint', 'skills', '--no-config').skills).toBe(2);
});

test.each([
  ['rules:\n  link-mising: off', /:2:\d+: .*did you mean "link-missing"/],
  ['budgets:\n  lines: many', /:2:\d+: .*whole number/],
  ['version: 2', /newer/],
])('a wrong project file is refused with its cause: %s', (text, message) => {
  const user = newUser();
  user.skill('kiln');
  user.write('.skillwright-lint.yaml', text);
  expect(user.json('lint')).toMatchObject({ error: { message: expect.stringMatching(message) }, exit: 2 });
});

test('the manifest is scaffolded, checked both ways, and extended without losing a word', () => {
  const user = newUser();
  user.skill('skills/kiln', undefined, { extra: 'user-invocable: false\n' });
  user.skill('skills/glaze');
  expect(user.run('lint', '--init-manifest').status).toBe(3);
  user.run('lint', '--init-manifest', '--yes');
  expect(user.read('skills.manifest.yaml')).toMatch(
    /skills\/kiln:\n {4}lifecycle: unclassified\n {4}invocation: model/,
  );
  expect(rulesOf(user.json('lint'))).toEqual(['manifest-unclassified', 'manifest-unclassified']);

  const edited = `${user.read('skills.manifest.yaml').replace('lifecycle: unclassified', 'lifecycle: ripe # really')}`;
  user.write('skills.manifest.yaml', edited);
  user.remove('skills/glaze');
  user.skill('skills/kiln');
  user.skill('skills/wheel');
  const warnings = user.json('lint').findings.filter(({ severity }) => severity === 'warning');
  expect(rulesOf({ findings: warnings }).sort()).toEqual([
    'manifest-invalid',
    'manifest-invocation',
    'manifest-stale',
    'manifest-unlisted',
  ]);
  user.run('lint', '--init-manifest', '--yes');
  expect(user.read('skills.manifest.yaml')).toContain(`${edited}  skills/wheel:`);
});
