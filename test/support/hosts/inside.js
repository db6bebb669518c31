// Runs one command inside a network that has only loopback: node inside.js SOCKET PORT COMMAND...
// The model stays outside, in the test's process, and is reached through its socket file.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import net from 'node:net';
import { pipeline } from 'node:stream';

const MACHINE_SETTINGS = ['/etc/claude-code', '/etc/codex', '/etc/gemini-cli', '/etc/opencode'];
const [socket, port, program, ...args] = process.argv.slice(2);
const system = { env: { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' } };

execFileSync('ip', ['link', 'set', 'lo', 'up'], system);
for (const folder of MACHINE_SETTINGS.filter(fs.existsSync))
  execFileSync('mount', ['-t', 'tmpfs', 'none', folder], system);

net
  .createServer((client) => pipeline(client, net.connect(socket), client, () => undefined))
  .listen(Number(port), '127.0.0.1', () => {
    spawn(program, args, { stdio: 'inherit' }).on('exit', (status) => process.exit(status ?? 1));
  });
