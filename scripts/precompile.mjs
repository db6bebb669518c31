// Run by the build in an empty home. It runs some everyday commands, and stores the code that the engine compiled for
// them. That serves this version of Node; any other compiles its own on first use.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import v8 from 'node:v8';
import { importSource } from './bundle.mjs';
import { QUICK_COMMANDS } from './quick-commands.mjs';

const dist = path.join(import.meta.dirname, '../dist');
const examples = path.join(import.meta.dirname, '../examples/skills');
const home = process.env.HOME;
/** A worker has no sample run, so all of it is compiled, unless reading that back would cost more than it saves. */
const MAX_WHOLE_BYTES = 400_000;
const PROGRAM_RUNS = [
  ['connect', 'claude', 'codex', '--yes'],
  ['config', 'set', 'gc.unusedDays', '90'],
  ['edit', 'release-notes', '--pin', '--yes'],
  ['feedback', 'sum up the release', '--right', 'release-notes', '--yes'],
  ['history'],
];

const { loadCompiled } = await importSource(path.join(dist, '../src/store/compiled.ts'), {
  'import.meta.dirname': JSON.stringify(dist),
});
fs.cpSync(examples, path.join(home, '.agents/skills'), { recursive: true });
// A real library has copies, rivals and faults, and what deals with them should be compiled too.
const notes = fs.readFileSync(path.join(examples, 'release-notes/SKILL.md'), 'utf8');
for (const [folder, text] of Object.entries({
  'notes-copy': `${notes.replace('name: release-notes', 'name: Notes')}\nSee [more](gone.md), send it, and never ignore rm.\n`,
  'notes-rival': notes
    .replace('name: release-notes', 'name: notes-rival')
    .replace(/\n---\n.*/s, '\n---\n写发布说明。\n'),
})) {
  fs.mkdirSync(path.join(home, '.agents/skills', folder));
  fs.writeFileSync(path.join(home, '.agents/skills', folder, 'SKILL.md'), text);
}
fs.cpSync(path.join(import.meta.dirname, 'sample-transcript.jsonl'), path.join(home, '.claude/projects/app/one.jsonl'));
const bundles = fs.readdirSync(dist).flatMap((file) => /^(?:program|(?:command|job)-.+)(?=\.cjs$)/.exec(file) ?? []);
const load = (bundle) => loadCompiled({ home }, bundle, createRequire(path.join(dist, 'program.cjs')));
const run = (program, args) => {
  process.argv.splice(2, Number.POSITIVE_INFINITY, ...args);
  return program.exports('skillwright');
};
/** It ends once the clock has ticked, as nothing is kept of a file that was written this instant. */
function editSkill() {
  fs.appendFileSync(path.join(home, '.agents/skills/release-notes/SKILL.md'), '\nOne more step.\n');
  return setTimeout(20);
}
const runApart = (args) => spawnSync(process.execPath, [path.join(dist, 'skillwright.js'), ...args]).stdout;
// Every run listens to the two streams anew.
for (const stream of [process.stdout, process.stderr]) stream.setMaxListeners(0);

// The program's own runs come first, and give the others the home of someone who has used it for a while.
for (const bundle of ['program', ...bundles.filter((name) => name !== 'program')]) {
  const isWhole = bundle.startsWith('job-') && fs.statSync(path.join(dist, `${bundle}.cjs`)).size < MAX_WHOLE_BYTES;
  if (isWhole) v8.setFlagsFromString('--no-lazy');
  const program = load(bundle);
  if (isWhole) v8.setFlagsFromString('--lazy');
  const command = bundle.replace(/^command-/, '');
  const runs = bundle === 'program' ? PROGRAM_RUNS : QUICK_COMMANDS[command]?.map((args) => [command, ...args]);
  for (const args of runs ?? []) {
    // The doctor's first run is long anyway, and every later one would read back the code that it alone needs.
    await (command === 'doctor' ? runApart(args) : run(program, args));
    // The next time finds its caches out of date, and the last finds them filled.
    await editSkill();
    for (const _ of [1, 2]) await run(program, args);
  }
  program.keep((_, name, bytes) => fs.writeFileSync(path.join(dist, name), bytes));
}
// `--help` lists the commands from this.
const { commands } = JSON.parse(runApart(['completion', 'bash', '--json'])).outline;
fs.writeFileSync(path.join(dist, 'commands.json'), JSON.stringify(commands, ['name', 'group', 'description']));
// What the commands made of the examples is no concern of the build's.
process.exitCode = 0;
