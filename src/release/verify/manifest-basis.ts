import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { listOf } from '../../text/format.js';
import { type FileRecord, type Manifest, type ManifestHead, readHead, readManifest } from '../manifest.js';
import type { Problem } from '../problem.js';
import { type Basis, wholeProblem } from './basis.js';
import { compare, GET_IT_AGAIN } from './compare.js';
import type { Examination } from './examine.js';
import { readFile } from './folder.js';
import type { Listing } from './listing.js';
import { inOrder, sheetOf, treeDigest } from './sheets.js';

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
function advised(problems: Problem[], name: string, manifest: ManifestHead): Problem[] {
  if (name === manifest.name || !problems.some(({ path }) => path === 'SKILL.md')) return problems;
  const hint = `The manifest is of ${manifest.name}. If this is another skill, name its own manifest; if not, get it again.`;
  return problems.map((problem) => (problem.hint === GET_IT_AGAIN ? { ...problem, hint } : problem));
}

/** `files` is absent where the manifest lists just what was found. */
type Recorded = ManifestHead & { files?: FileRecord[] };

function recordIn(file: string): (found: Examination) => Recorded {
  const headAbove = readHead(file);
  // Only with no problem are the files all the members, and their paths safe and distinct.
  return ({ sheets, problems }) =>
    (problems.length === 0 && headAbove(sheets.map(({ records }) => records))) || readManifest(file);
}

/** `given` is a file, or a manifest at hand. What can be read of it before the examination is read at once. */
export function manifestBasis(given: string | Manifest, subject: Subject): (found: Examination) => Basis {
  if (typeof given !== 'string') return () => basisOn(given, subject);
  const recordFor = recordIn(given);
  return (found) => basisOn(recordFor(found), subject, given);
}

function basisOn(manifest: Recorded, subject: Subject, file?: string): Basis {
  const { target, isArchive, hasRunBits, listing } = subject;
  const { files } = manifest;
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
    async problems({ members, top }, sheets) {
      const problems = files ? await compare(members, sheets, files, { hasRunBits }) : [];
      if (top !== undefined && top !== manifest.name)
        problems.unshift(wholeProblem('renamed', `The archive's folder is ${top}, and not ${manifest.name}.`));
      // Whatever is named above makes it another archive too.
      if (problems.length === 0 && packed && !isSameArchive(target, packed))
        problems.push(
          wholeProblem('archive_changed', 'The files are right, but this is not the archive that was packed.'),
        );
      if (treeDigest(files ? [sheetOf(inOrder(files))] : sheets) !== manifest.digest)
        problems.push(wholeProblem('digest_mismatch', "The manifest's digest is not that of the files that it lists."));
      return advised(problems, top ?? basename(target), manifest);
    },
  };
}
