import fs from 'node:fs';
import path from 'node:path';
import { systemCode } from '../store/errors.js';

/** Whether `candidate` is `folder` or lies below it. Both are absolute; links are not resolved. */
export function isInside(folder: string, candidate: string): boolean {
  return candidate === folder || candidate.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** The path with every link resolved, or undefined where it leads nowhere that we may go. */
export function realPath(file: string): string | undefined {
  try {
    return fs.realpathSync.native(file);
  } catch (error) {
    if (systemCode(error)) return undefined;
    throw error;
  }
}

/** A path for people to read, with the home folder as `~`. */
export function shortPath({ userHome }: { userHome: string }, file: string): string {
  return isInside(userHome, file) ? path.join('~', file.slice(userHome.length)) : file;
}

/** The folder and those above it, nearest first. */
export function upwardsFrom(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...upwardsFrom(parent)];
}
