// Builds after an install. A global install from git comes without the development packages, so it fetches them first.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const repository = path.join(import.meta.dirname, '..');
if (!fs.existsSync(path.join(repository, 'node_modules', 'esbuild'))) {
  const args = ['ci', '--global=false', '--include=dev', '--ignore-scripts', '--prefix', repository];
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: 'inherit' });
}
await import('./build.mjs');
