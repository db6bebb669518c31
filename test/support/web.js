import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A loopback server for one test. It notes each request, and a user may fetch from it only after `trust(user)`. */
export async function startServer(handler) {
  const requests = [];
  const server = http.createServer((request, response) => {
    requests.push({ url: request.url, headers: request.headers });
    handler(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const host = `127.0.0.1:${server.address().port}`;
  const trust = (user, ...others) =>
    user.write('~/.skillwright/config.yaml', { network: { privateHosts: [host, ...others] } });
  return { host, url: `http://${host}`, requests, trust };
}

/** Like `user.json`, but this process stays free to answer the command's requests. */
export async function jsonWhileServing(user, ...args) {
  const child = user.start('--json', ...args);
  const [output, [exit]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  return { ...JSON.parse(output), exit };
}
