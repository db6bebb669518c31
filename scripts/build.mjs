// Builds dist/. docs/architecture.md says what is in it and why.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { bundler, reachableCode, SELDOM_USED } from './bundle.mjs';
import { compileEverydayWords } from './everyday.mjs';
import { writeNotices } from './notices.mjs';
import { QUICK_COMMANDS } from './quick-commands.mjs';
import { writeTypes } from './types.mjs';
import { bundlePage } from './web.mjs';

process.chdir(path.join(import.meta.dirname, '..'));
const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));
const sources = fs
  .readdirSync('src', { recursive: true })
  .map((file) => path.join('src', file))
  .filter((file) => fs.statSync(file).isFile())
  .sort();
// The command, workers and background jobs: src/any/name.entry.ts is run by dist/name.js.
const jobs = sources
  .filter((file) => file.endsWith('.entry.ts'))
  .map((file) => ({ name: path.basename(file, '.entry.ts'), file }));

const digest = createHash('sha256').update(fs.readFileSync('package-lock.json'));
for (const file of [...sources, 'scripts/bundle.mjs']) digest.update(fs.readFileSync(file));
const external = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
// A corpus is extracted again when this changes: the readers, the redactor, the analyser or a library of theirs.
const readers = createHash('sha256')
  .update(JSON.stringify(manifest.dependencies))
  .update(await reachableCode('src/sources/extract/extract-worker.entry.ts', external));
const { inputs, plain, loadable, program, library } = bundler({
  external,
  define: {
    SKILLWRIGHT_VERSION: JSON.stringify(manifest.version),
    SKILLWRIGHT_READERS: JSON.stringify(readers.digest('hex').slice(0, 8)),
    SKILLWRIGHT_BUILD: JSON.stringify(digest.digest('hex').slice(0, 8)),
  },
});

fs.rmSync('dist', { recursive: true, force: true });
fs.mkdirSync('dist/types', { recursive: true });
fs.writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
fs.writeFileSync('dist/types/package.json', '{ "type": "module" }\n');
await Promise.all([
  program(jobs, 'dist/program.cjs'),
  ...Object.keys(QUICK_COMMANDS).map((name) =>
    program(
      jobs.filter((job) => job.name === 'skillwright'),
      `dist/command-${name}.cjs`,
      name,
    ),
  ),
  ...jobs.filter(({ name }) => name.endsWith('-worker')).map((job) => program([job], `dist/job-${job.name}.cjs`)),
  plain('src/cli/start.ts', manifest.bin.skillwright),
  plain('src/hook/hook.ts', manifest.bin['skillwright-hook']),
  ...Object.entries(SELDOM_USED).map(([name, file]) => plain(name, `dist/${file}`)),
  loadable('src/hook/respond.ts', 'dist/respond.cjs'),
  library('src/index.ts', 'dist/index.mjs'),
  compileEverydayWords(),
  bundlePage().then((files) => inputs.push(...files)),
]);
for (const file of Object.values(manifest.bin)) fs.chmodSync(file, 0o755);
for (const { name } of jobs) fs.copyFileSync(manifest.bin.skillwright, `dist/${name}.js`);
// Data that is read at run time, not bundled: src/any/name.data.ext becomes dist/name.data.ext.
for (const file of sources.filter((source) => /\.data\.\w+$/.test(source))) {
  fs.copyFileSync(file, path.join('dist', path.basename(file)));
}
writeNotices(inputs);

const home = fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-build-'));
try {
  const env = { HOME: home, USERPROFILE: home, SKILLWRIGHT_SYSTEM_ROOT: home };
  execFileSync(process.execPath, [path.resolve('scripts/precompile.mjs')], {
    cwd: home,
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
} finally {
  fs.rmSync(home, { recursive: true });
}

if (!process.argv.includes('--no-types')) writeTypes();
