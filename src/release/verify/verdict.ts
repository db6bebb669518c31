// Reads a package and holds it against its record.
import fs from 'node:fs';
import path from 'node:path';
import type { Worker } from 'node:worker_threads';
import { decode, readText } from '../../files/read.js';
import { SIGNATURE_FILE } from '../../skill/names.js';
import type { Context } from '../../store/context.js';
import { sum } from '../../text/tally.js';
import type { Manifest } from '../manifest.js';
import type { Problem } from '../problem.js';
import { type Basis, NO_BASIS } from './basis.js';
import { type Examination, examine } from './examine.js';
import { listFolder, neverShips } from './folder.js';
import { installBasis } from './installed.js';
import type { Listing } from './listing.js';
import { manifestBasis } from './manifest-basis.js';
import { lockBasis, signatureBasis } from './other-records.js';
import { treeDigest } from './sheets.js';

export interface VerifyOptions {
  /** A file, or a manifest at hand. By default, whatever record lies beside or in the package. */
  manifest?: string | Manifest;
  /** In a folder, what never ships counts as extra, as in any archive. */
  strict?: boolean;
  /** Someone else wrote it, so a path that reads like this user's home gives nothing away. */
  isForeign?: boolean;
}

export interface Verification {
  ok: boolean;
  problems: Problem[];
  basis: Pick<Basis, 'kind' | 'file'>;
  /** The tree digest of the files that were read, and how many they are. */
  digest: string;
  files: number;
  checked: string[];
  notChecked: string[];
  /** What lies there and was not read, as it never ships or is the user's own. */
  passedOver: string[];
}

const MAX_SIGNATURE_BYTES = 16 * 2 ** 20;

async function judge(listing: Listing, found: Examination, basis: Basis): Promise<Verification> {
  const { sheets } = found;
  // To call every file of an unreadable archive missing would only bury the cause.
  const isComparable = found.isWhole && !listing.problems.some(({ code }) => code === 'damaged');
  const problems = [
    ...listing.problems,
    ...found.problems,
    ...(isComparable ? await basis.problems(listing, sheets) : []),
  ];
  return {
    ok: problems.length === 0,
    problems,
    basis: { kind: basis.kind, file: basis.file },
    digest: (problems.length === 0 && basis.digest) || treeDigest(sheets),
    files: sum(sheets.map(({ files }) => files)),
    checked: isComparable ? [...basis.checked, ...found.checked] : [],
    notChecked: isComparable
      ? [...basis.notChecked, ...found.notChecked]
      : ['the files, as not all of them could be read'],
    passedOver: listing.passedOver,
  };
}

function basisInFolder(context: Context, folder: string, { isForeign }: VerifyOptions): Basis {
  const signature = path.join(folder, SIGNATURE_FILE);
  const signed = () => fs.existsSync(signature) && signatureBasis(signature, readText(signature, MAX_SIGNATURE_BYTES));
  return lockBasis(folder, false) ?? (signed() || (!isForeign && installBasis(context, folder)) || NO_BASIS);
}

async function basisInArchive({ members }: Listing): Promise<Basis> {
  const signature = members.find((member) => member.path === SIGNATURE_FILE);
  if (!signature) return NO_BASIS;
  const chunks: Buffer[] = [];
  await signature.read((chunk) => chunks.push(Buffer.from(chunk)));
  return signatureBasis(SIGNATURE_FILE, decode(Buffer.concat(chunks)));
}

/** `options.manifest` is the one that was named or found. */
export async function verdictOn(
  context: Context,
  { target, isArchive, helper }: { target: string; isArchive: boolean; helper?: Worker },
  options: VerifyOptions,
): Promise<Verification> {
  const home = options.isForeign ? undefined : context.userHome;
  const { manifest } = options;
  // Another author's sample password is no leak of this user's, before an install or after it.
  const read = (listing: Listing, kind: Basis['kind']): Promise<Examination> =>
    examine(listing, home, { isThorough: home !== undefined && kind !== 'install' });
  const byRecord = async (listing: Listing, basis: Basis): Promise<Verification> =>
    judge(listing, await read(listing, basis.kind), basis);
  const byManifest = async (listing: Listing, given: string | Manifest): Promise<Verification> => {
    const subject = { target, listing, isArchive, hasRunBits: isArchive || context.platform !== 'win32' };
    // The second thread is still starting, and afterwards it would stand idle.
    const basisFor = manifestBasis(given, subject);
    const found = await read(listing, 'manifest');
    return judge(listing, found, basisFor(found));
  };

  if (isArchive) {
    const { withArchive } = await import('./archive.js');
    return withArchive(target, helper, async (listing) =>
      manifest ? byManifest(listing, manifest) : byRecord(listing, await basisInArchive(listing)),
    );
  }
  const list = ({ covers, isUsersOwn }: Partial<Basis> = {}): Listing =>
    listFolder(
      target,
      (inner) => !options.strict && (neverShips(inner) ? !covers?.(inner) : isUsersOwn?.(inner) === true),
      helper,
    );
  if (manifest) return byManifest(list(), manifest);
  const basis = basisInFolder(context, target, options);
  const first = await byRecord(list(basis), basis);
  if (first.ok || basis.kind !== 'skills-lock' || first.passedOver.length === 0) return first;
  const withLitter = lockBasis(target, true) as Basis;
  const second = await byRecord(list(withLitter), withLitter);
  return second.ok ? second : first;
}
