import { sha256 } from '../../files/digest.js';
import { stepsTo } from '../../files/route.js';
import { digestOfFiles, scanTree } from '../../files/tree.js';
import { whyLeftOut } from '../../skill/digest.js';
import { isDisposable } from '../../skill/left-out.js';
import type { Context } from '../../store/context.js';
import type { Manifest } from '../manifest.js';
import type { Package } from '../pack/gather.js';
import { privacyByName } from '../refusals/names.js';
import type { Update } from '../update.js';

/** What is being published. */
export interface Release {
  context: Context;
  pack: Package;
  version: string;
  changelog?: string;
  slug: string;
  /** A verified copy of the package, in a folder of the skill's name. */
  copy: string;
  scratch: string;
}

/** What a destination holds. */
export interface Holding {
  /** Changes whenever what lies there does. Absent where nothing does. */
  mark?: string;
  /** It holds the package's files. */
  hasFiles: boolean;
  /** Though it holds them, something is left to do, such as a tag. */
  isUnfinished?: boolean;
  /** It keeps a history, so what we published and is gone was taken out on purpose. */
  hasHistory?: boolean;
  /** Whatever differs there, the author's own working copy has it already. */
  isMerged?: boolean;
  /** The snapshot that a link would lead to. It was edited through another link, and `mark` is then of that. */
  sharedSnapshot?: string;
  /** The files that differ from the package's, where that can be told. */
  differing?: string[];
}

interface Place {
  /** The skill's place there, free of credentials. It tells one destination from another. */
  address: string;
  look: () => Promise<Holding>;
}

/** One that is written through a change. */
export interface LocalDestination extends Place {
  kind: 'copy' | 'link';
  update: (options: { isOverwriting: boolean }) => Update;
}

export interface RemoteDestination extends Place {
  kind: 'git' | 'ssh' | 'clawhub';
  needsNetwork: boolean;
  /** What sending does, completing "This will ...". */
  action: string;
  /** What the user should know before they agree. */
  notes?: string[];
  /** Sends on top of what `look` saw last. Returns a mark if what was sent cannot be seen there yet. */
  send: (options: { isOverwriting: boolean }) => Promise<{ pendingMark?: string }>;
}

export type Destination = LocalDestination | RemoteDestination;

type Listed = Omit<Manifest['files'][number], 'size'>;

/** Keys, logins, memory, cases and caches beside a published skill are no edit of it, and stay. A repository is one. */
export function isBystander(inner: string): boolean {
  const reasons = stepsTo(inner).map(whyLeftOut);
  return reasons.includes('version control') ? isDisposable(inner) : reasons.some(Boolean) || !!privacyByName(inner);
}

/** Compares the files at a destination with the package's. */
export function holdingOf({ context, pack: { manifest } }: Release, found: readonly Listed[]): Holding {
  const hasRunBits = context.platform !== 'win32';
  const withRunBit = ({ path, sha256: hash, executable }: Listed) => ({
    path,
    sha256: hasRunBits && executable ? sha256(`runs ${hash}`) : hash,
  });
  const [theirs, ours] = [found.map(withRunBit), manifest.files.map(withRunBit)];
  const hashes = (files: typeof ours) => new Map(files.map((file) => [file.path, file.sha256]));
  const [there, here] = [hashes(theirs), hashes(ours)];
  const differing = [...new Set([...here.keys(), ...there.keys()])].filter(
    (path) => here.get(path) !== there.get(path),
  );
  return { mark: found.length > 0 ? digestOfFiles(theirs) : undefined, hasFiles: differing.length === 0, differing };
}

/** The files in a folder on this machine. A link or an unreadable file counts as a file that differs. */
export function filesAt(folder: string, leaveOut: (inner: string) => boolean): Listed[] {
  // A folder is asked about as one, since a file and a folder of one name may be of different kinds.
  const { files, refused } = scanTree(folder, {
    leaveOut: (inner, entry) => leaveOut(entry.isDirectory() ? `${inner}/` : inner),
  });
  return [...files, ...refused.map(({ path, code }) => ({ path: path.slice(folder.length + 1), sha256: code }))];
}
