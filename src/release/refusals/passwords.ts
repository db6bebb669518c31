import { decode } from '../../files/read.js';
import { withoutPasswords } from '../../library/passwords.js';
import { type Problem, problemAt } from '../problem.js';

/** A plain password is told by its label alone, which is sure enough to refuse on only in settings. */
const SETTINGS = /\.(?:jsonc?|ya?ml|toml|ini|cfg|cnf|conf|properties)$/i;
/** Their keys are the names of packages, such as `password`. */
const DEPENDENCIES = /(?:^|\/)(?:(?:package|composer)\.json|(?:Cargo|pyproject)\.toml)$|lock\.\w+$/;
/** It starts the very services whose passwords it sets, so `postgres` or `admin` there gives nothing away. */
const COMPOSE = /(?:^|\/)(?:docker-)?compose(?:[._-][^/]*)?\.ya?ml$/i;
const MAX_SETTINGS_BYTES = 2 ** 18;
const LABEL = /pass|pw|secret|token|key|credential|auth|bearer|cookie|login/i;
/** Of an address, an option, a Chinese label or UTF-16, as Latin-1 shows them. In one pattern they would slow it four times. */
const SIGNS = ['@', '?', '-p', '-P', '-u', '-a', '密', '令', '\0'].map((sign) => Buffer.from(sign).toString('latin1'));

/** A quick look, which spares most data the search. Without the content, it goes by the name. */
export function mayHoldPassword(path: string, content?: Buffer): boolean {
  if (!SETTINGS.test(path) || DEPENDENCIES.test(path)) return false;
  if (!content) return true;
  const text = content.length <= MAX_SETTINGS_BYTES ? content.toString('latin1') : '';
  return LABEL.test(text) || SIGNS.some((sign) => text.includes(sign));
}

export function refusalByPassword(path: string, content: Buffer): Problem | undefined {
  if (!mayHoldPassword(path, content)) return undefined;
  const text = decode(content);
  if (withoutPasswords(COMPOSE.test(path) ? `examples/${path}` : path, text) === text) return undefined;
  const hint = 'Read it from an environment variable. If it is made up, write a stand-in such as <password>.';
  return problemAt(path, 'password', 'holds what looks like a password in use', hint);
}
