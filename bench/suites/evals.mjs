// How often the gate is right, what an eval costs beyond its runner, and how fast a tree is digested.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { keepRates } from '../../test/evals/simulation.js';
import { COMMAND, median, printTable, timed, withUser } from '../support/measure.mjs';
import { importSource } from '../support/source.mjs';

const SHAPES = [
  { gain: 0, cases: 10, runs: 3 },
  { gain: 0, cases: 40, runs: 3 },
  { gain: 0, cases: 20, runs: 3, attempts: 20 },
  { gain: 0.2, cases: 20, runs: 3 },
  { gain: 0.2, cases: 40, runs: 3 },
  { gain: 0.5, cases: 10, runs: 3 },
];

function gateRows(decide) {
  return SHAPES.map((shape) => {
    const { gate, naive } = keepRates(decide, shape);
    const { gain, cases, attempts = 1 } = shape;
    return {
      'True gain': gain * 100,
      'Held-out cases': cases,
      Candidates: attempts,
      'Gate keeps, %': gate * 100,
      'Higher mean keeps, %': naive * 100,
    };
  });
}

function writeSkill(user, name, file, cases) {
  user.write(
    path.join(user.project, name, 'SKILL.md'),
    `---\nname: ${name}\ndescription: Writes release notes.\n---\nGroup them.\n`,
  );
  user.write(path.join(user.project, name, 'evals', file), JSON.stringify(cases));
}

/** The runner does nothing and runs go one at a time, so the whole time is ours, starting its shell included. */
function overheadRow(user, runs) {
  const cases = Array.from({ length: runs / 10 }, (_, id) => ({
    id,
    prompt: `Task ${id}`,
    assertions: [{ type: 'regex', pattern: 'done' }],
  }));
  writeSkill(user, `runs-${runs}`, 'evals.json', cases);
  const args = [
    'eval',
    `./runs-${runs}`,
    '--command',
    'echo done',
    '--allow',
    'model',
    '--runs',
    '5',
    '--concurrency',
    '1',
  ];
  const { ms, megabytes } = user.peak([COMMAND, ...args]);
  return { Runs: runs, 'Whole command, s': ms / 1000, 'Per run, ms': ms / runs, 'Peak memory, MB': megabytes };
}

function triggerRow(user, { queries }, count) {
  const cases = Array.from({ length: count }, (_, place) => ({
    query: `${queries[place % queries.length].prompt} ${place}`,
    should_trigger: place % 2 === 0,
  }));
  writeSkill(user, 'found', 'triggers.json', cases);
  return { 'Trigger cases': count, 'Whole command, ms': median([1, 2, 3].map(() => user.run(['eval', './found']).ms)) };
}

function digestRow(user, digestTree, files, bytes) {
  const folder = path.join(user.base, `tree-${files}`);
  for (let file = 0; file < files; file++)
    user.write(path.join(folder, String(file % 100), String(file)), randomBytes(bytes));
  const peer = () => spawnSync('sh', ['-c', 'find . -type f -exec sha256sum {} +'], { cwd: folder, stdio: 'ignore' });
  const usual = (work) => median([1, 2, 3].map(() => timed(work).ms));
  return {
    Files: files,
    'Each, KB': bytes / 1024,
    'Ours, ms': usual(() => digestTree(folder)),
    'sha256sum, ms': usual(peer),
  };
}

export async function run({ data }) {
  const { decide, digestTree } = await importSource('evals/gate.ts', 'files/tree.ts');
  printTable('The gate, in 2,000 seeded trials with 3 runs a case', gateRows(decide));
  await withUser((user) => {
    printTable(
      'Overhead of an eval',
      [1000, 10_000].map((runs) => overheadRow(user, runs)),
    );
    user.install(data.skills);
    printTable(
      `Offline trigger evals among ${data.skills.length} skills`,
      [20, 200].map((count) => triggerRow(user, data, count)),
    );
    printTable('The tree digest', [digestRow(user, digestTree, 10_000, 4096), digestRow(user, digestTree, 4, 2 ** 26)]);
  });
}
