// What was published where. It lies in the workspace's ledger, beside the proof.
import { sha256 } from '../../files/digest.js';
import { appendEvents } from '../../ledger/append.js';
import { readLedger } from '../../ledger/read.js';
import { runBitsIn } from '../../receipts/receipt.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { ensureWorkspace, type Workspace } from '../../workspace/workspace.js';
import type { Package } from '../pack/gather.js';
import { type Bump, bumped, declaredVersion, highestOf, isLater, refuseEarlier } from '../version.js';
import type { Destination } from './destination.js';
import type { Target } from './targets.js';

export interface Publication {
  /** From `idOf`. */
  destination: string;
  target: Target;
  digest: string;
  /** Stands for which files have the run bit, where any has. The digest leaves that out. */
  runBits?: string;
  version: string;
  slug: string;
  changelog?: string;
  /** What the destination may show from now on without anyone having edited it. */
  marks: string[];
  /** It was accepted, and could not be read back yet. */
  isPending?: true;
}

const PUBLISHED = 'release.published';
const BEGUN = 'release.begun';
const VERSION_REFUSED = 'release.version-refused';
const UNPROVEN = 'release.unproven';
const FIRST_VERSION = '1.0.0';

export const idOf = ({ address }: Destination): string => sha256(address).slice(0, 16);

export const runBitsOf = ({ manifest }: Package): string | undefined => runBitsIn(manifest.files) || undefined;

/** Whether it was a release of these very bytes and run bits. */
export const isOf = (pack: Package, release: Partial<Publication> | undefined): boolean =>
  release?.digest === pack.manifest.digest && release.runBits === runBitsOf(pack);

/** The oldest first. */
export function readPublications({ folder }: Workspace): Publication[] {
  return readLedger<Publication>(folder, PUBLISHED).map(({ data }) => data);
}

export async function recordPublication(context: Context, workspace: Workspace, data: Publication): Promise<void> {
  await appendEvents(context, ensureWorkspace(workspace).folder, [{ type: PUBLISHED, data }]);
}

/** Notes what is about to be sent, so that it is known for ours even if this run never gets to record it. */
export async function recordBeginning(context: Context, workspace: Workspace, data: Publication): Promise<void> {
  await appendEvents(context, ensureWorkspace(workspace).folder, [{ type: BEGUN, data }]);
}

/** Those that were begun after the last that was recorded for their destination. They may or may not have arrived. */
export function readUnfinished({ folder }: Workspace): Publication[] {
  const ends = new Map(
    readLedger<Publication>(folder, PUBLISHED).map(({ data, sequence }) => [data.destination, sequence]),
  );
  return readLedger<Publication>(folder, BEGUN)
    .filter(({ data, sequence }) => sequence > (ends.get(data.destination) ?? 0))
    .map(({ data }) => data);
}

/** What the next run goes on with. Only the slug is left of a release whose version a destination would not have. */
type Tried = Pick<Publication, 'slug'> & Partial<Publication>;

export async function recordVersionRefused(context: Context, { folder }: Workspace, slug: string): Promise<void> {
  await appendEvents(context, folder, [{ type: VERSION_REFUSED, data: { slug } }]);
}

export function readLastTried({ folder }: Workspace): Tried | undefined {
  const types = [BEGUN, PUBLISHED, VERSION_REFUSED];
  return readLedger<Tried>(folder, 'release.').findLast(({ type }) => types.includes(type))?.data;
}

export function isRecordedUnproven({ folder }: Workspace, digest: string): boolean {
  return readLedger<{ digest: string }>(folder, UNPROVEN).some(({ data }) => data.digest === digest);
}

export async function recordUnproven(context: Context, workspace: Workspace, digest: string, gaps: readonly string[]) {
  await appendEvents(context, ensureWorkspace(workspace).folder, [{ type: UNPROVEN, data: { digest, gaps } }]);
}

/** The same bytes and run bits keep their version, even under `--bump`, so that running a command again finishes one release. */
export function versionFor(
  pack: Package,
  history: readonly Publication[],
  { version, bump }: { version?: string; bump?: Bump },
): string {
  const { name, frontmatter } = pack;
  const highest = highestOf(history.map((one) => one.version));
  if (version !== undefined) {
    const namesakes = history.filter((one) => one.version === version);
    if (namesakes.length === 0) refuseEarlier(name, version, highest);
    if (namesakes.every((one) => isOf(pack, one))) return version;
    const message = `${name} ${version} was published with other bytes or run bits.`;
    throw new SkillwrightError({ code: 'version_taken', message, hint: 'Give a new version, or use --bump.' });
  }
  const last = history.at(-1);
  if (last && isOf(pack, last)) return last.version;
  const declared = declaredVersion(frontmatter);
  if (highest === undefined) return declared && bump ? bumped(declared, bump) : (declared ?? FIRST_VERSION);
  return !bump && declared && isLater(declared, highest) ? declared : bumped(highest, bump ?? 'patch');
}
