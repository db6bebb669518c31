// Who may ask, and what the page may do.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { sha256 } from '../files/digest.js';

export const LOOPBACK = '127.0.0.1';

const AGAIN = 'Open the address that `skillwright ui` printed.';
const [NONE, SELF] = [["'none'"], ["'self'"]];

export const newSecret = (): string => randomBytes(24).toString('base64url');

export function isSecret(given: string, secret: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(secret)));
}

/** Nothing remote, nothing inline, and no way to turn a string into markup or code. */
export const strictHeaders: MiddlewareHandler = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
  contentSecurityPolicy: {
    ...{ defaultSrc: NONE, baseUri: NONE, formAction: NONE, frameAncestors: NONE },
    ...{ scriptSrc: SELF, styleSrc: SELF, imgSrc: SELF, connectSrc: SELF },
    requireTrustedTypesFor: ["'script'"],
  },
});

/** Another site can reach our port through the user's browser, and even under a name of its own. */
export const ownOriginOnly: MiddlewareHandler<{ Bindings: HttpBindings }> = async (exchange, next) => {
  const port = exchange.env.incoming.socket.localPort;
  const { host, origin } = exchange.req.header();
  const isOurs = [LOOPBACK, 'localhost'].some((name) => new URL(`http://${name}:${port}`).host === host);
  if (isOurs && (origin === undefined || origin === `http://${host}`)) return next();
  const message = 'The request names another host, or comes from another site.';
  return exchange.json({ error: { code: 'foreign_origin', message, hint: AGAIN } }, 403);
};

export function tokenOnly(token: string): MiddlewareHandler {
  return async (exchange, next) => {
    const [, given = ''] = /^bearer +(\S+)$/i.exec(exchange.req.header('authorization') ?? '') ?? [];
    if (isSecret(given, token)) return next();
    const error = { code: 'bad_token', message: "The dashboard's key is missing or out of date.", hint: AGAIN };
    return exchange.json({ error }, 401, { 'WWW-Authenticate': 'Bearer' });
  };
}
