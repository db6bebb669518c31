// The secrets of an environment. Their values are known, so they are found whatever their shape.
import { findSecrets, REDACTED } from './redact.js';

type Variables = Readonly<Record<string, string | undefined>>;

const SECRET_NAME =
  /(?:key|token|secret|passw(?:or)?d|passphrase|credential|cookie|[_-](?:pass|pwd|pw|pat|auth|dsn))(?:_|\d*$)|(?:key|secret|credential)s$/i;
/** Such as `SSH_AUTH_SOCK` and `TOKEN_URL`: they say where a secret is, or what kind. */
const ABOUT_A_SECRET = /_(?:file|path|dir|sock|url|endpoint|host|name|user(?:name)?|type|method|mode|provider)$/i;
/** A short value is a switch or a port, and a plain word a placeholder. Either is likely to stand in ordinary text too. */
const TOO_COMMON = /^(?:.{0,7}|[a-z]{0,11})$/s;

function secretsOf(env: Variables, named: readonly (string | undefined)[]): string[] {
  const values = Object.entries(env).flatMap(([name, value = '']) =>
    named.includes(name) || (SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name))
      ? [value.trim()]
      : // Any variable may hold an address with a password in it.
        (value.includes('://') ? findSecrets(value) : []).map(({ start, end }) =>
          value.slice(start, end).replace(/^.*?:/, ''),
        ),
  );
  // Programs print JSON, in which a quote or a line end is spelt otherwise.
  const spellings = values
    .filter((value) => !TOO_COMMON.test(value))
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1)]);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

/** Gives a function that blanks the values of the variables whose names suggest a secret, and of those `named`. */
export function environmentRedactor(
  env: Variables,
  named: readonly (string | undefined)[] = [],
): (text: string) => string {
  const secrets = secretsOf(env, named);
  return (text) => secrets.reduce((left, secret) => left.replaceAll(secret, REDACTED), text);
}

/** Applies it to every string in JSON data. */
export function inStrings<Data>(data: Data, clean: (text: string) => string): Data {
  return JSON.parse(JSON.stringify(data), (_, value) => (typeof value === 'string' ? clean(value) : value));
}
