// Run by the build in an empty home. It runs some everyday commands, and stores the code that the engine compiled for
// them. That serves this version of Node; any other compiles its own on first use.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { importSource } from './bundle.mjs';
import { QUICK_COMMANDS } from './quick-commands.mjs';

const dist = path.join(import.meta.dirname, '../dist');
const examples = path.join(import.meta.dirname, '../examples/skills');
const home = process.env.HOME;

const { loadCompiled } = await importSource(path.join(dist, '../src/store/compiled.ts'), {
  'import.meta.dirname': JSON.stringify(dist),
});
fs.cpSync(examples, path.join(home, '.agents/skills'), { recursive: true });
const bundles = fs.readdirSync(dist).flatMap((file) => /^(?:program|(?:command|job)-.+)(?=\.cjs$)/.exec(file) ?? []);
for (const bundle of bundles) {
  const program = loadCompiled({ home }, bundle, createRequire(path.join(dist, 'program.cjs')));
  const command = bundle.replace(/^command-/, '');
  const args = bundle === 'program' ? ['status'] : QUICK_COMMANDS[command] && [command, ...QUICK_COMMANDS[command]];
  process.argv.splice(2, Number.POSITIVE_INFINITY, ...(args ?? []));
  if (args) await program.exports('skillwright');
  program.keep((name, bytes) => fs.writeFileSync(path.join(dist, name), bytes));
}
// What the commands made of the examples is no concern of the build's.
process.exitCode = 0;
