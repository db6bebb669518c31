import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isInside, realPath } from '../files/paths.js';
import { HOSTS } from '../hosts/table.js';
import type { Context } from '../store/context.js';

/** The working folder and those above it, nearest first, short of the user's home and of folders that all users share. */
function ancestors({ cwd, userHome }: Context): string[] {
  const stops = [userHome, os.tmpdir()].map((folder) => realPath(folder) ?? folder);
  const folders = [];
  let folder = realPath(cwd) ?? cwd;
  for (
    ;
    folder !== path.dirname(folder) && !stops.some((stop) => isInside(folder, stop));
    folder = path.dirname(folder)
  ) {
    folders.push(folder);
  }
  return folders;
}

/**
 * The folders from the project's root down to the working folder, with links resolved; none outside a project.
 * The root is the repository's, or else the nearest folder that holds a host's folder, or else the working folder.
 */
export function projectFolders(context: Context): string[] {
  const folders = ancestors(context);
  const hostFolders = Object.values(HOSTS).flatMap((host) =>
    host.projectRoots(context).map((root) => path.dirname(root)),
  );
  const nearestWith = (names: readonly string[]): number =>
    folders.findIndex((folder) => names.some((name) => name !== '.' && fs.existsSync(path.join(folder, name))));
  const repository = nearestWith(['.git']);
  const root = repository >= 0 ? repository : Math.max(0, nearestWith([...new Set(hostFolders)]));
  return folders.slice(0, root + 1).reverse();
}

/** The root of the project that the working folder is in, or else the working folder. */
export function projectRoot(context: Context): string {
  return projectFolders(context)[0] ?? context.cwd;
}
