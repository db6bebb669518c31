// Debian's Redis and PostgreSQL, each in a scratch folder on a free loopback port until the test ends.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Resolves once the process has printed something that fits. */
export function hasSaid(child, pattern) {
  return new Promise((resolve, reject) => {
    let said = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (data) => {
        said += data;
        if (pattern.test(said)) resolve();
      });
    }
    child.on('error', reject).on('exit', () => reject(new Error(`It ended early: ${said}`)));
  });
}

async function serve(program, args, options) {
  const child = spawn(program, args, options);
  const ended = once(child, 'exit');
  const stop = async () => {
    child.kill('SIGINT');
    await ended;
    fs.rmSync(options.cwd, { recursive: true, force: true });
  };
  onTestFinished(stop);
  await hasSaid(child, /ready to accept connections/i);
  return stop;
}

const scratch = () => fs.mkdtempSync(path.join(os.tmpdir(), 'skillwright-queue-'));

export const SERVERS = {
  async redis() {
    const port = await freePort();
    const stop = await serve('redis-server', ['--bind', '127.0.0.1', '--port', port, '--save', ''], { cwd: scratch() });
    return { url: `redis://127.0.0.1:${port}`, stop };
  },
  async postgres() {
    const [port, cwd] = [await freePort(), scratch()];
    const bin = path.join('/usr/lib/postgresql', fs.readdirSync('/usr/lib/postgresql').at(-1), 'bin');
    // PostgreSQL refuses to run as root.
    const idOf = (which) => Number(execFileSync('id', [which, 'postgres']));
    const owner = process.getuid() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : {};
    if (owner.uid) fs.chownSync(cwd, owner.uid, owner.gid);
    execFileSync(
      `${bin}/initdb`,
      ['--pgdata', 'data', '--username', 'tests', '--auth', 'trust', '--encoding', 'UTF8', '--no-sync'],
      { cwd, ...owner },
    );
    const stop = await serve(`${bin}/postgres`, ['-D', 'data', '-h', '127.0.0.1', '-p', port, '-k', cwd, '-F'], {
      cwd,
      ...owner,
    });
    return { url: `postgres://tests@127.0.0.1:${port}/postgres`, stop };
  },
};
