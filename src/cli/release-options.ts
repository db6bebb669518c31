import { InvalidArgumentError } from 'commander';
import { asVersion } from '../release/version.js';

export function versionNumber(typed: string): string {
  const version = asVersion(typed);
  if (version === undefined) throw new InvalidArgumentError('Use three numbers, as in 1.2.0 or 1.2.0-beta.1.');
  return version;
}
