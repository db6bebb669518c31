import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { newUser, REPOSITORY } from '../support/user.js';

test('installed from its tarball in a folder with spaces and Chinese, it routes, hooks, and is a typed library', () => {
  const user = newUser();
  const app = path.dirname(user.write('../我的 app/package.json', { type: 'module' }));
  // npm keeps the machine's own environment, which says where packages come from.
  const npm = (cwd, ...args) =>
    execFileSync('npm', [...args, '--ignore-scripts', '--loglevel=error'], { cwd, encoding: 'utf8' });
  const staged = user.path('../staged');
  const { files } = JSON.parse(fs.readFileSync(path.join(REPOSITORY, 'package.json'), 'utf8'));
  for (const name of [...files, 'package.json'])
    fs.cpSync(path.join(REPOSITORY, name), path.join(staged, name), { recursive: true });
  // Packing in the repository would build again, under the other tests' feet.
  npm(staged, 'pkg', 'delete', 'scripts');
  const tsc = path.join(REPOSITORY, 'node_modules/tsgo/bin/tsc');
  execFileSync(process.execPath, [tsc, '-p', 'tsconfig.types.json', '--outDir', path.join(staged, 'dist/types')], {
    cwd: REPOSITORY,
  });
  npm(app, 'install', '--no-audit', path.join(staged, npm(staged, 'pack').trim()));

  user.skill('~/.claude/skills/chords', 'Transposes guitar chords to another key.');
  const run = (program, args, input) =>
    execFileSync(program, args, { cwd: app, env: user.env, input, encoding: 'utf8' });
  const bin = (name) => path.join(app, 'node_modules/.bin', name);
  const prompt = 'transpose these guitar chords';
  expect(JSON.parse(run(bin('skillwright'), ['route', prompt, '--json'])).matches[0].name).toBe('chords');
  expect(
    run(bin('skillwright-hook'), ['claude'], JSON.stringify({ hook_event_name: 'UserPromptSubmit', prompt })),
  ).toContain('Skillwright suggests');

  user.write(
    path.join(app, 'main.ts'),
    `import { createContext, openRouter, type Route } from 'skillwright';
     const route: Route = (await openRouter(createContext())).route('${prompt}');
     // @ts-expect-error: a match has no such field
     console.log(route.matches[0].name, route.matches[0].nonsense);`,
  );
  const types = ['--types', 'node', '--typeRoots', path.join(REPOSITORY, 'node_modules/@types'), '--skipLibCheck'];
  run(process.execPath, [tsc, 'main.ts', '--strict', '--module', 'nodenext', ...types]);
  expect(run(process.execPath, ['main.js'])).toBe('chords undefined\n');
});
