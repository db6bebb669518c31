import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser, skillText } from '../support/user.js';

const namesOf = (user, ...args) => user.json('list', ...args).skills.map(({ name }) => name);
const statesOf = (skill) => Object.fromEntries(skill.hosts.map(({ host, state }) => [host, state]));

test("finds every host's user, project and system folders with no configuration", () => {
  const user = newUser();
  const folders = {
    user: [
      '.claude/skills',
      '.agents/skills',
      '.codex/skills',
      '.gemini/skills',
      '.config/opencode/skills',
      '.cursor/skills',
      '.copilot/skills',
      '.codeium/windsurf/skills',
      '.config/devin/skills',
      '.cline/skills',
      '.openclaw/skills',
      '.openclaw/workspace/skills',
      '.hermes/skills/category',
      '.hermes/profiles/work/skills',
      '.workbuddy/skills',
      '.zcode/skills',
    ].map((folder) => `~/${folder}`),
    project: [
      '.claude',
      '.agents',
      '.codex',
      '.gemini',
      '.opencode',
      '.cursor',
      '.github',
      '.windsurf',
      '.devin',
      '.cline',
      '.clinerules',
      '.hermes',
      '.workbuddy',
      '.zcode',
      '.',
    ].map((folder) => `${folder}/skills`),
    system: [
      '~/.codex/skills/.system',
      '~/.cursor/skills-cursor',
      '../system/etc/codex/skills',
      '../system/etc/claude-code/.claude/skills',
    ],
  };
  const planted = Object.entries(folders).flatMap(([scope, roots]) =>
    roots.map((root, place) => [user.skill(`${root}/${scope}-${place}`), scope]),
  );
  planted.push([user.write('~/.claude/commands/tidy.md', 'Tidies the imports.'), 'user']);

  const { skills, diagnostics } = user.json('list');
  expect(Object.fromEntries(skills.map(({ path, scope }) => [path, scope]))).toEqual(Object.fromEntries(planted));
  expect(diagnostics).toEqual([]);
  expect(namesOf(user, '--host', 'Gemini CLI', '--scope', 'project')).toEqual(['project-1', 'project-3']);
});

test('follows the variables that move a host', () => {
  const user = newUser();
  user.skill('~/.claude/skills/left-behind');
  for (const folder of ['a/skills/a', 'b/skills/b', 'c/.gemini/skills/c', 'd/opencode/skills/d'])
    user.skill(`~/${folder}`);
  const env = {
    CLAUDE_CONFIG_DIR: user.path('~/a'),
    CODEX_HOME: '~/b',
    GEMINI_CLI_HOME: user.path('~/c'),
    XDG_CONFIG_HOME: user.path('~/d'),
  };
  expect(namesOf(user, { env })).toEqual(['a', 'b', 'c', 'd', 'left-behind']);
  expect(namesOf(user, '--host', 'claude', { env })).toEqual(['a']);
  expect(namesOf(user)).toEqual(['left-behind']);
});

function installPlugins(user) {
  user.skill('~/.claude/plugins/cache/shop/kit/1.0.0/skills/old');
  for (const [plugin, version] of [
    ['kit', '2.0.0'],
    ['idle', '1.0.0'],
  ])
    user.skill(`~/.claude/plugins/cache/shop/${plugin}/${version}/skills/chords`, 'Transposes guitar chords.');
  const at = (folder) => [{ scope: 'user', installPath: user.path(`~/.claude/plugins/cache/shop/${folder}`) }];
  user.write('~/.claude/plugins/installed_plugins.json', {
    version: 2,
    plugins: { 'kit@shop': at('kit/2.0.0'), 'idle@shop': at('idle/1.0.0') },
  });
  user.write('~/.claude/settings.json', { enabledPlugins: { 'kit@shop': true, 'idle@shop': false } });
  for (const version of ['1.9.0', '1.10.0'])
    user.skill(`~/.codex/plugins/cache/shop/tools/${version}/skills/v${version}`);
  user.skill('~/.codex/plugins/cache/shop/stray/1.0.0/skills/stray');
  user.write('~/.codex/config.toml', '[plugins."tools@shop"]\nenabled = true\n');
  for (const name of ['ext', 'off']) {
    user.skill(`~/.gemini/extensions/${name}/skills/one`);
    user.write(`~/.gemini/extensions/${name}/gemini-extension.json`, { name });
  }
  user.write('~/.gemini/extensions/extension-enablement.json', { off: { overrides: [`!${user.project}/*`] } });
}

test('lists only the installed version of enabled plugins, under their full names', () => {
  const user = newUser();
  installPlugins(user);
  expect(namesOf(user)).toEqual(['ext:one', 'kit:chords', 'tools:v1.10.0']);
  expect(namesOf(user, { cwd: '~' })).toContain('off:one');

  user.write('.claude/settings.local.json', { enabledPlugins: { 'kit@shop': false, 'idle@shop': true } });
  expect(namesOf(user, '--host', 'claude')).toEqual(['idle:chords']);
  user.run('config', 'set', 'library.plugins', 'false');
  expect(namesOf(user)).toEqual([]);
});

test("a plugin's skill is routed only for the host that has the plugin", () => {
  const user = newUser();
  installPlugins(user);
  const routed = (host) =>
    user.json('route', 'transpose these guitar chords', '--host', host).matches.map(({ name }) => name);
  expect(routed('claude')).toEqual(['kit:chords']);
  expect(routed('codex')).toEqual([]);
});

test("a plugin's skill keeps its id across versions, and any skill across edits", () => {
  const user = newUser();
  user.write('~/.codex/config.toml', '[plugins."kit@shop"]\nenabled = true\n');
  const ids = (version, name) => {
    user.skill(`~/.codex/plugins/cache/shop/kit/${version}/skills/one`);
    user.skill('~/.agents/skills/two', `About ${name}.`, { name });
    return user.json('list').skills.map(({ id }) => id);
  };
  expect(ids('1.0.0', 'two')).toEqual(ids('2.0.0', 'two-renamed'));
});

test('the settings add roots and plugin caches, and name one that is missing', () => {
  const user = newUser();
  user.skill('~/more/extra');
  user.skill('~/cache/shop/kit/1.0.0/skills/one');
  user.write('~/.skillwright/config.yaml', 'library:\n  roots: [~/more, ~/gone]\n  pluginCaches: ~/cache\n');
  expect(user.json('list')).toMatchObject({
    skills: [{ name: 'extra' }, { name: 'kit:one' }],
    diagnostics: [{ code: 'root_not_found' }],
  });
});

test.each([
  ['claude', '~/.claude/settings.json', () => ({ skillOverrides: { chords: 'off' } })],
  ['claude', '.claude/settings.local.json', () => ({ skillOverrides: { chords: 'user-invocable-only' } })],
  ['claude', '~/.claude/settings.json', () => ({ permissions: { deny: ['Skill(chords *)'] } })],
  ['codex', '~/.codex/config.toml', () => '[[skills.config]]\nname = "chords"\nenabled = false\n'],
  ['codex', '~/.codex/config.toml', (file) => `[[skills.config]]\npath = ${JSON.stringify(file)}\nenabled = false\n`],
  ['gemini', '~/.gemini/settings.json', () => '\ufeff{\r\n// mine\r\n"skills": {"disabled": ["chords"],}}'],
  [
    'opencode',
    '~/.config/opencode/opencode.jsonc',
    () => ({ permission: { skill: { chords: 'allow', 'ch*': 'deny' } } }),
  ],
  ['hermes', '~/.hermes/config.yaml', () => 'skills:\n  disabled: [chords]\n'],
])('a skill switched off in %s through %s is off there, copies too, and on elsewhere', (host, file, content) => {
  const user = newUser();
  user.skill('~/.claude/skills/chords', 'Transposes guitar chords.');
  user.write(file, content(user.skill('~/.agents/skills/chords', 'Transposes guitar chords.')));
  const fires = (asked) => user.json('route', 'transpose these guitar chords', '--host', asked).fire;
  expect([fires(host), fires('cursor')]).toEqual([false, true]);
});

test('says which copy wins a name clash in each host', () => {
  const user = newUser();
  for (const base of ['~/', '']) {
    user.skill(`${base}.agents/skills/deploy`);
    user.link(`${base}.claude/skills/deploy`, `${base}.agents/skills/deploy`);
  }
  const [own, project] = user.json('list').skills;
  expect(statesOf(own)).toMatchObject({ claude: 'listed', codex: 'listed', gemini: 'shadowed' });
  expect(statesOf(project)).toMatchObject({ claude: 'shadowed', codex: 'listed', gemini: 'listed' });
  expect(project.hosts.find(({ host }) => host === 'claude').winner).toBe(own.id);
  expect(user.json('show', 'deploy').error.code).toBe('ambiguous_skill');
  expect(user.json('show', project.id)).toMatchObject({
    body: '\nInstructions of deploy.\n',
    folder: user.path('.agents/skills/deploy'),
    files: ['SKILL.md'],
  });
});

test("a project cannot link us to a file outside it, except to the user's own skills", () => {
  const user = newUser();
  user.skill('~/private/diary', 'PRIVATE');
  user.skill('~/.agents/skills/mine');
  user.skill('docs/inside');
  user.link('.claude/skills/folder', '~/private/diary');
  user.link('.claude/skills/file/SKILL.md', '~/private/diary/SKILL.md');
  user.link('.gemini/skills', '~/private');
  user.write('opencode.json', { skills: { paths: ['~/private'] } });
  user.link('.claude/skills/mine', '~/.agents/skills/mine');
  user.link('.claude/skills/inside', 'docs/inside');

  const { skills, diagnostics } = user.json('list');
  expect(skills.map(({ name }) => name)).toEqual(['inside', 'mine']);
  expect(statesOf(skills[1]).claude).toBe('listed');
  expect(diagnostics.map(({ code }) => code)).toEqual(Array(4).fill('leaves_project'));
  expect(user.run('route', 'private').stdout).not.toContain('PRIVATE');
});

test("a project's skills are found from its subfolders and from nowhere else", () => {
  const user = newUser();
  user.write('.git/HEAD', '');
  user.skill('.claude/skills/top');
  user.skill('packages/a/.agents/skills/inner');
  user.write('../other/file', '');
  expect(namesOf(user, { cwd: 'packages/a' })).toEqual(['inner', 'top']);
  expect(namesOf(user)).toEqual(['top']);
  expect(namesOf(user, { cwd: '../other' })).toEqual([]);
});

test('survives loops and dead links, counts a folder once, and skips what is no skill', () => {
  const user = newUser();
  const root = '~/.agents/skills';
  for (const folder of [
    'real',
    'real/nested',
    'google-workspace',
    'real/node_modules/dep',
    '.git/old',
    '.archive/old',
    'real-workspace/iteration-1/copy',
    'marked/draft',
  ])
    user.skill(`${root}/${folder}`);
  user.write(`${root}/marked/.skillwright-workspace`, '');
  user.link(`${root}/again`, `${root}/real`);
  user.link(`${root}/real/up`, root);
  user.link(`${root}/dead`, '~/nowhere');
  user.link(`${root}/self`, `${root}/self`);

  const { skills, diagnostics } = user.json('list');
  expect(skills.map(({ name }) => name)).toEqual(['google-workspace', 'nested', 'real']);
  expect(diagnostics.map(({ code }) => code)).toEqual(['dead_link', 'dead_link']);
});

test('a skill or host setting that cannot be read is a diagnostic, and stops nothing', () => {
  const user = newUser();
  user.skill('~/.claude/skills/sound', 'Transposes guitar chords.');
  user.write('~/.claude/skills/huge/SKILL.md', skillText('huge', 'Big.', { body: 'x'.repeat(5 * 2 ** 20) }));
  user.write('~/.claude/skills/binary/SKILL.md', Buffer.alloc(100));
  user.write('~/.claude/settings.json', '{"cut');
  for (const { diagnostics, exit } of [
    user.json('list'),
    user.json('route', 'guitar chords'),
    user.json('route', 'guitar chords'),
  ]) {
    expect([exit, diagnostics.map(({ code }) => code).sort()]).toEqual([
      0,
      ['file_too_large', 'not_text', 'unparsable_file'],
    ]);
  }
});

test('the list follows every kind of change, though it is cached', () => {
  const user = newUser();
  const file = user.skill('~/.agents/skills/one', 'First.');
  const listed = () =>
    user.json('list').skills.map(({ name, description, explicitOnly }) => [name, description, explicitOnly].join());
  fs.mkdirSync(user.path('~/.agents/skills/two'));
  expect(listed()).toEqual(['one,First.,false']);

  const { atime, mtime } = fs.statSync(file);
  user.skill('~/.agents/skills/one', 'Other.');
  fs.utimesSync(file, atime, mtime);
  expect(listed()).toEqual(['one,Other.,false']);
  user.write('~/.agents/skills/one/agents/openai.yaml', 'policy:\n  allow_implicit_invocation: false\n');
  expect(listed()).toEqual(['one,Other.,true']);
  user.skill('~/.agents/skills/two', 'Late.');
  user.remove('~/.agents/skills/one/SKILL.md');
  expect(listed()).toEqual(['two,Late.,false']);
});

test("a skill's control characters never reach the terminal", () => {
  const user = newUser();
  user.skill('~/.agents/skills/one', 'Plain \u001b]0;title\u0007 text', { body: 'Body \u001b[2J \u202e here' });
  for (const args of [['list'], ['show', 'one'], ['route', 'plain text']])
    expect(user.run(...args).stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
});
