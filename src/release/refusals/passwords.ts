import { decode } from '../../files/read.js';
import { firstRealPassword, withoutPasswords } from '../../library/passwords.js';
import { lineAt } from '../../text/edits.js';
import { type Problem, problemAt } from '../problem.js';

/** A plain password is told by its label alone, which is sure enough to refuse any value on only in settings. */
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

const HINT = 'Read it from an environment variable. If it is made up, write a stand-in such as <password>.';

/** In a page or a script. Only the packer searches those: it takes several times as long as hashing them. */
export function refusalByPasswordInText(path: string, content: Buffer): Problem | undefined {
  if (SETTINGS.test(path) || DEPENDENCIES.test(path) || content.length > MAX_SETTINGS_BYTES) return undefined;
  const text = decode(content);
  const start = text.includes('\0') ? undefined : firstRealPassword(path, text);
  if (start === undefined) return undefined;
  return problemAt(path, 'password', `holds what looks like a password in use, on line ${lineAt(text, start)}`, HINT);
}

export function refusalByPassword(path: string, content: Buffer): Problem | undefined {
  if (!mayHoldPassword(path, content)) return undefined;
  const text = decode(content);
  if (withoutPasswords(COMPOSE.test(path) ? `examples/${path}` : path, text) === text) return undefined;
  return problemAt(path, 'password', 'holds what looks like a password in use', HINT);
}
