import fs from 'node:fs';
import path from 'node:path';
import { isInside } from '../../files/paths.js';
import { presentHash } from '../../files/present-hash.js';
import { routeFrom } from '../../files/spelling.js';
import { digestOfFiles, type Tree } from '../../files/tree.js';
import type { Context } from '../../store/context.js';
import { groupBy, sum } from '../../text/tally.js';
import type { Workspace } from '../../workspace/workspace.js';
import { readCorpusIfAny } from '../corpus/database.js';
import { readRoots } from '../corpus/plan.js';
import { type FileReport, reportFiles } from '../corpus/report.js';
import { presentTree } from '../inventory.js';
import { contentOf, type InventoryFile, readInventory, readSources, type Source, sourceId } from '../registry.js';
import { sizeOf, walkFiles } from '../walk.js';
import { isManifest, languageOf } from './kinds.js';

/** What is assessed and decided as one: a project, or a file that lies in none. */
export interface Unit {
  id: string;
  /** Its source's last name and the path from there, or a snapshot's URL. */
  name: string;
  kind: 'project' | 'document';
  path: string;
  /** Of its files as they are now. What was recorded under another digest no longer counts. */
  digest: string;
  /** By their paths within it. One that has gone since it was added stays, with an empty `sha256`. */
  files: InventoryFile[];
  bytes: number;
  hasCode: boolean;
}

const folderOf = (file: string): string => file.slice(0, file.lastIndexOf('/') + 1);

/** The folders above a file, outermost first, each ending in `/` but for the top. */
function foldersAbove(file: string): string[] {
  return ['', ...Array.from(file.matchAll(/\//g), ({ index }) => file.slice(0, index + 1))];
}

/** Gives the project's folder for a file. A manifest makes one; so does a repository with code but no manifest. */
function projectFinder(
  files: readonly InventoryFile[],
  leftOut: readonly string[],
): (file: string) => string | undefined {
  const paths = files.map((file) => file.path);
  const marked = new Set(paths.filter(isManifest).map(folderOf));
  const aboveMarked = new Set([...marked].flatMap(foldersAbove));
  const aboveCode = new Set(paths.filter(languageOf).flatMap(foldersAbove));
  const repositories = leftOut.flatMap((left) => /^(.*\/|)\.git\/?$/.exec(left)?.[1] ?? []);
  for (const folder of repositories) if (aboveCode.has(folder) && !aboveMarked.has(folder)) marked.add(folder);
  return (file) => foldersAbove(file).find((folder) => marked.has(folder));
}

/** What an inventory refuses, such as two names that collide, must still be decided on. A link has no content. */
function refusedFiles(location: string, { refused }: Tree): InventoryFile[] {
  return refused
    .flatMap(({ path: place }) => (place === location ? [] : [...walkFiles(place)]))
    .filter(({ isLeftOut, trouble }) => !isLeftOut && trouble?.code !== 'link_refused')
    .map(({ path: file }) => ({
      path: routeFrom(location, file),
      bytes: sizeOf(file),
      sha256: presentHash(file) ?? '',
    }));
}

function unitsAt(location: string, tree: Tree, recorded: readonly InventoryFile[], source?: Source): Unit[] {
  const found = [...tree.files, ...refusedFiles(location, tree)];
  const present = new Set(found.map((file) => file.path));
  const gone = recorded.filter((file) => !present.has(file.path)).map((file) => ({ ...file, sha256: '' }));
  const all = [...found, ...gone];
  const isLoneFile = source
    ? source.kind !== 'folder'
    : all.some((file) => 'source' in file && file.source === location);
  const projectOf = isLoneFile ? () => undefined : projectFinder(all, tree.leftOut);
  const groups = groupBy(all, (file) => projectOf(file.path) ?? file.path);
  return Array.from(groups, ([route, members]) => {
    const files = members.map(({ path: file, bytes, sha256 }) => ({
      path: file.slice(folderOf(route).length),
      bytes,
      sha256,
    }));
    const inner = isLoneFile ? '' : route.replace(/\/$/, '');
    const place = path.join(location, inner);
    return {
      id: source && place === location ? source.id : sourceId(place),
      name: source?.snapshot ? source.location : path.posix.join(path.basename(location), inner),
      kind: route === folderOf(route) ? 'project' : 'document',
      path: place,
      digest: digestOfFiles(files),
      files,
      bytes: sum(files.map((file) => file.bytes)),
      hasCode: files.some((file) => languageOf(file.path)),
    };
  });
}

/** What the corpus knows of a root that cannot be reached, and that must stay in the count. */
function filesAway(known: readonly FileReport[], root: string): (InventoryFile & { source: string })[] {
  return known
    .filter((file) => isInside(root, file.path))
    .map(({ path: file, bytes }) => ({
      path: routeFrom(file === root ? path.dirname(root) : root, file),
      source: file,
      bytes,
      sha256: '',
    }));
}

/** The units of every source and of all that the corpus was built from, hashed afresh. No file is in two. */
export function readUnits(context: Context, workspace: Workspace): Unit[] {
  const places = new Map<string, Source | undefined>();
  for (const root of readCorpusIfAny(workspace, readRoots) ?? [])
    if (!root.registered) places.set(root.path, undefined);
  for (const source of readSources(context, workspace)) {
    const location = contentOf(workspace, source);
    if (location) places.set(location, source);
  }
  const away = new Set(
    [...places].flatMap(([location, source]) => (source || fs.existsSync(location) ? [] : location)),
  );
  const known = (away.size > 0 && readCorpusIfAny(workspace, reportFiles)) || [];
  const outerFirst = [...places].sort(([a], [b]) => (a < b ? -1 : 1));
  const scanned: { location: string; leftOut: string[] }[] = [];
  return outerFirst.flatMap(([location, source]) => {
    const covers = (outer: (typeof scanned)[number]): boolean =>
      isInside(outer.location, location) && !outer.leftOut.some((left) => isInside(left, location));
    if (scanned.some(covers)) return [];
    const tree = presentTree(location);
    if (tree.files[0]?.source !== location)
      scanned.push({ location, leftOut: tree.leftOut.map((left) => path.resolve(location, left)) });
    if (away.has(location)) return unitsAt(location, tree, filesAway(known, location));
    return unitsAt(location, tree, source ? readInventory(workspace, source) : [], source);
  });
}
