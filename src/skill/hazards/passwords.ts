const AT = 0x40;
const SLASH = 0x2f;
const COLON = 0x3a;
const SPACE = 0x20;
const LONGEST_LOGIN = 200;
const LOGIN = /^[\w.%+-]*:([\w.%+!~^*=-]{10,})@([\w.-]+)/;
const NO_REAL_HOST = /^(?:localhost|127\.|0\.0\.0\.0|[^.]*$)|example|your|\.(?:test|invalid|local)$/i;

const isInLogin = (byte: number): boolean => byte > SPACE && byte !== SLASH && byte !== AT;

/** Where the next login of an address starts, or -1. It reads back from each `@`, which is rarer than an address. */
export function nextLogin(bytes: Buffer, from: number): number {
  for (let at = bytes.indexOf(AT, from); at >= 0; at = bytes.indexOf(AT, at + 1)) {
    let start = at;
    while (start > at - LONGEST_LOGIN && isInLogin(bytes[start - 1] ?? 0)) start--;
    if (start >= from && bytes[start - 1] === SLASH && bytes[start - 2] === SLASH && bytes[start - 3] === COLON)
      return start;
  }
  return -1;
}

/** The passwords in addresses of real hosts, as in `postgres://admin:PASSWORD@db.corp.net`. */
export function passwordsInAddresses(bytes: Buffer): { offset: number; password: string }[] {
  const found = [];
  for (let offset = nextLogin(bytes, 0); offset >= 0; offset = nextLogin(bytes, offset + 1)) {
    const [, password, host = ''] = LOGIN.exec(bytes.toString('latin1', offset, offset + 2 * LONGEST_LOGIN)) ?? [];
    if (password && !NO_REAL_HOST.test(host)) found.push({ offset, password });
  }
  return found;
}
