// What a package is compared with: our manifest, or else a record that another tool left.
import { createHash } from 'node:crypto';
import { listOf } from '../../text/format.js';
import type { FileRecord, Manifest } from '../manifest.js';
import type { Problem } from '../problem.js';
import { compare, GET_IT_AGAIN } from './compare.js';
import { readFile } from './folder.js';
import type { Listing } from './listing.js';
import { inOrder, treeDigest } from './tree-digest.js';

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
  problems: (listing: Listing, files: readonly FileRecord[]) => Promise<Problem[]>;
}

export const wholeProblem = (code: string, message: string, hint = GET_IT_AGAIN): Problem => ({
  code,
  path: '',
  message,
  hint,
});

function isSameArchive(file: string, { size, sha256 }: NonNullable<Manifest['archive']>): boolean {
  const hash = createHash('sha256');
  return readFile(file, (chunk) => hash.update(chunk), size).size === size && hash.digest('hex') === sha256;
}

/** `archive` is the file that must be the very one that was packed. */
export function manifestBasis(
  manifest: Manifest,
  { file, archive, hasRunBits }: { file?: string; archive?: string; hasRunBits: boolean },
): Basis {
  const packed = archive !== undefined && manifest.archive ? { file: archive, record: manifest.archive } : undefined;
  const cited = Object.keys(manifest.evidence ?? {});
  return {
    kind: 'manifest',
    file,
    digest: manifest.digest,
    checked: [
      `each file's path, size${hasRunBits ? ', run bit' : ''} and SHA-256`,
      'that no file is missing or extra',
      'the tree digest',
      ...(packed ? ["the archive's own bytes"] : []),
    ],
    notChecked: [
      'who wrote the manifest',
      ...(hasRunBits ? [] : ['run bits, which this system does not keep']),
      ...(cited.length > 0 ? [`the evidence that the manifest cites (${listOf(cited)})`] : []),
    ],
    async problems({ members, top = manifest.name }, files) {
      const isAsFound = manifest.files === files;
      const problems = isAsFound ? [] : await compare(members, files, manifest.files, { hasRunBits });
      if (treeDigest(isAsFound ? manifest.files : inOrder(manifest.files)) !== manifest.digest)
        problems.push(wholeProblem('digest_mismatch', "The manifest's digest is not that of the files that it lists."));
      if (top !== manifest.name)
        problems.push(wholeProblem('renamed', `The archive's folder is ${top}, and not ${manifest.name}.`));
      if (problems.length === 0 && packed && !isSameArchive(packed.file, packed.record))
        problems.push(
          wholeProblem('archive_changed', 'The files are right, but this is not the archive that was packed.'),
        );
      return problems;
    },
  };
}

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
