import { expect, test } from 'vitest';
import { snapshot } from '../support/snapshot.js';
import { newUser } from '../support/user.js';

const statesIn = (user, host) =>
  Object.fromEntries(
    user.json('list').skills.map(({ name, hosts }) => [name, hosts.find((seen) => seen.host === host)?.state]),
  );

function userWith(folder) {
  const user = newUser();
  user.skill(`${folder}/tides`, 'Reads tide tables for a harbour. Use when asked about tides.', {
    extra: 'tags: [sea]\n',
  });
  user.skill(`${folder}/knots`);
  user.skill(`${folder}/tooled`, undefined, { extra: 'allowed-tools: Read\n' });
  user.skill(`${folder}/argued`, undefined, { body: 'Do $ARGUMENTS.' });
  user.skill(`${folder}/unwanted`);
  return user;
}

test.each([
  ['claude', '~/.claude/skills', '~/.claude/settings.json', { skillOverrides: { unwanted: 'off' } }],
  ['gemini', '~/.gemini/skills', '~/.gemini/settings.json', { skills: { disabled: ['unwanted'] } }],
  ['opencode', '~/.agents/skills', '~/.config/opencode/opencode.json', { permission: { skill: { unwanted: 'deny' } } }],
])('%s: what we hide is served, and what the user switched off stays theirs', (host, folder, file, settings) => {
  const user = userWith(folder);
  user.write(file, settings);
  const before = snapshot(user.home);
  const { slim } = user.json('connect', host, '--slim', '--yes').connections[0];
  expect(slim.hidden).toBe(2);
  expect(slim.charactersSaved).toBeGreaterThan(100);
  expect(statesIn(user, host)).toEqual({
    skillwright: 'listed',
    tides: 'hidden',
    knots: 'hidden',
    tooled: 'listed',
    argued: 'listed',
    unwanted: 'off',
  });
  const { stdout } = user.hook(host, {
    hook_event_name: host === 'gemini' ? 'BeforeAgent' : 'UserPromptSubmit',
    prompt: 'Read the tide tables for the harbour',
  });
  expect(stdout).toMatch(/tides.*load_skill/);
  expect(user.json('connect', host).change.status).toBe('unchanged');
  user.run('disconnect', '--yes');
  expect(snapshot(user.home)).toEqual(before);
  expect(statesIn(user, host)).toMatchObject({ tides: 'listed', unwanted: 'off' });
});

test('slimming can start with a tag, grow, and be taken back', () => {
  const user = userWith('~/.gemini/skills');
  user.run('connect', 'gemini', '--yes');
  const wired = user.read('~/.gemini/settings.json');
  const hiddenAfter = (...flags) => {
    user.run('connect', 'gemini', ...flags, '--yes');
    return JSON.parse(user.read('~/.gemini/settings.json')).skills?.disabled;
  };
  expect(hiddenAfter('--slim', '--tag', 'sea')).toEqual(['tides']);
  expect(hiddenAfter('--skill', 'knots')).toEqual(['tides', 'knots']);
  user.write('~/.skillwright/registry.json', {
    version: 1,
    skills: { [user.json('list').skills.find(({ name }) => name === 'tides').id]: { placement: 'host' } },
  });
  expect(hiddenAfter('--slim')).toEqual(['knots', 'unwanted']);
  hiddenAfter('--no-slim');
  expect(user.read('~/.gemini/settings.json')).toBe(wired);
  expect(user.json('connect', 'gemini', '--tag', 'typo').error.code).toBe('tag_not_found');
});

test('many skills with allowed-tools stay in Claude Code, and leave a host that ignores the key', () => {
  const user = newUser();
  for (let number = 0; number < 30; number++)
    user.skill(`~/.claude/skills/s${number}`, undefined, { extra: 'allowed-tools: Read\n' });
  const { connections } = user.json('connect', 'claude', 'opencode', '--slim', '--dry-run');
  expect(connections.map(({ slim }) => slim.hidden)).toEqual([0, 30]);
});

test('in Codex nothing is hidden before the hook is approved', () => {
  const user = userWith('~/.agents/skills');
  expect(user.run('connect', 'codex', '--slim', '--yes').stdout).toContain('No skill is hidden until then');
  expect(statesIn(user, 'codex').tides).toBe('listed');
});

test("OpenCode's lone verdict keeps its meaning beside our entries", () => {
  const user = userWith('~/.agents/skills');
  const file = user.write('~/.config/opencode/opencode.json', { permission: 'ask' });
  user.run('connect', 'opencode', '--skill', 'tides', '--yes');
  expect(JSON.parse(user.read(file)).permission).toMatchObject({ '*': 'ask', skill: { tides: 'deny' } });
  user.run('undo', '--yes');
  expect(JSON.parse(user.read(file))).toEqual({ permission: 'ask' });
});

test('a skill that the user types reaches the agent even if its host would not load it', () => {
  const user = userWith('~/.agents/skills');
  user.skill('~/.claude/skills/capo');
  user.skill('~/.claude/skills/launch', undefined, { extra: 'disable-model-invocation: true\n' });
  const off = (name) => `[[skills.config]]\nname = "${name}"\nenabled = false\n`;
  user.write('~/.codex/config.toml', off('tides') + off('unwanted'));
  user.write('~/.skillwright/hidden.json', { version: 1, hosts: { codex: ['tides'] } });
  user.run('connect', 'codex', '--yes');
  user.run('connect', 'claude', 'gemini', '--slim', '--yes');
  const ordered = (host, prompt) => {
    const { stdout } = user.hook(host, {
      hook_event_name: host === 'gemini' ? 'BeforeAgent' : 'UserPromptSubmit',
      prompt,
    });
    return Array.from(stdout.matchAll(/asked for the skill (\w+).*?Load: (\w+)/g), ([, name, how]) => `${name} ${how}`);
  };
  expect(ordered('codex', '$tides for Monday, then $knots, $unwanted and $launch')).toEqual([
    'tides skillwright',
    'launch read',
  ]);
  expect(ordered('codex', 'Plan the trip with $tides: leave early')).toEqual(['tides skillwright']);
  expect(ordered('gemini', '/tides Monday')).toEqual(['tides skillwright']);
  expect(ordered('claude', '/capo')).toEqual([]);
  expect(ordered('claude', '$capo')).toEqual(['capo skillwright']);
});

test.each([
  ['claude', { skillOverrides: { tides: 'user-invocable-only' } }, 'manual'],
  ['gemini', { skills: { disabled: ['tides'] } }, 'off'],
])(
  "%s: a project's own switch holds for a skill that we hid, and ours in a project does not",
  (host, settings, state) => {
    const user = userWith(`~/.${host}/skills`);
    user.json('connect', host, '--slim', '--yes');
    user.write(`.${host}/settings.json`, { ...settings, env: { NOTES: '/work/skillwright/notes' } });
    expect(statesIn(user, host)).toMatchObject({ tides: state, knots: 'hidden' });
    user.remove(`.${host}/settings.json`);
    user.json('connect', host, '--project', '--slim', '--yes');
    expect(statesIn(user, host)).toMatchObject({ tides: 'hidden', knots: 'hidden' });
  },
);
