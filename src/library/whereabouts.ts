import { RELOCATION_VARIABLES } from '../hosts/host.js';
import type { Context } from '../store/context.js';
import { hashName } from '../text/hash.js';

/** A name for where the hosts keep their files. Two environments that move them differently get separate caches. */
export function whereabouts({ userHome, env }: Context): string {
  return hashName([userHome, ...RELOCATION_VARIABLES.map((variable) => env[variable] ?? '')].join('\0'));
}
