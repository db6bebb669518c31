// Brings a folder to a package file by file, so that whatever else lies in it is never touched.
import fs from 'node:fs';
import path from 'node:path';
import type { Step } from '../changes/change.js';
import { entryAt } from '../changes/content.js';
import { move, placeFolder, setMode, writeFile } from '../changes/steps.js';
import { type BundleFile, loadFiles } from '../files/bundle.js';
import { stepsTo } from '../files/route.js';
import { scanTree, type TreeFile } from '../files/tree.js';
import { isLeftOut } from '../skill/left-out.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import type { Placed } from './placed.js';

export interface Update {
  steps: Step[];
  /** Folders that may be empty afterwards. */
  tidy: string[];
  /** The user's files and folders that stay, less caches and the like. */
  kept: string[];
  /** The user's that were in the package's way, by their new names. */
  setAside: string[];
}

/** A file of a package, or with `mode` one of the user's own. */
type Incoming = BundleFile & { mode?: number };

const modeOf = ({ executable, mode }: Incoming): number => mode ?? (executable ? 0o755 : 0o644);

export const wholeFolder = (folder: string, files: readonly Incoming[]) =>
  placeFolder(
    folder,
    files.map((file) => ({ path: file.path, bytes: file.content, mode: modeOf(file) })),
  );

/** Whether each path that these files need is a folder. */
const shapeOf = (files: readonly { path: string }[]): Map<string, boolean> =>
  new Map(files.flatMap((file) => stepsTo(file.path).map((step) => [step, step !== file.path])));

/** Tells for a path what of it is in these files' way: the path itself, a folder above it, or nothing. */
export function obstaclesTo(files: readonly { path: string }[]): (inner: string) => string | undefined {
  const shape = shapeOf(files);
  return (inner) => stepsTo(inner).find((step) => shape.has(step) && (step === inner || !shape.get(step)));
}

/** Reads what lies at the paths of these files. All else, however large, is only named, at its top. */
function lookAt(folder: string, files: readonly { path: string }[]): { found: TreeFile[]; others: string[] } {
  const shape = shapeOf(files);
  const fits = (inner: string, entry: fs.Dirent): boolean =>
    shape.has(inner) && (shape.get(inner) ? entry.isDirectory() : entry.isFile());
  const tree = scanTree(folder, { leaveOut: (inner, entry) => !fits(inner, entry) });
  if (tree.refused[0]) throw new SkillwrightError(tree.refused[0]);
  return { found: tree.files, others: tree.leftOut.map((inner) => inner.replace(/\/$/, '')) };
}

/** The ending makes it litter, which no host loads and no package holds. */
function asideName(folder: string, inner: string, number = 1): string {
  const name = `${inner}${number > 1 ? `.${number}` : ''}.orig`;
  return entryAt(path.join(folder, name)) ? asideName(folder, inner, number + 1) : name;
}

/** Only the very bytes that we `brought` before are replaced or removed. */
export function updateFolder(
  { platform }: Context,
  folder: string,
  files: readonly BundleFile[],
  brought: Placed['files'],
): Update {
  const at = (inner: string): string => path.join(folder, inner);
  const shape = shapeOf(files);
  const hashes = new Map(brought.map((file) => [file.path, file.sha256]));
  const { found, others } = lookAt(folder, [...brought, ...files]);
  const ours = new Set(found.filter((file) => hashes.get(file.path) === file.sha256).map((file) => file.path));
  const concerned = found.filter((file) => ours.has(file.path) || shape.has(file.path));
  const there = new Map(loadFiles(concerned).map((file) => [file.path, file]));
  const same = new Set(files.filter((file) => there.get(file.path)?.content.equals(file.content)).map((f) => f.path));
  const theirs = [...others, ...found.map((file) => file.path)]
    .filter((inner) => !ours.has(inner) && !same.has(inner))
    .sort();
  const aside = new Map(theirs.filter((inner) => shape.has(inner)).map((inner) => [inner, asideName(folder, inner)]));
  const dropped = [...ours].filter((inner) => !shape.has(inner));

  // A folder that takes the place of a file or a link comes whole, so that undo can take it away whole.
  const tops = [...aside.keys()].filter((inner) => shape.get(inner));
  const isBelow = (top: string, file: BundleFile): boolean => file.path.startsWith(`${top}/`);
  const newFolder = (top: string): Step => {
    const below = files.filter((file) => isBelow(top, file));
    const inside = below.map((file) => ({ ...file, path: file.path.slice(top.length + 1) }));
    return { ...wholeFolder(at(top), inside), replaces: null };
  };
  const write = (file: BundleFile): Step[] => {
    const old = aside.has(file.path) ? undefined : there.get(file.path);
    const mode = modeOf(file);
    return [
      ...(same.has(file.path) ? [] : [writeFile(at(file.path), file.content, { before: old?.content ?? null, mode })]),
      ...(old && platform !== 'win32' && old.executable !== file.executable ? [setMode(at(file.path), mode)] : []),
    ];
  };
  return {
    steps: [
      ...dropped.map((inner) => writeFile(at(inner), null, { before: there.get(inner)?.content })),
      ...[...aside].map(([inner, name]) => move(at(inner), at(name))),
      ...tops.map(newFolder),
      ...files.filter((file) => !tops.some((top) => isBelow(top, file))).flatMap(write),
    ],
    tidy: [...new Set(dropped.flatMap((inner) => stepsTo(inner).slice(0, -1)))].map(at),
    kept: theirs.filter((inner) => !shape.has(inner) && !isLeftOut(inner)),
    setAside: [...aside.values()],
  };
}

/**
 * A link is never written through. The folder that takes its place gets a copy of the user's files behind it, under
 * another name where the package needs theirs.
 */
export function replaceLink(
  link: string,
  target: string,
  files: readonly BundleFile[],
  brought: Placed['files'],
): Update {
  const obstacleOf = obstaclesTo(files);
  const hashes = new Map(brought.map((file) => [file.path, file.sha256]));
  const contents = new Map(files.map((file) => [file.path, file.content]));
  const found = scanTree(target, { leaveOut: isLeftOut }).files.filter((file) => hashes.get(file.path) !== file.sha256);
  const theirs = loadFiles(found)
    .map((file, place) => ({ ...file, mode: fs.statSync((found[place] as TreeFile).source).mode & 0o777 }))
    .filter((file) => !contents.get(file.path)?.equals(file.content));
  const copies = theirs.map((file) => {
    const obstacle = obstacleOf(file.path);
    const aside = obstacle && asideName(target, obstacle);
    return { ...file, aside, path: obstacle ? aside + file.path.slice(obstacle.length) : file.path };
  });
  return {
    steps: [wholeFolder(link, [...files, ...copies])],
    tidy: [],
    kept: copies.filter(({ aside }) => !aside).map((file) => file.path),
    setAside: [...new Set(copies.flatMap(({ aside }) => aside ?? []))],
  };
}
