import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';

export const REPOSITORY = path.join(import.meta.dirname, '../..');
export const COMMAND = path.join(REPOSITORY, 'dist/skillwright.js');
export const HOOK = path.join(REPOSITORY, 'dist/hook.cjs');

export function skillText(name, description, { extra = '', body = `Instructions of ${name}.` } = {}) {
  return `---\nname: ${name}\ndescription: ${JSON.stringify(description)}\n${extra}---\n\n${body}\n`;
}

/**
 * A user with an empty home, an empty project and a clean environment, removed when the test ends.
 * In the paths that its methods take, `~/` is the home and anything else relative starts from the project.
 */
export function newUser(extraEnv = {}, names = { home: 'home', project: 'project' }) {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-')));
  // A background job may still be writing there.
  onTestFinished(() => vi.waitFor(() => fs.rmSync(base, { recursive: true, force: true }), 20_000));
  const home = path.join(base, names.home);
  const project = path.join(base, names.project);
  for (const folder of [home, project]) fs.mkdirSync(folder);

  const optionsWith = ({ cwd = '.', env, ...rest } = {}) => ({
    cwd: user.path(cwd),
    env: { ...user.env, ...env },
    ...rest,
  });
  const node = (args, options) =>
    spawnSync(...user.nodeLine(args), { encoding: 'utf8', maxBuffer: 2 ** 28, ...optionsWith(options) });
  /** Arguments may end in an object of `spawn` options, such as `cwd`, `env` and `input`. */
  const split = (args) => (typeof args.at(-1) === 'object' ? [args.slice(0, -1), args.at(-1)] : [args, undefined]);

  const user = {
    base,
    home,
    project,
    env: {
      HOME: home,
      USERPROFILE: home,
      PATH: process.env.PATH,
      LANG: 'C.UTF-8',
      SKILLWRIGHT_SYSTEM_ROOT: path.join(base, 'system'),
      ...extraEnv,
    },
    /** A program that is to start Node for this user, with its arguments. */
    launcher: [],
    nodeLine(args) {
      const [program, ...words] = [...user.launcher, process.execPath, ...args];
      return [program, words];
    },
    path: (file) => (file.startsWith('~') ? path.join(home, file.slice(1)) : path.resolve(project, file)),
    read: (file) => fs.readFileSync(user.path(file), 'utf8'),
    exists: (file) => fs.existsSync(user.path(file)),
    remove: (file) => fs.rmSync(user.path(file), { recursive: true }),
    /** Writes text or bytes as they are, and anything else as JSON. Returns the absolute path. */
    write(file, content) {
      const isData = typeof content !== 'string' && !Buffer.isBuffer(content);
      fs.mkdirSync(path.dirname(user.path(file)), { recursive: true });
      fs.writeFileSync(user.path(file), isData ? JSON.stringify(content, null, 2) : content);
      return user.path(file);
    },
    link(file, target) {
      fs.mkdirSync(path.dirname(user.path(file)), { recursive: true });
      fs.symlinkSync(user.path(target), user.path(file));
    },
    /** Writes a skill named after its folder. Returns the path of its SKILL.md. */
    skill: (
      folder,
      description = 'Does a job. Use when that job comes up.',
      { name = path.basename(folder), ...rest } = {},
    ) => user.write(`${folder}/SKILL.md`, skillText(name, description, rest)),
    /** Runs the real command. Returns `{status, stdout, stderr}`. */
    run(...args) {
      const [words, options] = split(args);
      return node([COMMAND, ...words], options);
    },
    /** Runs it with --json. Returns the document, with the exit status as `exit`. */
    json(...args) {
      const [words, options] = split(args);
      const { status, stdout, stderr } = node([COMMAND, ...words.slice(0, 1), '--json', ...words.slice(1)], options);
      if (!stdout) throw new Error(`No JSON, exit ${status}: ${stderr}`);
      return { ...JSON.parse(stdout), exit: status };
    },
    /** Starts the real command and returns its process. */
    start(...args) {
      const [words, options] = split(args);
      return spawn(...user.nodeLine([COMMAND, ...words]), optionsWith(options));
    },
    /** Sends one event to the real hook. A string is sent as it is. */
    hook(host, payload, options) {
      const input =
        typeof payload === 'string' ? payload : JSON.stringify({ session_id: 'one', cwd: project, ...payload });
      return node([HOOK, host], { input, ...options });
    },
  };
  return user;
}
