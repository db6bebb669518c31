// ClawHub's CLI is a stand-in here. test/slow/release/ runs the real one.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { newUser } from '../support/user.js';
import { edit, tideSkill } from './kit.js';

/** Keeps its versions in hub.json, and fails at the step that `fails` names there. */
const CLI = `#!${process.execPath}
const fs = require('node:fs');
const file = process.env.HOME + '/hub.json';
const hub = JSON.parse(fs.readFileSync(file, 'utf8'));
const flag = (name) => process.argv.find((word) => word.startsWith('--' + name + '='))?.split('=')[1];
const [slug, version, changelog] = ['slug', 'version', 'changelog'].map(flag);
const text = fs.readFileSync(process.argv[process.argv.indexOf('publish') + 1] + '/SKILL.md', 'utf8');
if (hub.fails === (version ? 'upload' : hub.versions.length > 0 ? 'read-back' : 'look')) throw new Error('403');
if (version) hub.versions.push({ slug, version, changelog, text });
fs.writeFileSync(file, JSON.stringify(hub));
const latest = hub.versions.findLast((one) => one.slug === slug);
const status = version ? 'published' : latest?.text === text ? 'unchanged' : 'would-publish';
console.log(JSON.stringify({ status, version: latest?.version ?? '1.0.0', latestVersion: latest?.version ?? null }));
`;

function withHub() {
  const user = newUser();
  fs.chmodSync(user.write('~/bin/clawhub', CLI), 0o755);
  user.env.PATH = `${user.path('~/bin')}:${user.env.PATH}`;
  user.write('~/hub.json', { versions: [] });
  const hub = () => JSON.parse(user.read('~/hub.json'));
  return {
    user,
    hub,
    set: (fields) => user.write('~/hub.json', { ...hub(), ...fields }),
    publish: (...args) =>
      user.json('publish', './tides', '--to', 'clawhub', '--allow', 'network', '--unproven', '--yes', ...args),
  };
}

test.each([
  ['MIT-LICENSE.txt', 'Terms.'],
  ['LICENSES/GPL-3.0.txt', 'Terms.'],
  ['scripts/LICENSE', 'Terms.'],
  ['许可证.md', '条款。'],
  ['LICENSE-ACME', 'Terms.'],
  ['README.md', '## License\n\n[MIT-0](a.txt), and GPL-3.0 for the scripts\n'],
  ['license.en.md', 'Terms.'],
  ['references/license-apache.md', 'Apache License\nVersion 2.0, January 2004\n\nTerms.'],
  ['package.json', '{"name":"x","license":"GPL-3.0"}'],
  ['pyproject.toml', '[project]\nlicense.text = "GPL-3.0"\n'],
  ['README.md', '## 📄 License: GPL-3.0\n'],
  ['README.md', 'License\n-------\n\nGPL-3.0\n'],
  ['references/acme-license.md', '# Acme\n\nCopyright (c) 2026 Acme'],
  ['GPL-3.0.txt', 'GNU GENERAL PUBLIC LICENSE\nVersion 3, 29 June 2007'],
  ['scripts/a.py', '# SPDX-License-Identifier: GPL-3.0-only\n'],
  ['scripts/package.json', '{\n  "license": "GPL-3.0"\n}'],
  ['README.md', '# Tides\n\n## License\n\nGPL-3.0\n'],
])('the licence in %s keeps a skill from ClawHub', (file, text) => {
  const { user, hub, publish } = withHub();
  tideSkill(user);
  user.write(`tides/${file}`, text);
  expect(publish().destinations[0].error).toMatchObject({ code: 'licence', message: expect.stringContaining(file) });
  expect(hub().versions).toEqual([]);
});

test.each([
  'license: MIT-0 AND GPL-3.0',
  'license: MIT-0，禁止商用',
  'license: MIT',
  'metadata:\n  license: GPL-3.0',
  'license: MIT-0\nmetadata:\n  Licence: GPL-3.0',
])('the frontmatter %j needs --accept-mit-0', (extra) => {
  const { user, publish } = withHub();
  tideSkill(user, 'tides', { extra: `${extra}\n` });
  expect(publish().destinations[0].error.code).toBe('licence');
  expect(publish('--accept-mit-0').exit).toBe(0);
});

test('MIT-0 itself, and what is only about licences, goes to ClawHub unasked', () => {
  const { user, publish } = withHub();
  tideSkill(user, 'tides', { extra: 'license: mit-0\n' });
  const page = '# Compliance\n\nThe MIT License asks for a notice:\n\n```\n# SPDX-License-Identifier: MIT\n```\n';
  const files = {
    'LICENSE.txt': 'MIT No Attribution\n\nCopyright 2026 A\n\nPermission is hereby granted, free of charge',
    'README.md': '## License\n\n[MIT-0](LICENSE.txt)\n',
    'scripts/license.py': '# SPDX-License-Identifier: MIT-0\nlicense = input()\n',
    'package.json': '{"license":"MIT-0","name":"x"}',
    'scripts/check-license': '#!/bin/sh\n',
    'references/license-compliance.md': page,
    'references/choosing-a-license.md': page,
    'references/许可证合规.md': page,
  };
  for (const [file, text] of Object.entries(files)) user.write(`tides/${file}`, text);
  expect(publish().destinations.map(({ result, error }) => error?.message ?? result)).toEqual(['published']);
});

test.each(['upload', 'read-back'])('after a failed %s, a plain rerun finishes the same release', (fails) => {
  const { user, hub, set, publish } = withHub();
  tideSkill(user);
  set({ fails });
  expect(publish('--slug', 'high-water', '--version', '2.1.0', '--changelog', 'Neaps').exit).toBe(1);
  set({ fails: undefined });
  expect(publish().exit).toBe(0);
  expect(hub().versions).toMatchObject([{ slug: 'high-water', version: '2.1.0', changelog: 'Neaps' }]);
});

test('a slug that never arrived takes the place of none that did, and --bump keeps the changelog', () => {
  const { user, hub, set, publish } = withHub();
  tideSkill(user);
  publish('--slug', 'high-water');
  edit(user);
  expect(publish('--to', './out', '--slug', 'Bad_Slug').error.code).toBe('invalid_name');
  set({ fails: 'upload' });
  publish('--to', './out', '--slug', 'hihg');
  edit(user);
  publish('--bump', 'minor', '--changelog', 'Neaps');
  set({ fails: undefined });
  publish('--bump', 'minor');
  expect(hub().versions.at(-1)).toMatchObject({ slug: 'high-water', version: '1.1.0', changelog: 'Neaps' });
});
