import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../store/attempt.js';
import { type Diagnostic, SkillwrightError } from '../store/errors.js';
import { formatBytes, formatNumber } from '../text/format.js';
import { digestFile, type FileDigest, sha256 } from './digest.js';

export interface TreeFile extends FileDigest {
  /** From the folder, in NFC, with `/`. */
  path: string;
  /** Where it lies, spelled as the disk spells it. */
  source: string;
}

export interface Tree {
  digest: string;
  /** In the digest's order. */
  files: TreeFile[];
  bytes: number;
  /** What `leaveOut` chose. A folder is named once, ending in `/`. */
  leftOut: string[];
  /** What could not be given an identity. The digest covers the rest. */
  refused: Diagnostic[];
}

export interface TreeOptions {
  /** Whether to pass over a file, or a folder with all that is in it. */
  leaveOut?: (path: string, entry: fs.Dirent) => boolean;
  maxFiles?: number;
  maxBytes?: number;
}

type Entry = Pick<TreeFile, 'path' | 'source'>;

const DEFAULT_LIMITS = { maxFiles: 1_000_000, maxBytes: 2 ** 36 };
const UNPORTABLE = /[\p{Cc}\\]/u;

/** Upper case first, so that `ß` meets `ss` as it does on a disk that ignores case. */
const folded = (name: string): string => name.toUpperCase().toLowerCase().normalize('NFC');

function inByteOrder<Item extends { path: string }>(items: readonly Item[]): Item[] {
  const keyed = items.map((item) => ({ item, key: Buffer.from(item.path) }));
  return keyed.sort((a, b) => a.key.compare(b.key)).map(({ item }) => item);
}

/**
 * SHA-256 of one line for each file, `<sha256>  <path>\n` as `sha256sum` prints it, in the order of the paths' UTF-8
 * bytes. Times, modes and empty folders are no part of it, so it is the same on every system.
 */
export function digestOfFiles(files: readonly Pick<TreeFile, 'path' | 'sha256'>[]): string {
  const lines = inByteOrder(files).map((file) => `${file.sha256}  ${file.path}\n`);
  return sha256(lines.join(''));
}

function refusalOf(source: string, entry: fs.Dirent, rivals: readonly string[]): Diagnostic | undefined {
  const refuse = (code: string, what: string, hint: string): Diagnostic => ({
    code,
    path: source,
    message: `${source} ${what}.`,
    hint,
  });
  if (entry.isSymbolicLink()) return refuse('link_refused', 'is a link', 'Put a copy of its target in its place.');
  if (UNPORTABLE.test(entry.name))
    return refuse('unportable_name', 'has a backslash or a control character in its name', 'Rename it.');
  // Such a name is read with stand-ins for its bytes, and so cannot be opened.
  if (entry.name.includes('\ufffd') && !fs.existsSync(source))
    return refuse('unportable_name', 'has a name that is not UTF-8', 'Rename it.');
  const rival = rivals.find((name) => name !== entry.name);
  if (rival === undefined) return undefined;
  const why =
    rival.normalize() === entry.name.normalize() ? 'differ only in Unicode form' : 'are one name on macOS or Windows';
  return refuse('path_collision', `and ${rival} ${why}`, 'Rename one of the two.');
}

function tooLarge(folder: string, limit: string): SkillwrightError {
  return new SkillwrightError({
    code: 'tree_too_large',
    message: `${folder} holds more than ${limit}, which is the limit.`,
    hint: 'Move what does not belong there elsewhere, or name a smaller folder.',
  });
}

/** The entries of one folder that are not left out, with the refused ones set aside. */
function readFolder(folder: Entry, tree: Tree, { leaveOut }: TreeOptions): (Entry & { isFolder: boolean })[] {
  const kept: (Entry & { entry: fs.Dirent })[] = [];
  const namesakes = new Map<string, string[]>();
  for (const entry of fs.readdirSync(folder.source, { withFileTypes: true })) {
    const portable = folder.path + entry.name.normalize('NFC');
    if (leaveOut?.(portable, entry)) {
      tree.leftOut.push(entry.isDirectory() ? `${portable}/` : portable);
      continue;
    }
    kept.push({ path: portable, source: path.join(folder.source, entry.name), entry });
    namesakes.set(folded(entry.name), [...(namesakes.get(folded(entry.name)) ?? []), entry.name]);
  }
  return kept.flatMap(({ entry, ...place }) => {
    const refusal = refusalOf(place.source, entry, namesakes.get(folded(entry.name)) as string[]);
    if (!refusal) return { ...place, isFolder: entry.isDirectory() };
    tree.refused.push(refusal);
    return [];
  });
}

/** Lists and hashes a folder. A bad item is named in `refused` and never stops the rest; a limit throws. */
export function scanTree(folder: string, options: TreeOptions = {}): Tree {
  const { maxFiles, maxBytes } = { ...DEFAULT_LIMITS, ...options };
  const tree: Tree = { digest: '', files: [], bytes: 0, leftOut: [], refused: [] };
  const tried = <Result>({ source }: Entry, work: () => Result[]): Result[] =>
    attempt(tree.refused, source, work) ?? [];

  // All is listed and measured before a byte is read, so that a refusal for size is quick.
  const found = readFolder({ path: '', source: folder }, tree, options);
  const files: Entry[] = [];
  let bytes = 0;
  for (const { isFolder, ...entry } of found) {
    if (isFolder) {
      for (const inner of tried(entry, () => readFolder({ ...entry, path: `${entry.path}/` }, tree, options)))
        found.push(inner);
      continue;
    }
    for (const { size } of tried(entry, () => [fs.lstatSync(entry.source)])) {
      bytes += size;
      if (files.push(entry) > maxFiles) throw tooLarge(folder, `${formatNumber(maxFiles)} files`);
      if (bytes > maxBytes) throw tooLarge(folder, formatBytes(maxBytes));
    }
  }

  tree.files = inByteOrder(files).flatMap((file) => tried(file, () => [{ ...file, ...digestFile(file.source) }]));
  tree.bytes = tree.files.reduce((sum, file) => sum + file.bytes, 0);
  tree.digest = digestOfFiles(tree.files);
  return tree;
}

/** The identity of a whole folder. Anything refused is an error, since the digest would not cover it. */
export function digestTree(folder: string, options?: TreeOptions): Tree {
  const tree = scanTree(folder, options);
  const [refusal] = tree.refused;
  if (refusal) throw new SkillwrightError(refusal);
  return tree;
}
