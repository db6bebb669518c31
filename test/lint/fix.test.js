import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser, skillText } from '../support/user.js';

const SAID = 'Fires pots. Use when clay is dry.';
const onUnix = test.skipIf(process.platform === 'win32');

test('only the faulty bytes change, once, and undo brings every one back', () => {
  const user = newUser();
  const tail = '# kept\r\nlicense:   MIT\r\n---\r\n\r\nBody  \r\n$1 $&';
  const before = Buffer.from(
    `\ufeff\r\n---\r\nname: Old Kiln # mine\r\ndescription: Use when: "dry"\r\n${tail}`,
    'utf16le',
  );
  user.write('kiln/skill.md', before);
  expect(user.json('lint', '--fix', '--dry-run')).toMatchObject({ change: { status: 'planned' }, exit: 1 });

  const { fixed, exit } = user.json('lint', '--fix');
  expect(exit).toBe(0);
  expect(fixed[0].notes).toEqual([expect.stringContaining('changes from "Old Kiln" to "kiln"')]);
  expect(user.read('kiln/SKILL.md')).toBe(`---\r\nname: kiln # mine\r\ndescription: "Use when: \\"dry\\""\r\n${tail}`);
  expect(user.json('lint', '--fix').change.status).toBe('unchanged');

  user.run('undo', '--yes');
  expect(fs.readdirSync(user.path('kiln'))).toEqual(['skill.md']);
  expect(fs.readFileSync(user.path('kiln/skill.md'))).toEqual(before);
});

test('a missing name and description come from the folder and the first paragraph', () => {
  const user = newUser();
  user.write('1.10/SKILL.md', '# Kiln\n\nFires pots.\n');
  user.write('404/SKILL.md', '---\nname:\ndescripton: Finds pots.\n---\nLook.\n');
  user.run('lint', '--fix');
  expect(user.read('1-10/SKILL.md')).toBe('---\nname: 1-10\ndescription: "Fires pots."\n---\n# Kiln\n\nFires pots.\n');
  expect(user.read('404/SKILL.md')).toBe('---\nname: "404"\ndescripton: Finds pots.\n---\nLook.\n');
});

test.each([
  ['kiln', 'signed', { 'skill.oms.sig': '{}' }],
  ['~/.claude/plugins/cache/shop/kit/1.0.0/skills/kiln', 'plugin cache', {}],
  ['kiln', 'encoding is unknown', { 'SKILL.md': Buffer.from(skillText('Kiln', SAID, { body: 'Café' }), 'latin1') }],
])('%s is left alone: %s', (folder, reason, files) => {
  const user = newUser();
  const file = user.skill(folder, SAID, { name: 'Kiln' });
  for (const [name, content] of Object.entries(files)) user.write(`${folder}/${name}`, content);
  const before = fs.readFileSync(file);
  const { leftAlone, counts } = user.json('lint', file, '--fix');
  expect(leftAlone).toEqual([{ file, reason: expect.stringContaining(reason) }]);
  expect(counts.fixable).toBe(0);
  expect(fs.readFileSync(file)).toEqual(before);
});

onUnix('an illegal folder is renamed, unless a link leads to it or the name is taken', () => {
  const user = newUser();
  for (const name of ['pot_a', 'pot_b', 'pot_c']) user.skill(`skills/${name}`, SAID, { name: name.replace('_', '-') });
  user.link('~/.claude/skills/pot_b', 'skills/pot_b');
  user.skill('skills/pot-c');
  expect(user.json('lint', 'skills/pot_a', 'skills', '--fix').leftAlone).toHaveLength(2);
  expect(fs.readdirSync(user.path('skills')).sort()).toEqual(['pot-a', 'pot-c', 'pot_b', 'pot_c']);
});

onUnix('a script with a shebang gets its run bit', () => {
  const user = newUser();
  user.skill('kiln');
  const script = user.write('kiln/scripts/fire.js', '#!/usr/bin/env node\n');
  fs.chmodSync(script, 0o640);
  expect(user.json('lint', '--fix').findings).toEqual([]);
  expect(fs.statSync(script).mode & 0o777).toBe(0o750);
});

test('no rename brings back a skill that was switched off, or cuts one off from its registration', () => {
  const user = newUser();
  user.skill('~/.gemini/skills/kiln', SAID, { name: 'Old Kiln' });
  user.write('~/.gemini/settings.json', { skills: { disabled: ['Old Kiln'] } });
  user.skill('~/.claude/skills/Glaze_Mix', SAID);
  user.write('~/.claude/settings.json', { skillOverrides: { Glaze_Mix: 'off' } });
  user.skill('~/.agents/skills/Wheel_Work', SAID, { name: 'wheel-work' });
  user.run('edit', 'wheel-work', '--disable');
  user.skill('shelf/Slip_Cast', SAID, { name: 'slip-cast' });
  user.run('add', 'shelf/Slip_Cast');
  user.skill('~/.agents/skills/Raku_Fire', SAID, { name: 'raku-fire' });
  user.run('requirement', 'add', 'Fires.', '--accept', 'It is fired.', { cwd: '~/.agents/skills/Raku_Fire' });
  const before = user.json('list');
  expect(user.json('doctor', '--fix', '--yes').leftAlone).toHaveLength(4);
  const { skills } = user.json('list');
  expect(skills.slice(0, -1)).toEqual(before.skills.slice(0, -1));
  expect(skills.at(-1)).toMatchObject({ path: user.path('~/.agents/skills/wheel-work/SKILL.md'), enabled: false });
});

test("no skill gets another's name, and no folder moves from under a path that names it", () => {
  const user = newUser();
  const own = { pdf_forms: '', Own_Path: 'cd ~/.claude/skills/Own_Path && python run.py', Linked_To: '' };
  for (const [name, body] of Object.entries(own)) user.skill(`skills/${name}`, SAID, { body: body || 'Fire it.' });
  user.skill('skills/pdf-forms', SAID, { body: 'See ../Linked_To/SKILL.md' });
  const before = user.read('skills/pdf_forms/SKILL.md');
  const { leftAlone } = user.json('lint', 'skills', '--fix');
  expect(leftAlone.map(({ reason }) => reason.replace(/.* but /, '')).sort()).toEqual([
    'Own_Path/SKILL.md has a path through its present name',
    'pdf-forms is taken',
    'pdf-forms/SKILL.md has a path through its present name',
  ]);
  expect(user.read('skills/pdf_forms/SKILL.md')).toBe(before);
});

test("an undo's conflict names the file where it lies now", () => {
  const user = newUser();
  user.skill('My Kiln', SAID);
  user.json('lint', '--fix');
  user.write('my-kiln/SKILL.md', user.read('my-kiln/SKILL.md').replace('name: my-kiln', 'name: oven'));
  expect(user.json('undo', '--yes').error.message).toContain(user.path('my-kiln/SKILL.md'));
});

test('--fix is offered for just the findings that it then mends', () => {
  const user = newUser();
  user.skill('skills/pdf-forms', SAID);
  user.skill('skills/pdf_forms', SAID);
  user.skill('skills/guarded', SAID, { name: 'Guarded' });
  user.write('~/.skillwright/config.yaml', 'protected: {skills: [guarded]}');
  user.write('skills/Own_Path/SKILL.md', `\ufeff${skillText('own-path', SAID, { body: 'cd ../Own_Path' })}`);
  const { findings, counts } = user.json('lint', 'skills');
  expect(counts.fixable).toBe(1);
  expect(findings.find(({ file }) => file.includes('pdf_forms')).remedy).toContain('pdf-forms is taken');
  expect(user.json('lint', 'skills', '--fix').findings.map(({ rule, fixable }) => [rule, fixable])).toEqual(
    findings.filter(({ fixable }) => !fixable).map(({ rule }) => [rule, false]),
  );
  expect(user.run('lint', 'skills').stdout).not.toContain('Add --fix');

  user.remove('skills/pdf-forms');
  expect(user.json('lint', 'skills').counts.fixable).toBe(1);
  user.run('config', 'unset', 'protected.skills');
  expect(user.json('lint', 'skills').counts.fixable).toBe(2);
});

test('a link keeps a rename from being offered, and among many skills a name that is taken does', () => {
  const user = newUser();
  user.skill('dot/Bad_Name', SAID, { name: 'bad-name' });
  user.link('~/.claude/skills/bad-name', 'dot/Bad_Name');
  const offered = () => user.json('lint', 'dot').counts.fixable;
  expect(offered()).toBe(0);
  user.remove('~/.claude/skills/bad-name');
  for (let number = 0; number < 50; number++) user.skill(`dot/kiln${number}`, SAID);
  expect([offered(), offered()]).toEqual([1, 1]);
  user.skill('dot/bad-name', SAID);
  expect(offered()).toBe(0);
});

test('among many skills too, links and paths that come and go decide whether a rename is offered', () => {
  const user = newUser();
  user.skill('dot/Bad_Name', SAID, { name: 'bad-name' });
  for (let number = 0; number < 51; number++) user.skill(`dot/kiln${number}`, SAID);
  user.skill('dot/ignored', SAID);
  user.write('dot/.skillwright-lint.yaml', 'ignore: [ignored]');
  const offered = () => user.json('lint', 'dot').counts.fixable;
  expect(offered()).toBe(1);
  for (const link of ['~/.claude/skills/bad-name', '~/.claude/skills/again', 'dot/kiln1/inner']) {
    user.link(link, 'dot/Bad_Name');
    expect(offered(), link).toBe(0);
    fs.unlinkSync(user.path(link));
    expect(offered(), link).toBe(1);
  }
  for (const neighbour of ['dot/kiln7', 'dot/ignored']) {
    user.skill(neighbour, SAID, { body: 'Run ..\\Bad_Name\\go.' });
    expect(offered(), neighbour).toBe(0);
    user.skill(neighbour, SAID);
    expect(offered(), neighbour).toBe(1);
  }
});

test("doctor's offer of a rename follows a neighbour's path to the folder", () => {
  const user = newUser();
  user.skill('dot/Bad_Name', SAID, { name: 'bad-name' });
  for (let number = 0; number < 51; number++) user.skill(`dot/kiln${number}`, SAID);
  const offered = () => user.json('doctor', '--root', 'dot').fixable.length;
  expect([offered(), offered()]).toEqual([1, 1]);
  user.skill('dot/kiln7', SAID, { body: 'Run ../Bad_Name/go.' });
  expect(offered()).toBe(0);
  user.skill('dot/kiln7', SAID);
  expect(offered()).toBe(1);
});

const TIED = 'skills/My_Skill';
const TIES = {
  workspace: (user) => user.run('requirement', 'add', 'Fires.', '--accept', 'It is fired.', { cwd: TIED }),
  repository: (user) => user.write(`${TIED}/.git/HEAD`, ''),
  'working folder': () => ({ cwd: TIED }),
  link: (user) => user.link('~/.claude/skills/My_Skill', TIED),
  registry: (user) => user.run('add', TIED),
  path: (user) => user.skill('skills/glaze', SAID, { body: 'See ../My_Skill/SKILL.md' }),
  taken: (user) => user.skill('skills/my-skill', SAID),
};

test.each(Object.keys(TIES))('a name stays with a folder that must: %s', (tie) => {
  const user = newUser();
  const file = user.skill(TIED, SAID);
  const { cwd } = TIES[tie](user) ?? {};
  const before = user.json('lint', file, { cwd });
  expect.soft(before.findings).toMatchObject([{ rule: 'name-invalid', fixable: false }]);
  expect(user.json('lint', file, '--fix', { cwd })).toMatchObject({
    change: { status: 'unchanged' },
    fixed: [],
    leftAlone: [{ reason: expect.stringContaining(tie) }],
    findings: before.findings,
  });
});

test.each([
  ['name-invalid', skillText('My_Skill', SAID)],
  ['name-missing', `---\ndescription: ${SAID}\n---\nFire it.\n`],
])('where %s must stay with the folder, the other faults are mended, and it says so', (rule, text) => {
  const user = newUser();
  user.write(`${TIED}/SKILL.md`, `\ufeff${text}`);
  TIES.repository(user);
  expect(user.json('lint', TIED, '--fix')).toMatchObject({
    fixed: [{ rules: ['file-encoding'], notes: [] }],
    leftAlone: [{ reason: expect.stringContaining('only its other faults are mended') }],
    findings: [{ rule, fixable: false }],
  });
  expect(user.read(`${TIED}/SKILL.md`)).toBe(text);
  user.run('undo', '--yes');
  expect(user.read(`${TIED}/SKILL.md`)).toBe(`\ufeff${text}`);
});
