const SCHEME_END = Buffer.from('://');
export const AT = 0x40;
const SLASH = 0x2f;
const SPACE = 0x20;
const LONGEST_LOGIN = 200;
const LOGIN = /^[\w.%+-]*:([\w.%+!~^*=-]{10,})@([\w.-]+)/;
const NO_REAL_HOST = /^(?:localhost|127\.|0\.0\.0\.0|[^.]*$)|example|your|\.(?:test|invalid|local)$/i;

/** The passwords in addresses of real hosts, as in `postgres://admin:PASSWORD@db.corp.net`. */
export function passwordsInAddresses(bytes: Buffer): { offset: number; password: string }[] {
  const found = [];
  const lastAt = bytes.lastIndexOf(AT);
  for (
    let scheme = lastAt < 0 ? -1 : bytes.indexOf(SCHEME_END);
    scheme >= 0 && scheme < lastAt;
    scheme = bytes.indexOf(SCHEME_END, scheme + 1)
  ) {
    const offset = scheme + SCHEME_END.length;
    // Nearly every address comes to a slash or a space first, and is never made into text.
    let end = offset;
    while (end < offset + LONGEST_LOGIN && (bytes[end] ?? 0) > SPACE && bytes[end] !== SLASH && bytes[end] !== AT)
      end++;
    if (bytes[end] !== AT) continue;
    const [, password, host = ''] = LOGIN.exec(bytes.toString('latin1', offset, end + LONGEST_LOGIN)) ?? [];
    if (password && !NO_REAL_HOST.test(host)) found.push({ offset, password });
  }
  return found;
}
