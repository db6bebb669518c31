import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { listOf } from '../../text/format.js';
import { type Manifest, readManifest } from '../manifest.js';
import type { Problem } from '../problem.js';
import { type Basis, wholeProblem } from './basis.js';
import { compare, GET_IT_AGAIN } from './compare.js';
import type { Examination } from './examine.js';
import { readFile } from './folder.js';
import type { Listing } from './listing.js';
import { treeDigest } from './tree-digest.js';

/** What is verified. */
export interface Subject {
  target: string;
  isArchive: boolean;
  hasRunBits: boolean;
  listing: Listing;
}

const OWN_BYTES = "the archive's own bytes";

function isSameArchive(file: string, { size, sha256 }: NonNullable<Manifest['archive']>): boolean {
  const hash = createHash('sha256');
  return readFile(file, (chunk) => hash.update(chunk), size).size === size && hash.digest('hex') === sha256;
}

/** With another name and another SKILL.md it may well be another skill, which no new copy would mend. */
function advised(problems: Problem[], name: string, manifest: Manifest): Problem[] {
  if (name === manifest.name || !problems.some(({ path }) => path === 'SKILL.md')) return problems;
  const hint = `The manifest is of ${manifest.name}. If this is another skill, name its own manifest; if not, get it again.`;
  return problems.map((problem) => (problem.hint === GET_IT_AGAIN ? { ...problem, hint } : problem));
}

/** `given` is a file, or a manifest at hand. A file is read only now: to see that it lists what was `found` is far quicker than to parse it. */
export function manifestBasis(given: string | Manifest, subject: Subject, found: Examination): Basis {
  const { target, isArchive, hasRunBits, listing } = subject;
  const file = typeof given === 'string' ? given : undefined;
  // Only with no problem are the files all the members, and their paths safe and distinct.
  const sound = found.problems.length === 0 ? found.files : undefined;
  const { manifest, isAsFound } =
    typeof given === 'string' ? readManifest(given, sound) : { manifest: given, isAsFound: false };
  // The archive of a well-known index holds the same files in another layout.
  const isRepacked = listing.top === undefined && /\.zip$/i.test(target);
  const packed = isArchive && !isRepacked ? manifest.archive : undefined;
  const cited = Object.keys(manifest.evidence ?? {});
  return {
    kind: 'manifest',
    file,
    digest: manifest.digest,
    checked: [
      `each file's path, size${hasRunBits ? ', run bit' : ''} and SHA-256`,
      'that no file is missing or extra',
      'the tree digest',
      ...(packed ? [OWN_BYTES] : []),
    ],
    notChecked: [
      'who wrote the manifest',
      ...(isArchive && !packed ? [OWN_BYTES] : []),
      ...(hasRunBits ? [] : ['run bits, which this system does not keep']),
      ...(cited.length > 0 ? [`the evidence that the manifest cites (${listOf(cited)})`] : []),
    ],
    async problems({ members, top }, files) {
      const problems = isAsFound ? [] : await compare(members, files, manifest.files, { hasRunBits });
      if (top !== undefined && top !== manifest.name)
        problems.unshift(wholeProblem('renamed', `The archive's folder is ${top}, and not ${manifest.name}.`));
      // Whatever is named above makes it another archive too.
      if (problems.length === 0 && packed && !isSameArchive(target, packed))
        problems.push(
          wholeProblem('archive_changed', 'The files are right, but this is not the archive that was packed.'),
        );
      if (treeDigest(manifest.files) !== manifest.digest)
        problems.push(wholeProblem('digest_mismatch', "The manifest's digest is not that of the files that it lists."));
      return advised(problems, top ?? basename(target), manifest);
    },
  };
}
