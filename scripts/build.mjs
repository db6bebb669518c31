// Builds dist/: the command and the library as split ES modules, the hook as two small CommonJS files.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { compileEverydayWords } from './everyday.mjs';
import { writeNotices } from './notices.mjs';

process.chdir(path.join(import.meta.dirname, '..'));
const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));
const sources = fs
  .readdirSync('src', { recursive: true })
  .map((file) => path.join('src', file))
  .filter((file) => fs.statSync(file).isFile())
  .sort();
// Workers and background jobs: src/any/name.entry.ts becomes dist/name.js.
const jobs = sources.filter((file) => file.endsWith('.entry.ts'));

const shared = {
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  minify: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};
const digest = createHash('sha256').update(JSON.stringify(manifest));
for (const file of sources) digest.update(fs.readFileSync(file));
const define = {
  SKILLWRIGHT_VERSION: JSON.stringify(manifest.version),
  SKILLWRIGHT_BUILD: JSON.stringify(digest.digest('hex').slice(0, 8)),
};

// In CommonJS, esbuild copies a built-in module's properties for every file that imports it: 3 ms of each prompt.
const directBuiltins = {
  name: 'direct-builtins',
  setup(plugin) {
    plugin.onResolve({ filter: /^node:/ }, ({ path: name }) => ({ path: name, namespace: 'builtin' }));
    plugin.onLoad({ filter: /./, namespace: 'builtin' }, ({ path: name }) => ({
      contents: `export default /* @__PURE__ */ process.getBuiltinModule('${name}');`,
    }));
  },
};

fs.rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...shared,
    define,
    entryPoints: ['src/cli/skillwright.ts', 'src/index.ts', ...jobs].map((file) => ({
      in: file,
      out: path.basename(file).split('.')[0],
    })),
    outdir: 'dist',
    format: 'esm',
    splitting: true,
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  }),
  build({
    ...shared,
    define: { ...define, 'import.meta.dirname': '__dirname' },
    entryPoints: ['src/hook/hook.ts', 'src/hook/respond.ts'],
    outdir: 'dist',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    plugins: [directBuiltins],
  }),
]);
// Data that is read at run time, not bundled: src/any/name.data.ext becomes dist/name.data.ext.
for (const file of sources.filter((source) => /\.data\.\w+$/.test(source))) {
  fs.copyFileSync(file, path.join('dist', path.basename(file)));
}
for (const file of Object.values(manifest.bin)) fs.chmodSync(file, 0o755);
await compileEverydayWords();
writeNotices(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)));

if (!process.argv.includes('--no-types')) {
  execFileSync(process.execPath, ['node_modules/tsgo/bin/tsc', '-p', 'tsconfig.types.json'], { stdio: 'inherit' });
}
