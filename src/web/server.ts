import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { type Context as Exchange, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { getMimeType } from 'hono/utils/mime';
import { SkillwrightError, systemCode } from '../store/errors.js';
import { installedFile } from '../store/installation.js';
import { formatBytes } from '../text/format.js';
import { ENDPOINTS, isEndpoint, type Setup } from './endpoints.js';
import { isSecret, LOOPBACK, newSecret, ownOriginOnly, strictHeaders, tokenOnly } from './guard.js';
import { Lanes } from './lanes.js';

export interface Dashboard {
  url: string;
  /** Leads to `url` once. Other users of the machine can read a browser's command line, so that gets this one. */
  entrance: string;
  close: () => Promise<void>;
}

const MAX_REQUEST_BYTES = 2 ** 20;

function refuse(exchange: Exchange, status: 404 | 405 | 413, code: string, message: string): Response {
  // The request's body is left unread, so its connection cannot serve another.
  exchange.header('Connection', 'close');
  return exchange.json({ error: { code, message, hint: 'docs/dashboard.md lists what can be asked.' } }, status);
}

const notFound = (exchange: Exchange): Response =>
  refuse(exchange, 404, 'not_found', 'There is nothing at this address.');

async function answer(exchange: Exchange, lanes: Lanes): Promise<Response> {
  const { req: request } = exchange;
  const name = request.param('name') ?? '';
  if (!isEndpoint(name)) return notFound(exchange);
  const isPost = request.method === 'POST';
  if (ENDPOINTS[name].writes && !isPost) return refuse(exchange, 405, 'usage', 'An action takes POST.');
  const { status, json } = await lanes.ask(name, isPost ? await request.text() : JSON.stringify(request.query()));
  return exchange.body(json, status, { 'Content-Type': 'application/json', 'Cache-Control': 'no-store' });
}

function application(lanes: Lanes, token: string, ticket: string): Hono<{ Bindings: HttpBindings }> {
  const folder = installedFile('web');
  // Read now, so that an upgrade cannot pull a file from under an open page.
  const assets = new Map(
    fs.readdirSync(folder).map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]),
  );
  const tooLarge = `A request holds up to ${formatBytes(MAX_REQUEST_BYTES)}.`;
  let isTicketUsed = false;
  return new Hono<{ Bindings: HttpBindings }>()
    .use(strictHeaders, ownOriginOnly)
    .use('/api/*', tokenOnly(token))
    .use(bodyLimit({ maxSize: MAX_REQUEST_BYTES, onError: (exchange) => refuse(exchange, 413, 'too_large', tooLarge) }))
    .on(['GET', 'POST'], '/api/:name', (exchange) => answer(exchange, lanes))
    .get('/enter/:ticket', (exchange) => {
      if (isTicketUsed || !isSecret(exchange.req.param('ticket'), ticket)) return exchange.redirect('/');
      isTicketUsed = true;
      return exchange.redirect(`/?token=${token}`);
    })
    .get('/:file?', (exchange) => {
      const file = exchange.req.param('file') ?? 'index.html';
      const text = assets.get(file);
      if (text === undefined) return notFound(exchange);
      return exchange.body(text, 200, { 'Content-Type': getMimeType(file) ?? '', 'Cache-Control': 'no-cache' });
    })
    .notFound(notFound);
}

export async function startDashboard(setup: Setup, port: number): Promise<Dashboard> {
  const [token, ticket] = [newSecret(), newSecret()];
  const lanes = new Lanes(setup);
  const server = createServer(getRequestListener(application(lanes, token, ticket).fetch));
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (cause) {
    const why = systemCode(cause) === 'EADDRINUSE' ? 'is in use' : 'cannot be opened';
    const hint = 'Give another with --port, or leave that out to take any free one.';
    throw new SkillwrightError({
      code: 'port_unavailable',
      kind: 'blocked',
      message: `Port ${port} ${why}.`,
      hint,
      cause,
    });
  }
  lanes.warmUp();
  const origin = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/?token=${token}`,
    entrance: `${origin}/enter/${ticket}`,
    async close() {
      server.close();
      await lanes.close();
      server.closeAllConnections();
    },
  };
}
