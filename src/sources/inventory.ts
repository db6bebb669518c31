import fs from 'node:fs';
import path from 'node:path';
import { digestFile } from '../files/digest.js';
import { digestOfFiles, scanTree, type Tree, type TreeOptions } from '../files/tree.js';
import type { Context } from '../store/context.js';
import { diagnose, SkillwrightError } from '../store/errors.js';
import { formatBytes } from '../text/format.js';
import type { Workspace } from '../workspace/workspace.js';
import { contentOf, type InventoryFile, readInventory, readSources, type Source } from './registry.js';
import { isLeftOut, linkRefusal } from './walk.js';

export type Bounds = Pick<TreeOptions, 'maxFiles' | 'maxBytes'>;

/** How a source differs from its inventory, by paths within it. */
export type Drift = Record<'added' | 'changed' | 'removed', string[]>;

export const DEFAULT_BOUNDS = { maxFiles: 200_000, maxBytes: 16 * 2 ** 30 };

/** The tree of a folder, or of a lone file under its name. */
export function takeInventory(location: string, bounds: Bounds = {}): Tree {
  const stats = fs.lstatSync(location);
  if (stats.isSymbolicLink()) throw new SkillwrightError(linkRefusal(location));
  if (stats.isDirectory()) {
    const leaveOut: TreeOptions['leaveOut'] = (portable, entry) =>
      entry.name === '.git' || (entry.isDirectory() && isLeftOut(path.join(location, portable)));
    return scanTree(location, { ...bounds, leaveOut });
  }
  if (bounds.maxBytes !== undefined && stats.size > bounds.maxBytes) {
    const message = `${location} is larger than the limit of ${formatBytes(bounds.maxBytes)}.`;
    throw new SkillwrightError({ code: 'file_too_large', message, hint: 'Raise it with --max-bytes.' });
  }
  const files = [{ path: path.basename(location).normalize('NFC'), source: location, ...digestFile(location) }];
  return { digest: digestOfFiles(files), files, bytes: stats.size, leftOut: [], refused: [] };
}

/** What lies there now. A location that is gone, or cannot be read, is an empty tree. */
export function presentTree(location: string): Tree {
  try {
    return takeInventory(location);
  } catch (error) {
    return { digest: '', files: [], bytes: 0, leftOut: [], refused: [diagnose(location, error)] };
  }
}

function driftOf(recorded: readonly InventoryFile[], present: readonly InventoryFile[]): Drift {
  const before = new Map(recorded.map((file) => [file.path, file.sha256]));
  const now = new Map(present.map((file) => [file.path, file.sha256]));
  return {
    added: [...now.keys()].filter((file) => !before.has(file)),
    changed: [...now.keys()].filter((file) => before.has(file) && before.get(file) !== now.get(file)),
    removed: [...before.keys()].filter((file) => !now.has(file)),
  };
}

/** Every source, hashed again. One that no longer matches its inventory has `drift`. */
export function checkSources(context: Context, workspace: Workspace): (Source & { drift?: Drift })[] {
  return readSources(context, workspace).map((source) => {
    const location = contentOf(workspace, source);
    const tree = location === undefined ? undefined : presentTree(location);
    if (!tree || tree.digest === source.digest) return source;
    return { ...source, drift: driftOf(readInventory(workspace, source), tree.files) };
  });
}
