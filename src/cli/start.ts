#!/usr/bin/env node
// The build copies this to dist/skillwright.js, and to dist/NAME.js for each NAME.entry.ts. It runs the job of its name.
import fs from 'node:fs';
import path from 'node:path';
import { realPath } from '../files/paths.js';
import { loadCompiled } from '../store/compiled.js';
import { createContext } from '../store/context.js';
import { systemCode } from '../store/errors.js';
import { installedFile } from '../store/installation.js';
import { writeQuickCache } from '../store/quick-cache.js';

const context = createContext({ cwd: realPath('.') ?? '/' });
const job = path.parse(__filename).name;
// A quick command or a worker has a smaller bundle of its own, which loads in a third of the time.
const own = job === 'skillwright' ? `command-${(process.argv[2] ?? 'status').replace(/\W/g, '-')}` : `job-${job}`;
const bundle = fs.existsSync(installedFile(`${own}.cjs`)) ? own : 'program';
const program = loadCompiled<(job: string) => Promise<void>>(context, bundle, require);
process.once('exit', () => {
  try {
    // The engine refuses a worker's code once its thresholds have moved, and what it compiles then would hide the build's.
    if (job.endsWith('-worker') && program.isBuilt) return;
    // Only in a home that is there already: a first `--help` or `--dry-run` must leave no trace.
    if (fs.existsSync(context.home)) program.keep(writeQuickCache);
  } catch (error) {
    // A home that cannot be written costs only time.
    if (!systemCode(error)) throw error;
  }
});
// Once nothing is left to do, taking the heap apart would only cost time.
if (job === 'skillwright') process.once('beforeExit', () => process.exit());
void program.exports(job).then(() => {
  // A quick command is done once it has answered, and the engine would go on to collect garbage and optimise code.
  const isWritten = ({ writableLength, errored }: NodeJS.WriteStream): boolean => writableLength === 0 && !errored;
  if (bundle.startsWith('command-') && [process.stdout, process.stderr].every(isWritten)) process.exit();
});
