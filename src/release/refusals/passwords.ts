import { decode } from '../../files/read.js';
import { withoutPasswords } from '../../library/passwords.js';
import { type Problem, problemAt } from '../problem.js';

/** A plain password is told by its label alone, which is sure enough to refuse on only in settings. */
const SETTINGS = /\.(?:jsonc?|ya?ml|toml|ini|cfg|cnf|conf|properties)$/i;
/** Their keys are the names of packages, such as `password`. */
const DEPENDENCIES = /(?:^|\/)(?:(?:package|composer)\.json|(?:Cargo|pyproject)\.toml)$|lock\.\w+$/;
const MAX_SETTINGS_BYTES = 2 ** 18;

export function refusalByPassword(path: string, content: Buffer): Problem | undefined {
  if (!SETTINGS.test(path) || DEPENDENCIES.test(path) || content.length > MAX_SETTINGS_BYTES) return undefined;
  const text = decode(content);
  if (withoutPasswords(path, text) === text) return undefined;
  const hint = 'Read it from an environment variable. If it is made up, write a stand-in such as <password>.';
  return problemAt(path, 'password', 'holds what looks like a password in use', hint);
}
