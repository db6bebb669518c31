// The verifier lists and hashes with code of its own, so that a fault in the packer cannot hide itself.
import fs from 'node:fs';
import path from 'node:path';
import { decode, readText } from '../../files/read.js';
import { type Context, resolvePath } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import {
  ARCHIVE_ENDING,
  type FileRecord,
  MANIFEST_ENDING,
  type Manifest,
  manifestBeside,
  readManifest,
} from '../manifest.js';
import type { Problem } from '../problem.js';
import { type Basis, manifestBasis, NO_BASIS } from './basis.js';
import { examine } from './examine.js';
import { listFolder, neverShips } from './folder.js';
import { installBasis } from './installed.js';
import type { Listing } from './listing.js';
import { lockBasis, SIGNATURE_FILE, signatureBasis } from './other-records.js';
import { treeDigest } from './tree-digest.js';

export interface VerifyOptions {
  /** A file, or a manifest at hand. By default, whatever record lies beside or in the package. */
  manifest?: string | Manifest;
  /** In a folder, what never ships counts as extra too. In an archive it does anyway. */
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
const ONLY_THOROUGH = 'plain passwords in settings, and the inside of ZIP, gzip and tar files';

/** A manifest is read after the files, as it is far quicker to see that it lists them than to parse it. */
type LateBasis = (sound: FileRecord[] | undefined) => Basis;

function findManifest(
  context: Context,
  target: string,
  { manifest }: VerifyOptions,
): ((checks: { archive?: string; hasRunBits: boolean }) => LateBasis) | undefined {
  if (typeof manifest === 'object') return (checks) => () => manifestBasis(manifest, checks);
  const file = manifest === undefined ? manifestBeside(target) : resolvePath(context, manifest);
  if (fs.existsSync(file)) return (checks) => (sound) => manifestBasis(readManifest(file, sound), { file, ...checks });
  if (manifest === undefined) return undefined;
  throw new SkillwrightError({ code: 'not_found', message: `${file} does not exist.`, hint: 'Check the path.' });
}

async function judge(listing: Listing, record: Basis | LateBasis, home: string | undefined): Promise<Verification> {
  // Another author's sample password is no leak of this user's, before an install or after it.
  const isThorough = home !== undefined && (typeof record === 'function' || record.kind !== 'install');
  const { files, problems: refusals, isWhole, notChecked } = await examine(listing.members, home, isThorough);
  const basis = typeof record === 'function' ? record(refusals.length === 0 ? files : undefined) : record;
  // To call every file of an unreadable archive missing would only bury the cause.
  const isComparable = isWhole && !listing.problems.some(({ code }) => code === 'damaged');
  const problems = [...listing.problems, ...refusals, ...(isComparable ? await basis.problems(listing, files) : [])];
  const screened = `names, links, sizes, secrets and private files${home ? ', and paths of your home folder' : ''}`;
  return {
    ok: problems.length === 0,
    problems,
    basis: { kind: basis.kind, file: basis.file },
    digest: (problems.length === 0 && basis.digest) || treeDigest(files),
    files: files.length,
    checked: isComparable ? [...basis.checked, screened, ...(isThorough ? [ONLY_THOROUGH] : [])] : [],
    notChecked: isComparable
      ? [...basis.notChecked, ...(isThorough ? notChecked : [ONLY_THOROUGH])]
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
  await signature.read((chunk) => chunks.push(chunk));
  return signatureBasis(SIGNATURE_FILE, decode(Buffer.concat(chunks)));
}

/** A manifest, or the folder that `pack` wrote, is easily named in place of the archive. */
function refuseNeighbour(target: string, isFolder: boolean): void {
  const beside = target.endsWith(MANIFEST_ENDING) && target.slice(0, -MANIFEST_ENDING.length) + ARCHIVE_ENDING;
  const names = isFolder ? fs.readdirSync(target) : [];
  const inside =
    !names.some((name) => /^skill\.md$/i.test(name)) && names.find((name) => name.endsWith(ARCHIVE_ENDING));
  const archive = beside || (inside && path.join(target, inside));
  if (!archive) return;
  const message = `${target} is neither an archive nor a skill's folder.`;
  throw new SkillwrightError({ code: 'not_a_package', message, hint: `Name the archive, ${archive}.` });
}

/** Checks an archive or a folder against its record, and for all that `pack` refuses. A bad record throws. */
export async function verify(context: Context, typed: string, options: VerifyOptions = {}): Promise<Verification> {
  const target = resolvePath(context, typed);
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (!stats) {
    const hint = "Name a .skill archive or a skill's folder.";
    throw new SkillwrightError({ code: 'not_found', message: `${target} does not exist.`, hint });
  }
  refuseNeighbour(target, stats.isDirectory());
  const home = options.isForeign ? undefined : context.userHome;
  const found = findManifest(context, target, options);
  if (stats.isDirectory()) {
    const list = ({ covers, isUsersOwn }: Partial<Basis> = {}): Listing =>
      listFolder(
        target,
        (inner) => !options.strict && (neverShips(inner) ? !covers?.(inner) : isUsersOwn?.(inner) === true),
      );
    if (found) return judge(list(), found({ hasRunBits: context.platform !== 'win32' }), home);
    const against = (record: Basis): Promise<Verification> => judge(list(record), record, home);
    const basis = basisInFolder(context, target, options);
    const first = await against(basis);
    if (first.ok || basis.kind !== 'skills-lock' || first.passedOver.length === 0) return first;
    const second = await against(lockBasis(target, true) as Basis);
    return second.ok ? second : first;
  }
  const { withArchive } = await import('./archive.js');
  return withArchive(target, async (listing) => {
    // The archive of a well-known index holds the same files in another layout.
    const archive = listing.top === undefined && /\.zip$/i.test(target) ? undefined : target;
    return judge(listing, found?.({ archive, hasRunBits: true }) ?? (await basisInArchive(listing)), home);
  });
}
