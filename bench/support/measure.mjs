import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const COMMAND = path.join(import.meta.dirname, '../../dist/skillwright.js');
export const HOOK = path.join(import.meta.dirname, '../../dist/hook.cjs');
const PEAK_REPORTER = path.join(import.meta.dirname, 'peak.cjs');

/** For a command that may find a problem, and then exits 1. */
export const FINE_OR_PROBLEM = { accept: [0, 1] };

/** Does the work, and gives its result with the time that it took as `ms`. */
export function timed(work) {
  const start = performance.now();
  const result = work();
  return { result, ms: performance.now() - start };
}

/** Gives `work` a user with an empty home and project, and removes them afterwards. */
export async function withUser(work) {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-bench-')));
  const [home, project] = ['home', 'project'].map((name) => path.join(base, name));
  for (const folder of [home, project]) fs.mkdirSync(folder);
  const env = {
    HOME: home,
    USERPROFILE: home,
    PATH: process.env.PATH,
    LANG: 'C.UTF-8',
    SKILLWRIGHT_SYSTEM_ROOT: path.join(base, 'system'),
  };

  /** Runs Node to its end, and returns `{ms, stdout, status}`. Any status but those in `accept` stops the benchmark. */
  const node = (args, { accept = [0], ...options } = {}) => {
    const { result, ms } = timed(() =>
      spawnSync(process.execPath, args, { cwd: project, env, maxBuffer: 2 ** 30, ...options }),
    );
    if (!accept.includes(result.status))
      throw new Error(`${args.join(' ').slice(0, 200)} exited ${result.status}: ${result.stderr}${result.stdout}`);
    return { ms, status: result.status, stdout: String(result.stdout) };
  };
  let reports = 0;
  const user = {
    base,
    home,
    project,
    env,
    node,
    /** `~/` is the home, and anything else relative starts from the project. */
    path: (file) => (file.startsWith('~') ? path.join(home, file.slice(1)) : path.resolve(project, file)),
    run: (args, options) => node([COMMAND, ...args], options),
    hook: (host, payload) =>
      node([HOOK, host], { input: JSON.stringify({ session_id: 'bench', cwd: project, ...payload }) }),
    /** As `node`, with the peak memory as `megabytes`. */
    peak(args, options) {
      const { megabytes, ...watched } = user.watched(args);
      const result = node(watched.args, { ...options, env: { ...watched.env, ...options?.env } });
      return { ...result, megabytes: megabytes() };
    },
    /** How to start Node so that `megabytes` gives its peak memory once it has ended. */
    watched(args) {
      const report = path.join(base, `peak-${reports++}`);
      return {
        args: ['--require', PEAK_REPORTER, ...args],
        env: { ...env, PEAK_FILE: report },
        cwd: project,
        megabytes: () => Number(fs.readFileSync(report, 'utf8')) / 1024,
      };
    },
    /** Writes text or bytes as they are, and anything else as JSON. */
    write(file, content) {
      const isData = typeof content !== 'string' && !ArrayBuffer.isView(content);
      fs.mkdirSync(path.dirname(user.path(file)), { recursive: true });
      fs.writeFileSync(user.path(file), isData ? JSON.stringify(content) : content);
    },
    /** Installs skills of `{id, text}`, and returns their folder. */
    install(skills, root = path.join(home, '.claude', 'skills')) {
      for (const { id, text } of skills) user.write(path.join(root, id, 'SKILL.md'), text);
      return root;
    },
    forgetCache: () => fs.rmSync(path.join(home, '.skillwright', 'cache'), { recursive: true, force: true }),
  };
  try {
    return await work(user);
  } finally {
    // A background job of the hook's may still be writing there.
    fs.rmSync(base, { recursive: true, force: true, maxRetries: 10 });
  }
}

export const isInstalled = (program) => !spawnSync(program, ['--version']).error;

export function percentile(numbers, share) {
  return numbers.toSorted((a, b) => a - b)[Math.min(numbers.length - 1, Math.floor(numbers.length * share))];
}

export const median = (numbers) => percentile(numbers, 0.5);

/** Runs two things in turn, each returning `{ms}`. Gives their median times and the median of ours over theirs. */
export function inPairs(pairs, ours, theirs) {
  const times = Array.from({ length: pairs }, (_, pair) => [ours(pair).ms, theirs(pair).ms]);
  return {
    ours: median(times.map(([a]) => a)),
    theirs: median(times.map(([, b]) => b)),
    ratio: median(times.map(([a, b]) => a / b)),
  };
}

export function folderMegabytes(folder) {
  const sizes = fs.readdirSync(folder, { recursive: true }).map((file) => fs.statSync(path.join(folder, file)).size);
  return sizes.reduce((sum, size) => sum + size, 0) / 2 ** 20;
}

/** Prints rows of like objects as a Markdown table, ready for the docs. */
export function printTable(title, rows) {
  const show = (value) =>
    typeof value === 'number'
      ? value.toFixed(Number.isInteger(value) || value >= 100 ? 0 : value >= 10 ? 1 : 2)
      : (value ?? '');
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const lines = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((column) => show(row[column])))];
  console.log(`\n${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}
