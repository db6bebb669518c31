import path from 'node:path';
import { crc32 } from 'node:zlib';
import { isInside, realPath } from '../files/paths.js';
import { isUnchanged, MISSING, type Watched } from '../files/stamp.js';
import { areUnchanged, packStamps, type Stamped, stampMany } from '../files/stamp-many.js';
import { readCache, writeCache } from '../store/cache.js';
import type { Context } from '../store/context.js';
import type { Diagnostic } from '../store/errors.js';
import { hashText } from '../text/hash.js';
import type { Root } from './skill.js';
import type { Shelf } from './survey.js';
import { type Found, type Walk, walkRoots } from './walk.js';

/** The skills on a shelf as they are now, none of them read yet. */
export interface Scan {
  shelf: Shelf;
  /** For each skill, a number that changes when its file, its place or its root does. */
  keys: Float64Array;
  /** The stamp of each skill's Markdown file. */
  stamps: Float64Array;
  /** Changes when a skill comes, goes or is reached in another way. */
  layout: number;
  /** Nobody may change what it gives. */
  at: (position: number) => Found;
  /** The folders that a new skill can appear in. */
  outer: Watched;
  /** The skills' files and, after a thorough scan, what lies around them. */
  stamped: Stamped[];
  diagnostics: Diagnostic[];
}

/** A walk in a few long strings and arrays, which load in milliseconds however many skills there are. */
interface StoredWalk {
  /** What the walk depended on besides the disk. */
  basis: number;
  /** Joined by NUL. */
  files: string;
  /** A JSON line for each `Found`, less its file. */
  details: Uint8Array;
  /** Where each skill's file and its details end. */
  fileEnds: Uint32Array;
  detailEnds: Uint32Array;
  placeHashes: Float64Array;
  outer: Watched;
  diagnostics: Diagnostic[];
}

/** Past this many skills, only a thorough scan looks for changes inside their folders besides SKILL.md. */
const MAX_ALWAYS_THOROUGH = 20_000;

function endsOf(lengths: readonly number[]): Uint32Array {
  let end = 0;
  return Uint32Array.from(lengths, (length) => {
    end += length;
    return end;
  });
}

function compact({ found, outer, diagnostics }: Walk, roots: readonly Root[], basis: number): StoredWalk {
  const rootHashes = roots.map((root) => hashText(JSON.stringify(root)));
  const details = found.map(({ file: _, ...rest }) => JSON.stringify(rest));
  // A root counts by what it is, not by its position, so a new root leaves the other skills' keys alone.
  const hashOf = ({ file, places, linkedFile, openAiStamp }: Found): number =>
    hashText(
      `${file}${linkedFile}${openAiStamp}${places.map(({ root, route, outer }) => `${rootHashes[root]}${route}${outer}`)}`,
    );
  return {
    basis,
    files: found.map(({ file }) => file).join('\0'),
    details: Buffer.from(details.join('')),
    fileEnds: endsOf(found.map(({ file }) => file.length + 1)),
    detailEnds: endsOf(details.map((line) => Buffer.byteLength(line))),
    placeHashes: Float64Array.from(found, hashOf),
    outer,
    diagnostics,
  };
}

function expand(shelf: Shelf, walk: StoredWalk, stamps: Float64Array, inner?: Stamped): Scan {
  const details = Buffer.from(walk.details.buffer, walk.details.byteOffset, walk.details.length);
  const parse = (position: number): Found => ({
    file: walk.files.slice(walk.fileEnds[position - 1] ?? 0, (walk.fileEnds[position] as number) - 1),
    ...JSON.parse(details.toString('utf8', walk.detailEnds[position - 1] ?? 0, walk.detailEnds[position])),
  });
  const found: Found[] = [];
  return {
    shelf,
    stamps,
    // Dividing keeps the sum as fine-grained as the stamp.
    keys: stamps.map((stamp, position) => stamp + (walk.placeHashes[position] as number) / 2 ** 12),
    layout: crc32(walk.placeHashes),
    at(position) {
      found[position] ??= parse(position);
      return found[position];
    },
    outer: walk.outer,
    stamped: [{ paths: walk.files, stamps }, ...(inner ? [inner] : [])],
    diagnostics: walk.diagnostics,
  };
}

/** A cloned repository must not link us to a private file: its skills stay in the project or among the user's own. */
function boundary({ project }: Shelf, user: Scan | undefined): (real: string, root: Root) => boolean {
  if (project === undefined) return () => true;
  const allowed = [project, ...(user?.shelf.roots ?? []).flatMap((root) => realPath(root.path) ?? [])];
  const isUserSkill = (real: string): boolean =>
    user?.keys.some((_, position) => isInside(path.dirname(user.at(position).file), real)) ?? false;
  return (real, root) =>
    root.source !== undefined || allowed.some((folder) => isInside(folder, real)) || isUserSkill(real);
}

function scanShelf(context: Context, shelf: Shelf, thorough: boolean, user?: Scan): Scan {
  const [walkName, innerName] = [`${shelf.name}/walk`, `${shelf.name}/inner`];
  const basis = hashText(JSON.stringify([shelf, shelf.roots.map((root) => realPath(root.path)), user?.outer]));
  const stored = readCache<StoredWalk>(context, walkName);
  if (stored?.basis === basis && isUnchanged(stored.outer)) {
    const stamps = stampMany(stored.files, stored.fileEnds.length);
    const skipsInner = !thorough && stamps.length > MAX_ALWAYS_THOROUGH && !stamps.includes(MISSING);
    const inner = skipsInner ? undefined : readCache<Stamped>(context, innerName);
    if (skipsInner || (inner && areUnchanged(inner))) return expand(shelf, stored, stamps, inner);
  }
  const walk = walkRoots(shelf.roots, boundary(shelf, user));
  const fresh = compact(walk, shelf.roots, basis);
  const inner = packStamps(walk.inner);
  writeCache(context, walkName, fresh);
  writeCache(context, innerName, inner);
  return expand(shelf, fresh, stampMany(fresh.files, fresh.fileEnds.length), inner);
}

/** Scans each shelf, walking its folders only if one of them has changed. */
export function scanShelves(context: Context, shelves: readonly Shelf[], { thorough = true } = {}): Scan[] {
  const scans: Scan[] = [];
  for (const shelf of shelves) scans.push(scanShelf(context, shelf, thorough, scans[0]));
  return scans;
}
