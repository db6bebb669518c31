// Every command that writes meets a kill, a full disk and folders that it may not write to.
// Each meets two faults. STRESS_TRIALS=1000 tries them all, and STRESS_ONLY picks commands by a pattern.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { seededRandom, shuffled } from '../../../bench/support/data.mjs';
import { hashText } from '../../../src/text/hash.ts';
import { groupBy } from '../../../src/text/tally.ts';
import { COMMAND, newUser, REPOSITORY } from '../../support/user.js';
import { checkpoint, closeFolder, differences, kindOf, PRELOAD, picture } from './disk.js';
import { beginner, LIFE, LOOKS } from './life.js';

const { STRESS_TRIALS = 1, STRESS_ONLY = '' } = process.env;
const NEEDS_NO_DISK = ['route'];
const FINDS_A_PROBLEM = /^(?:audit --|discover verify)/;

/** The refusals of a second try when the first had done its work. */
const DONE_ALREADY = /^(?:already_|output_exists|name_taken|nothing_to_promote|(?:source|feedback)_not_found)/;
/** Where a fault falls between a command's change and its bookkeeping, the change stands and this is behind. */
const MAY_LAG = {
  new: /invoices-workspace/,
  // A use of the held-out cases is counted before it is made, so a second try is judged more strictly.
  eval: /then exit 1 undefined/,
};
/** A write by descriptor follows one by name. Whatever reads a request that was forgotten erases it. */
const NOT_DURABLE = /\/cache\/| \d+$|^rmSync .*\/requests\//;

const spoilt = (FAULT, FAULT_AT) => (user, args) =>
  user.run(...args, '--json', { env: { NODE_OPTIONS: PRELOAD, FAULT, FAULT_AT } });

const withReadOnly = (folder) => (user, args) => {
  const open = closeFolder(user, folder);
  const result = user.run(...args, '--json');
  open();
  // Git refuses a repository of another owner.
  execFileSync('chown', ['-R', String(process.getuid()), user.base]);
  return result;
};

/** Unlike the preload, this reaches SQLite's writes too. */
function withFileLimit(user, args) {
  const words = ['-c', 'ulimit -f 1; exec "$@"', 'sh', process.execPath, COMMAND, ...args, '--json'];
  return spawnSync('sh', words, { cwd: user.project, env: user.env, encoding: 'utf8' });
}

const THROUGHOUT = {
  'file limit': withFileLimit,
  'closed home': withReadOnly('~'),
  'closed project': withReadOnly('.'),
};

/** What is wrong with how a command spoke of its trouble. */
function complaintsAbout({ stdout, stderr, signal }, mustAnswer) {
  if (signal) return [];
  if (!stdout || /\n\s+at /.test(stderr)) return [`crashed: ${stderr}`];
  const { error } = JSON.parse(stdout);
  const isExplained = error ? error.code === 'file_error' && !mustAnswer : !/_DEBUG/.test(stdout);
  return isExplained ? [] : [`said ${error ? JSON.stringify(error) : stdout.slice(0, 600)}`];
}

/** The writes in a seeded order, with at most three of one kind. */
function pointsAmong(writes, random) {
  const kinds = groupBy(shuffled([...writes.keys()], random), (point) => kindOf(writes[point]));
  return [...kinds.values()].flatMap((points) => points.slice(0, 3));
}

function trialsFor(writes, random) {
  const atWrites = (fault) =>
    pointsAmong(writes, random).map((at) => [`${fault} at ${writes[at]}`, spoilt(fault, at + 1)]);
  const refusals = [...atWrites('full').slice(0, 3 * STRESS_TRIALS), ...Object.entries(THROUGHOUT)];
  return [atWrites('kill'), shuffled(refusals, random)].flatMap((trials) => trials.slice(0, Number(STRESS_TRIALS)));
}

/** Runs the command once whole and then under each fault, always from the same disk. Returns what went wrong. */
function tryFaults(user, args, scratch) {
  const goBack = checkpoint(user, `${scratch}/before`);
  // A copy has other stamps, which changes the writes to the cache.
  goBack();
  const FAULT_LOG = `${scratch}/writes.json`;
  const whole = user.run(...args, { env: { NODE_OPTIONS: PRELOAD, FAULT: 'count', FAULT_LOG } });
  expect(whole.status, args + whole.stderr).toBe(FINDS_A_PROBLEM.test(args.join(' ')) ? 1 : 0);
  const [wanted, goOn] = [picture(user), checkpoint(user, `${scratch}/after`)];
  const trials = trialsFor(JSON.parse(fs.readFileSync(FAULT_LOG)), seededRandom(hashText(args[0]) >>> 8));
  const complaints = trials.flatMap(([fault, run]) => {
    goBack();
    const first = complaintsAbout(run(user, args), NEEDS_NO_DISK.includes(args[0]));
    const { exit, error } = user.json(...args);
    const second =
      (exit === whole.status && !error) || DONE_ALREADY.test(error?.code)
        ? []
        : [`then exit ${exit} ${JSON.stringify(error)}`];
    const found = [...first, ...second, ...differences(picture(user), wanted)];
    return found.filter((one) => !MAY_LAG[args[0]]?.test(one)).map((one) => `${fault}: ${one}`);
  });
  goOn();
  return complaints;
}

test.skipIf(process.platform === 'win32')(
  'after any fault the same command finishes the job, and nothing is lost, torn or left over',
  { timeout: 900_000 * Math.min(STRESS_TRIALS, 10) },
  () => {
    const user = beginner();
    const scratch = newUser().base;
    for (const { name, argsFor } of LIFE) {
      if (new RegExp(STRESS_ONLY).test(name)) expect.soft(tryFaults(user, argsFor(user), scratch), name).toEqual([]);
      else user.run(...argsFor(user));
    }
    const FAULT_LOG = `${scratch}/writes.json`;
    for (const { name, argsFor } of LOOKS) {
      const { error } = user.json(...argsFor(user), { env: { NODE_OPTIONS: PRELOAD, FAULT: 'count', FAULT_LOG } });
      const durable = JSON.parse(fs.readFileSync(FAULT_LOG)).filter((write) => !NOT_DURABLE.test(write));
      expect.soft([error, durable], name).toEqual([undefined, []]);
    }
  },
);

test('every command is among those that meet faults, or those that are seen to write nothing', () => {
  const reference = fs.readFileSync(`${REPOSITORY}/docs/commands.md`, 'utf8');
  const commands = reference.match(/(?<=^### `)[a-z]+(?: [a-z]+)?(?![a-z]| [a-z]| \[command\])/gm);
  const isTried = (command) => [...LIFE, ...LOOKS].some(({ name }) => `${name} `.startsWith(`${command} `));
  // These stay running, and have files of their own here.
  expect(commands.filter((command) => !isTried(command))).toEqual(['ui', 'serve', 'worker']);
});
