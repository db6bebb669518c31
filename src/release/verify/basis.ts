// What a package is compared with: our manifest, or else a record that another tool left.
import type { Problem } from '../problem.js';
import { GET_IT_AGAIN } from './compare.js';
import type { Listing } from './listing.js';
import type { Sheet } from './sheets.js';

export interface Basis {
  kind: 'manifest' | 'skills-lock' | 'signature' | 'install' | 'none';
  file?: string;
  /** The tree digest of whatever has no problem. */
  digest?: string;
  checked: string[];
  notChecked: string[];
  /** Whether it speaks of a file or folder that would not ship, which must then be read after all. */
  covers?: (path: string) => boolean;
  /** Whether a file or folder is known to be the user's, which is then passed over. */
  isUsersOwn?: (path: string) => boolean;
  problems: (listing: Listing, sheets: readonly Sheet[]) => Promise<Problem[]>;
}

export const wholeProblem = (code: string, message: string, hint = GET_IT_AGAIN): Problem => ({
  code,
  path: '',
  message,
  hint,
});

export const NO_BASIS: Basis = {
  kind: 'none',
  checked: [],
  notChecked: ['whether any file is missing, extra or changed'],
  problems: async () => [
    wholeProblem(
      'no_manifest',
      'There is no manifest, skills-lock.json or skill.oms.sig to compare it with.',
      'Name one with --manifest; `skillwright pack` writes it.',
    ),
  ],
};
