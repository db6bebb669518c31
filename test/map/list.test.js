import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';

const categoriesOf = (user) =>
  Object.fromEntries(user.json('list', '--tree').skills.map(({ name, category }) => [name, category]));

test('the tree sorts English and Chinese skills by function, and a user can add a category', () => {
  const user = newUser();
  const skills = {
    a1: ['development', 'Finds a memory leak in a Rust server.'],
    a2: ['documents', '把扫描件整理成 Word 文档和表格。'],
    a3: ['web and search', '抓取网页并检索新闻。'],
    a4: ['content', 'Drafts a blog article. Not for SQL, Docker or Kubernetes.'],
    a5: ['memory', '把对话要点存入知识库，形成长期记忆。'],
    a6: ['business', 'Chases an unpaid invoice.'],
    a7: ['meta', 'Helps to create a new skill for Claude Code.'],
    a8: ['general', 'Says when to water tomatoes.'],
  };
  for (const [name, [, description]] of Object.entries(skills)) user.skill(`~/.agents/skills/${name}`, description);
  expect(categoriesOf(user)).toEqual(Object.fromEntries(Object.entries(skills).map(([name, [kind]]) => [name, kind])));

  user.write('~/.skillwright/config.yaml', 'map:\n  categories:\n    Garden: [tomato, 扫描件]\n');
  expect(categoriesOf(user)).toMatchObject({ a8: 'garden', a2: 'garden', a1: 'development' });
  expect(user.run('list', '--tree').stdout).toMatch(/garden \(2\)\n +a2/);
});

test('the brief index is about a fifth of the full one, with the rare words and no secret', () => {
  const user = newUser();
  const filler = 'Use this whenever the user asks for help with the work, and check the result afterwards. '.repeat(3);
  const rare = ['Zorblax', 'kombucha', 'GeoTIFF', '螺蛳粉'];
  for (const [place, word] of rare.entries()) user.skill(`~/.agents/skills/s${place}`, `${filler}Handles ${word}.`);
  user.skill('~/.agents/skills/leaky', `${filler}Sign in with password: Tr0ub4dor3xq`);
  const { text, fullLength, skills } = user.json('list', '--brief');
  expect(skills.slice(1).map(({ words }) => words[0])).toEqual(rare);
  expect(text.length / fullLength).toBeLessThan(0.25);
  expect(text).not.toMatch(/Tr0ub4dor|redacted/);
});

test("every host's servers and commands are capabilities, without their secrets, and one broken file stops nothing", () => {
  const user = newUser();
  const server = { command: 'run', args: ['--key', 'hush'], env: { KEY: 'hush' } };
  user.write('~/.claude.json', {
    mcpServers: { postgres: server },
    projects: { [user.project]: { mcpServers: { own: server } } },
  });
  user.write(
    '~/.codex/config.toml',
    '[mcp_servers.postgres]\ncommand = "x"\n[mcp_servers.off]\ncommand = "x"\nenabled = false\n',
  );
  user.write('.opencode/opencode.jsonc', '{ // ours\n"mcp": {"maps": {"url": "https://example.com/hush"}}}');
  user.write('~/.cursor/mcp.json', '{ broken');
  user.write('~/.gemini/commands/git/ship.toml', 'description = "Commits and pushes."\nprompt = "x"\n');
  user.write('~/.claude/commands/tidy.md', 'Tidies up.\n');
  user.write('~/.gemini/extensions/kit/gemini-extension.json', { name: 'kit', mcpServers: { inner: server } });

  const listed = user.json('list', '--capabilities');
  expect(listed.capabilities.map(({ name, scope, hosts }) => `${name} ${scope} ${hosts}`)).toEqual([
    '/git:ship user gemini',
    '/tidy user claude',
    'inner plugin gemini',
    'maps project opencode',
    'own project claude',
    'postgres user claude,codex',
  ]);
  expect(listed.diagnostics.map(({ path }) => path)).toEqual([user.path('~/.cursor/mcp.json')]);
  expect(JSON.stringify(listed)).not.toContain('hush');
  const tree = user.run('list', '--tree', '--host', 'claude').stdout;
  expect(tree).toMatch(/development \(1\)\n +postgres +mcp/);
  expect(tree.match(/tidy/g)).toHaveLength(1);
});

test.skipIf(process.platform === 'win32')('packages are listed only on request, and a missing manager is named', () => {
  const user = newUser();
  const listing = JSON.stringify({ dependencies: { 'left-pad': { version: '1.3.0' } } });
  fs.chmodSync(user.write('~/bin/npm', `#!/bin/sh\necho '${listing}'\nexit 1\n`), 0o755);
  const options = { env: { PATH: user.path('~/bin') } };
  expect(user.json('list', '--tree', options).capabilities).toEqual([]);
  expect(user.json('list', '--packages', options)).toMatchObject({
    capabilities: [{ kind: 'npm', name: 'left-pad', version: '1.3.0' }],
    diagnostics: [{ code: 'packages_unlisted', path: 'python' }],
  });
});

test('the brief index has one line for the copies of a skill', () => {
  const user = newUser();
  for (const host of ['.claude', '.agents']) user.skill(`~/${host}/skills/tides`, 'Reads tide tables for a harbour.');
  user.skill('~/.gemini/skills/tides', 'Predicts surfing swell.');
  expect(user.run('list', '--brief').stdout.match(/^# \d+|^tides/gm)).toEqual(['# 2', 'tides', 'tides']);
});
