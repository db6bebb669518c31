// The ecosystem's own tools judge what `pack` writes.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { canRun, edit, tideSkill } from '../../release/kit.js';
import { newRig } from '../../support/hosts/rig.js';
import { newUser } from '../../support/user.js';
import { LOOPBACK, serveAlone, TOOLS } from './servers.js';

function packed() {
  const user = newUser();
  tideSkill(user, 'kit/tides');
  user.skill('kit/winds');
  const result = user.json('pack', 'kit', '--out', 'site', '--plugin', '--well-known', '--version', '1.0.0');
  return { user, ...result, tides: result.packages[0] };
}

test('unzip gives back the files with their run bits, and skills-ref takes them for a skill', () => {
  const { user, tides } = packed();
  const run = (program, ...args) => execFileSync(program, args, { cwd: user.project, env: user.env, encoding: 'utf8' });
  run('unzip', tides.archive, '-d', 'unzipped');
  expect(canRun(user, 'unzipped/tides/scripts/read.sh')).toBe(true);
  expect(user.json('verify', 'unzipped/tides', '--manifest', tides.manifest, '--strict').ok).toBe(true);
  // The package skills-ref calls its command agentskills.
  expect(run(`${TOOLS}/python/bin/agentskills`, 'validate', 'unzipped/tides')).toContain('Valid skill');
});

test('Claude Code validates the plugin and the marketplace, and installs from them', async () => {
  const { user, plugin } = packed();
  const rig = await newRig(user, ['claude']);
  const claude = (...args) => rig.exec(['claude', 'plugin', ...args]);
  for (const folder of [plugin, user.path('site')]) {
    const { status, stdout } = await claude('validate', folder);
    expect(status, stdout).toBe(0);
    expect(stdout).toMatch(/Validation passed$/m);
  }
  await claude('marketplace', 'add', user.path('site'));
  expect((await claude('install', 'kit@kit')).status).toBe(0);
  expect(user.json('list').skills.map(({ name }) => name)).toEqual(['kit:tides', 'kit:winds']);
});

test('the skills CLI installs from the index, and its lock file then verifies the skill', async () => {
  const { user } = packed();
  const run = await serveAlone(user, ({ url }, response) => {
    const file = user.path(`site${url}`);
    if (fs.statSync(file, { throwIfNoEntry: false })?.isFile()) response.end(fs.readFileSync(file));
    else response.writeHead(404).end();
  });
  const { status, stdout, stderr } = await run('skills', 'add', LOOPBACK, '--skill', '*', '--agent', 'codex', '--yes');
  expect(status, stdout + stderr).toBe(0);
  for (const file of ['tides/SKILL.md', 'tides/references/潮汐.md', 'winds/SKILL.md'])
    expect(user.read(`.agents/skills/${file}`)).toBe(user.read(`kit/${file}`));
  expect(user.json('verify', '.agents/skills/tides')).toMatchObject({ ok: true, basis: { kind: 'skills-lock' } });
  edit(user, '.agents/skills/tides');
  expect(user.json('verify', '.agents/skills/tides').ok).toBe(false);
});
