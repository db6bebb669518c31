import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

test('each shape lacks only its own text, has cases, and gets a workspace that git ignores', () => {
  const user = newUser();
  expect(user.json('new', 'one', '--dry-run').change.status).toBe('planned');
  expect(fs.readdirSync(user.project)).toEqual([]);
  user.json('new', 'one');
  user.json('new', 'two', '--shape', 'orchestrator');
  user.json(
    'new',
    'three',
    '--shape',
    'family',
    '--part',
    'aws,../Azure',
    '--description',
    'Deploys: to a cloud. Use when releasing a service.',
  );
  expect(user.json('lint', '.')).toMatchObject({ findings: Array(3).fill({ rule: 'body-unwritten' }), exit: 0 });
  expect(fs.readdirSync(user.path('three/references'))).toEqual(['aws.md', 'azure.md']);
  expect([user.exists('one/agents/openai.yaml'), user.read('one-workspace/.gitignore')]).toEqual([true, '*\n']);
  expect(user.json('eval', 'one', '--triggers').triggers.all.current.trueNegatives).toBe(2);
  expect(user.json('progress', 'resume', { cwd: 'two' }).next.command).toBe('skillwright lint .');
  expect([user.json('new', 'one').error.code, user.json('new', 'My Skill').error.code]).toEqual([
    'already_exists',
    'invalid_name',
  ]);
});

test('a skill made where a host looks keeps its workspace out of sight', () => {
  const user = newUser();
  const { workspace } = user.json('new', '.claude/skills/notes');
  expect(workspace).toContain(user.path('~/.skillwright/workspaces'));
  expect(user.json('requirement', 'add', 'Take notes', { cwd: '.claude/skills/notes' }).id).toBe('R1');
  expect(fs.readdirSync(user.path('.claude/skills'))).toEqual(['notes']);
});

test('a skill starts from a contract', () => {
  const user = newUser();
  const run = (...words) => user.json(...words, '--workspace', 'calls-workspace');
  run(
    'evidence',
    'add',
    '--source',
    user.write('api.md', 'Never retry a 409.'),
    '--line',
    '1',
    '--changes',
    'retries',
    '--novel',
    'most allow it',
  );
  const parts = {
    card: 'E1',
    trigger: 'a call fails',
    action: 'Read the state again',
    output: 'a reply',
    validation: 'status 200',
    failure: 'a 409',
    recovery: 'ask',
  };
  run('evidence', 'contract', 'retry', ...Object.entries(parts).flatMap(([name, value]) => [`--${name}`, value]));
  user.json('new', 'calls', '--contract', 'retry');
  expect(user.read('calls/SKILL.md')).toMatch(/Use when a call fails[\s\S]*1\. Read the state again/);
  expect(user.json('progress', 'resume').capabilities).toEqual(['retry']);
});

test("a skill's installed copies are no rivals of its trigger cases", () => {
  const user = newUser();
  user.run('new', 'tides', '--description', 'Reads tide tables. Use when asked for high water.');
  const results = () => user.json('eval', './tides', '--triggers').triggers.all.current;
  const alone = results();
  expect(alone.truePositives).toBeGreaterThan(0);
  for (const root of ['~/.claude/skills', '~/.agents/skills', '.claude/skills'])
    fs.cpSync(user.path('tides'), user.path(`${root}/tides`), { recursive: true });
  expect(results()).toEqual(alone);
});
