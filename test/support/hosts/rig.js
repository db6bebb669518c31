// Runs the real hosts, offline, against a scripted model. Linux only; `.ci/setup/hosts.sh` installs them.
//
//   const user = newUser();
//   const rig = await newRig(user, ['codex']);
//   const { requests } = await rig.ask('codex', 'Hello', { script: [ADAPTERS.codex.shell('ls'), { text: 'Hi.' }] });
//   const report = await rig.json('doctor');
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { text } from 'node:stream/consumers';
import { ADAPTERS, MODEL_PORT, RIPGREP } from './adapters.js';
import { startModel } from './model.js';

export { ADAPTERS };
export const REAL_HOSTS = Object.keys(ADAPTERS);

const COMMAND = path.join(import.meta.dirname, '../../../dist/skillwright.js');
const INSIDE = path.join(import.meta.dirname, 'inside.js');
// With a process table of its own, nothing that a command starts outlives it.
const ISOLATION = ['--net', '--mount', '--pid', '--fork', '--kill-child', '--mount-proc'];

const eventsIn = (stdout) => stdout.split('\n').flatMap((line) => (line.startsWith('{"') ? [JSON.parse(line)] : []));

function linkPrograms(folder, hosts) {
  const programs = { node: process.execPath, rg: RIPGREP };
  for (const host of hosts) programs[host] = ADAPTERS[host].program;
  fs.mkdirSync(folder);
  for (const [name, program] of Object.entries(programs)) {
    if (!fs.existsSync(program)) throw new Error(`${program} is missing. Run .ci/setup/hosts.sh.`);
    fs.symlinkSync(program, path.join(folder, name));
  }
}

/**
 * Sets up the hosts for a user of `newUser`: their settings point at the model, and they alone are on the PATH.
 * The options of every method are `cwd`, `env`, `input`, `timeout` and `script`, which `model.js` describes.
 * Run one command at a time, as they share the model.
 */
export async function newRig(user, hosts = REAL_HOSTS) {
  const [bin, temporary, socket] = ['bin', 'tmp', 'model.sock'].map((name) => path.join(user.base, name));
  linkPrograms(bin, hosts);
  fs.mkdirSync(temporary);
  const model = await startModel(socket);
  const env = { ...user.env, PATH: `${bin}:/usr/bin:/bin`, TMPDIR: temporary, SHELL: '/bin/bash', TERM: 'dumb' };
  for (const host of hosts) {
    Object.assign(env, ADAPTERS[host].env);
    user.write(ADAPTERS[host].settings, ADAPTERS[host].content);
  }

  const rig = {
    model,
    env,
    /** Starts any program with loopback as its only network, and returns its process. */
    start(command, { cwd = '.', env: extra, timeout = 120_000 } = {}) {
      const asRoot = process.getuid() === 0 ? [] : ['--map-root-user'];
      return spawn('unshare', [...asRoot, ...ISOLATION, process.execPath, INSIDE, socket, MODEL_PORT, ...command], {
        cwd: user.path(cwd),
        env: { ...env, PWD: user.path(cwd), ...extra },
        timeout,
        killSignal: 'SIGKILL',
      });
    },
    /** Runs any program to its end. Returns `{status, stdout, stderr, requests}`. */
    async exec(command, { script, input, ...options } = {}) {
      if (script) model.play(script);
      const earlier = model.requests.length;
      const child = rig.start(command, options);
      child.stdin.end(input);
      const [stdout, stderr, [status]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, 'exit'),
      ]);
      return { status, stdout, stderr, requests: model.requests.slice(earlier) };
    },
    /** Gives a host one prompt, with `args` after it. Returns what `exec` does, and the host's JSON `events`. */
    async ask(host, prompt, { args = [], script = [], ...options } = {}) {
      const result = await rig.exec([host, ...ADAPTERS[host].headless(prompt), ...args], { script, ...options });
      return { ...result, events: eventsIn(result.stdout) };
    },
    /** Runs our own command where it can start the hosts. Arguments may end in the options. */
    run(...args) {
      const options = typeof args.at(-1) === 'object' ? args.pop() : undefined;
      return rig.exec([process.execPath, COMMAND, ...args], options);
    },
    /** The same with --json. Returns the document, with the exit status as `exit`. */
    async json(...args) {
      const { status, stdout, stderr } = await rig.run('--json', ...args);
      if (!stdout) throw new Error(`No JSON, exit ${status}: ${stderr}`);
      return { ...JSON.parse(stdout), exit: status };
    },
    /** Makes one call to Codex's app server, such as `skills/list` or `hooks/list`. */
    async callCodex(method, params = { cwds: [user.project] }) {
      const child = rig.start(['codex', 'app-server']);
      const ended = once(child, 'exit');
      const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
      child.stderr.resume();
      send({ id: 'hello', method: 'initialize', params: { clientInfo: { name: 'tests', version: '1' } } });
      for await (const line of readline.createInterface(child.stdout)) {
        const { id, result, error } = JSON.parse(line);
        if (error) throw new Error(error.message);
        if (id === 'hello')
          for (const message of [{ method: 'initialized' }, { id: 'call', method, params }]) send(message);
        if (id !== 'call') continue;
        child.stdin.end();
        await ended;
        return result;
      }
      throw new Error(`Codex did not answer ${method}.`);
    },
    /** Does what the user would in Codex's review screen. Returns the text that it appends to config.toml. */
    async approveCodexHooks() {
      const { data } = await rig.callCodex('hooks/list');
      const approvals = data[0].hooks
        .filter(({ trustStatus }) => trustStatus === 'untrusted')
        .map(({ key, currentHash }) => `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
      fs.appendFileSync(user.path(ADAPTERS.codex.settings), approvals.join(''));
      return approvals.join('');
    },
  };
  return rig;
}
