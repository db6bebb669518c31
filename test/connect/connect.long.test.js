import fs from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { HOST_IDS } from '../../src/hosts/host.ts';
import { snapshot } from '../support/snapshot.js';
import { newUser } from '../support/user.js';

const SETTINGS = '~/.claude/settings.json';
const dataIn = (user, file) => JSON.parse(user.read(file));

function settledUser(env) {
  const user = newUser(env);
  user.write(SETTINGS, { hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'theirs' }] }] } });
  user.write('~/.claude.json', '{"mcpServers":{"db":{"command":"db","env":{"DSN":"opensesame"}}}}');
  user.write('~/.codex/config.toml', '# mine\r\nmodel = "m"\r\n');
  user.write('~/.gemini/settings.json', '\ufeff{\n\t// mine\n\t"theme": "dark" // at night\n}\n');
  user.write('~/.config/opencode/opencode.jsonc', '{\n  "permission": { "bash": "ask" },\n}\n');
  return user;
}

test('connect finds the installed hosts, shows a plan without secrets, and waits for consent', () => {
  const user = settledUser();
  const before = snapshot(user.base);
  const { status, stdout } = user.run('connect');
  expect(status).toBe(3);
  expect(stdout).toContain('Connect Claude Code, Codex, Gemini CLI and OpenCode');
  expect(stdout).toContain('approve');
  expect(stdout + user.run('connect', '--json', '--save-plan', '~/.skillwright/plan').stdout).not.toContain(
    'opensesame',
  );
  expect(user.read('~/.skillwright/plan')).not.toContain('opensesame');
  expect(snapshot(user.base)).toEqual(before);
});

test.each([[[]], [['--rules']], [['--project', '--rules']]])(
  'for every host, connecting twice changes nothing and disconnect leaves no trace: %j',
  (flags) => {
    const user = settledUser();
    user.write('~/.hermes/config.yaml', '# mine\nmodel:\n    name: m\n');
    user.write('AGENTS.md', '# Ours\n');
    const before = snapshot(user.base);
    expect(user.json('connect', ...HOST_IDS, ...flags, '--yes')).toMatchObject({
      exit: 0,
      change: { status: 'applied' },
    });
    if (flags.includes('--project')) expect(snapshot(user.home)).toEqual(before.home);
    expect(user.json('connect', ...HOST_IDS, ...flags).change.status).toBe('unchanged');
    expect(user.json('status').hosts.find(({ host }) => host === 'gemini')).toMatchObject({
      wired: true,
      problems: [],
    });
    expect(user.json('disconnect', '--all', '--yes').exit).toBe(0);
    expect(snapshot(user.base)).toEqual(before);
    expect(user.exists('~/.skillwright/connected/claude')).toBe(false);
  },
);

test('our hook goes last, and only the read-only tools are allowed', () => {
  const user = settledUser();
  user.run('connect', '--yes');
  const { hooks, permissions } = dataIn(user, SETTINGS);
  expect(hooks.UserPromptSubmit.map((group) => group.hooks[0].command)).toEqual([
    'theirs',
    expect.stringContaining('skillwright-hook claude'),
  ]);
  expect(permissions.allow).toEqual(
    ['find_skills', 'load_skill', 'load_explicit_skill', 'read_skill_file', 'decline_skill'].map(
      (tool) => `mcp__skillwright__${tool}`,
    ),
  );
  expect(user.read('~/.codex/config.toml')).not.toContain('trusted_hash');
  expect(user.read('~/.gemini/settings.json')).not.toContain('trust');
  expect(user.exists('~/.claude/CLAUDE.md')).toBe(false);
});

test('relocated hosts are wired where they are, and the server is told', () => {
  const user = newUser({ CODEX_HOME: '~/codex', CLAUDE_CONFIG_DIR: '~/claude', SKILLWRIGHT_HOME: '~/ours' });
  user.run('connect', 'codex', 'Claude Code', '--yes');
  expect(parseToml(user.read('~/codex/config.toml')).mcp_servers.skillwright.env).toEqual({
    SKILLWRIGHT_HOME: user.path('~/ours'),
    CODEX_HOME: user.path('~/codex'),
    CLAUDE_CONFIG_DIR: user.path('~/claude'),
    SKILLWRIGHT_SYSTEM_ROOT: user.env.SKILLWRIGHT_SYSTEM_ROOT,
  });
  expect(dataIn(user, '~/claude/.claude.json').mcpServers.skillwright.args).toEqual(['serve', '--host', 'claude']);
  expect(fs.statSync(user.path('~/claude/.claude.json')).mode & 0o777).toBe(0o600);
  user.run('connect', 'codex', '--yes', { env: { CLAUDE_CONFIG_DIR: '' } });
  expect(user.read('~/codex/config.toml')).not.toContain('CLAUDE_CONFIG_DIR');
});

test('undoing one connection keeps a later one working', () => {
  const user = settledUser();
  const before = user.read(SETTINGS);
  user.run('connect', 'claude', '--yes');
  user.run('connect', 'gemini', '--yes');
  user.run('undo', '1', '--yes');
  expect([user.read(SETTINGS), user.exists('~/.skillwright/connected/claude')]).toEqual([before, false]);
  expect(user.json('status').hosts[0]).toMatchObject({ host: 'gemini', wired: true, problems: [] });
});

test('undo names the later change that stands in its way', () => {
  const user = settledUser();
  user.run('connect', 'claude', '--yes');
  user.run('connect', 'claude', '--rules', '--yes');
  expect(user.json('undo', '1', '--yes').error.hint).toContain('Undo change 2');
});

test("disconnect warns that Codex's later hooks will move", () => {
  const user = settledUser();
  user.run('connect', 'codex', '--yes');
  const file = dataIn(user, '~/.codex/hooks.json');
  file.hooks.SessionStart.push({ hooks: [{ type: 'command', command: 'later' }] });
  user.write('~/.codex/hooks.json', file);
  expect(user.run('disconnect', '--yes').stdout).toContain('approval again');
  expect(dataIn(user, '~/.codex/hooks.json').hooks).toEqual({ SessionStart: [file.hooks.SessionStart[1]] });
});

test('a saved plan applies later, and disconnect keeps what came since', () => {
  const user = settledUser();
  user.run('connect', 'claude', '--save-plan', 'plan.json');
  expect(user.json('connect', 'claude', '--save-plan', 'plan.json').error.code).toBe('output_exists');
  user.write(SETTINGS, { model: 'later' });
  expect(user.json('apply', 'plan.json', '--yes').exit).toBe(0);
  const settings = dataIn(user, SETTINGS);
  settings.permissions.allow.push('Read');
  user.write(SETTINGS, settings);
  user.run('disconnect', 'claude', '--yes');
  expect(dataIn(user, SETTINGS)).toMatchObject({ model: 'later', permissions: { allow: ['Read'] } });
  expect(user.read(SETTINGS)).not.toContain('skillwright');
});

test('a different server or an altered hook under our name is a refusal', () => {
  const user = newUser();
  user.write('~/.cursor/mcp.json', { mcpServers: { skillwright: { command: 'theirs' } } });
  expect(user.json('connect', 'cursor', 'claude', '--yes').error.code).toBe('conflict');
  expect(user.exists(SETTINGS)).toBe(false);
  user.run('connect', 'claude', '--yes');
  user.write(SETTINGS, user.read(SETTINGS).replaceAll('"timeout": 10', '"timeout": 99'));
  expect(user.json('connect', 'claude', '--yes').error.code).toBe('conflict');
});

test('disconnect takes our hook though its timeout was changed, names an edited skill, and never takes a hook beside ours', () => {
  const user = newUser();
  user.run('connect', 'claude', '--yes');
  const altered = user.read(SETTINGS).replaceAll('"timeout": 10', '"timeout": 99');
  const shared = JSON.parse(altered);
  shared.hooks.SessionStart[0].hooks.push({ type: 'command', command: 'theirs' });
  user.write(SETTINGS, shared);
  expect(user.json('disconnect', '--yes').error.hint).toContain('out of hooks.SessionStart');
  shared.hooks.SessionStart[0].hooks.pop();
  shared.hooks.SessionStart[0].hooks[0].command += ' && audit';
  user.write(SETTINGS, shared);
  expect(user.json('disconnect', '--yes').error.code).toBe('conflict');
  user.write(SETTINGS, altered);
  user.write('~/.claude/skills/skillwright/notes.md', 'Mine.');
  expect(user.run('disconnect', '--yes').stdout).toContain('has edits of yours, so it stays');
  expect(user.exists(SETTINGS)).toBe(false);
});

test('a key that the client adds to our entry does not make it a stranger', () => {
  const user = newUser();
  user.run('connect', '--config', 'client.json', '--yes');
  user.write('client.json', {
    mcpServers: { skillwright: { ...dataIn(user, 'client.json').mcpServers.skillwright, disabled: false } },
  });
  expect(user.json('connect', '--config', 'client.json').change.status).toBe('unchanged');
  user.run('disconnect', '--config', 'client.json', '--yes');
  expect(user.exists('client.json')).toBe(false);
});

test('a detected host whose file does not parse is reported, and the others are connected', () => {
  const user = settledUser();
  user.write('~/.gemini/settings.json', '{"theme": ');
  const { exit, diagnostics, connections } = user.json('connect', '--yes');
  expect([exit, diagnostics[0].code, connections.length]).toEqual([1, 'unparsable_file', 3]);
  expect(user.read('~/.gemini/settings.json')).toBe('{"theme": ');
});

test('with no host installed, it says how to name one', () => {
  expect(newUser().json('connect', '--yes')).toMatchObject({ exit: 2, error: { code: 'no_host' } });
});

test('the rule is the default without a hook, goes into any file, and can be printed', () => {
  const user = newUser();
  user.run('connect', 'copilot', '--rules-file', 'NOTES.md', '--yes');
  const rule = user.run('connect', '--print-rules').stdout;
  expect(rule).toContain('find_skills');
  for (const file of ['~/.copilot/copilot-instructions.md', 'NOTES.md']) expect(user.read(file)).toContain(rule);
  user.run('connect', 'copilot', '--no-rules', '--yes');
  expect(user.exists('~/.copilot/copilot-instructions.md')).toBe(false);
});

test('hosts that read one rule file share one block, until the last is disconnected', () => {
  const user = newUser();
  user.write('AGENTS.md', '# Ours\n');
  user.run('connect', 'claude', 'codex', '--project', '--rules', '--yes');
  expect([user.read('AGENTS.md').match(/:begin/g).length, user.exists('CLAUDE.md')]).toEqual([1, false]);
  user.run('disconnect', 'codex', '--project', '--yes');
  expect(user.read('AGENTS.md')).toContain('find_skills');
  user.run('disconnect', '--project', '--yes');
  expect(snapshot(user.project)).toEqual({ 'AGENTS.md': '# Ours\n' });
});

test.each(['.gemini', 'GEMINI.md'])("a project's link %s does not lead our writing out of it", (link) => {
  const user = newUser();
  user.write('~/private/notes', 'mine');
  user.link(link, link === '.gemini' ? '~/private' : '~/private/notes');
  expect(user.json('connect', 'gemini', '--project', '--rules', '--yes').error.code).toBe('link_leaves_project');
  expect(snapshot(user.path('~/private'))).toEqual({ notes: 'mine' });
});

test("ZCode's hooks are switched on only where that wakes no others", () => {
  const user = newUser();
  user.write('~/.zcode/cli/config.json', {
    hooks: { events: { Stop: [{ hooks: [{ command: '/work/skillwright/dormant' }] }] } },
  });
  expect(user.json('connect', 'zcode', '--yes').connections[0].obstacle.code).toBe('hooks_off');
  expect(dataIn(user, '~/.zcode/cli/config.json').hooks.enabled).toBeUndefined();
});
