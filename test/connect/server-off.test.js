import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const OURS = ['skillwright'];
const offIn = (user, place = {}) => user.json('status', place).hosts.flatMap(({ problems }) => problems.filter(isOff));
const isOff = ({ code }) => code === 'server_off';

/** Sets one value in a JSON file. `PROJECT` among the keys stands for the project's path. */
const set = (keys, value) => (text, user) => {
  const data = JSON.parse(text || '{}');
  const route = keys.split('.').map((key) => (key === 'PROJECT' ? user.project : key));
  route.slice(0, -1).reduce((parent, key) => (parent[key] ??= {}), data)[route.at(-1)] = value;
  return data;
};
const besideCommand = (line) => (text) => text.replace(/^( *)args\b/m, `$1${line}\n$&`);

test.each([
  ['claude', '~/.claude.json', set('projects.PROJECT.disabledMcpServers', OURS)],
  ['claude', '~/.claude/settings.json', set('deniedMcpServers', [{ serverName: 'skillwright' }])],
  ['claude --project', '.claude/settings.local.json', set('disabledMcpjsonServers', OURS)],
  ['codex', '~/.codex/config.toml', besideCommand('enabled = false')],
  ['gemini', '~/.gemini/settings.json', set('mcp.excluded', OURS)],
  ['gemini', '.gemini/settings.json', set('mcp.allowed', ['other'])],
  ['gemini', '~/.gemini/mcp-server-enablement.json', set('skillwright.enabled', false)],
  ['opencode', 'opencode.json', set('mcp.skillwright.enabled', false)],
  ['copilot', '~/.copilot/settings.json', set('disabledMcpServers', OURS)],
  ['cline', '~/.cline/data/settings/cline_mcp_settings.json', set('mcpServers.skillwright.disabled', true)],
  ['windsurf', '~/.codeium/windsurf/mcp_config.json', set('mcpServers.skillwright.disabled', true)],
  ['openclaw', '~/.openclaw/openclaw.json', set('mcp.servers.skillwright.enabled', false)],
  ['hermes', '~/.hermes/config.yaml', besideCommand('enabled: false')],
  ['--config client.json', 'client.json', set('mcpServers.skillwright.disabled', true)],
])('%s: status names the setting in %s that switches our server off', (target, file, edit) => {
  const user = newUser();
  user.run('connect', ...target.split(' '), '--yes');
  expect(offIn(user)).toEqual([]);
  user.write(file, edit(user.exists(file) ? user.read(file) : '', user));
  expect(offIn(user)).toMatchObject([{ hint: expect.stringContaining(user.path(file)) }]);
});

test("another project's switch, and one that this project overrides, leave the server on", () => {
  const user = newUser();
  user.run('connect', 'claude', 'opencode', '--yes');
  const amend = (file, edit) => user.write(file, edit(user.read(file), user));
  amend('~/.claude.json', set('projects', { [user.base]: { disabledMcpServers: OURS } }));
  amend('~/.config/opencode/opencode.json', set('mcp.skillwright.enabled', false));
  user.write('opencode.json', { mcp: { skillwright: { enabled: true } } });
  expect(offIn(user)).toEqual([]);
});

const OFF = { mcp: { skillwright: { enabled: false } } };

test.each([
  ['opencode', 'opencode.json', OFF],
  ['opencode', 'app/.opencode/opencode.jsonc', OFF],
  ['opencode --project', 'app/opencode.json', OFF],
  ['codex', '.codex/config.toml', '[mcp_servers.skillwright]\nenabled = false\n'],
  ['claude', '.claude/settings.json', { deniedMcpServers: [{ serverName: 'skillwright' }] }],
  ['copilot', '.github/copilot/settings.local.json', { disabledMcpServers: OURS }],
])('%s: the setting in %s is found from a folder below', (target, file, content) => {
  const user = newUser();
  for (const other of ['.git/HEAD', 'app/src/notes.txt']) user.write(other, '');
  user.run('connect', ...target.split(' '), '--yes');
  user.write(file, content);
  expect(offIn(user, { cwd: 'app/src' })).toMatchObject([{ hint: expect.stringContaining(user.path(file)) }]);
});

test("a nearer setting overrides the root's, and Gemini CLI reads none above the working folder", () => {
  const user = newUser();
  user.write('.git/HEAD', '');
  user.run('connect', 'opencode', 'gemini', '--yes');
  user.write('opencode.json', OFF);
  user.write('app/opencode.json', { mcp: { skillwright: { enabled: true } } });
  user.write('.gemini/settings.json', { mcp: { excluded: OURS } });
  expect(offIn(user, { cwd: 'app' })).toEqual([]);
});
