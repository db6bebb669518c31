import path from 'node:path';
import { isInside } from '../files/paths.js';
import { hashName } from '../text/hash.js';

/** A skill or a source that the user has rebound. */
export interface Move {
  path: string;
  /** Its location before that. */
  movedFrom: string;
}

/**
 * Where a folder counts as lying, for its id. What was rebound stays where it was, so a folder that has come there
 * since is told from it by a `+` before its path. Of moves that hold the folder, the last counts.
 */
export function locationOf(folder: string, moves: readonly Move[] = []): string {
  const own = moves.findLast((move) => isInside(move.path, folder));
  // A skill that was rebound alone keeps its location within its source's.
  const others = moves.filter(({ movedFrom }) => !own || !isInside(movedFrom, own.movedFrom));
  const isTaken = (location: string): boolean => others.some(({ movedFrom }) => isInside(movedFrom, location));
  let location = own ? own.movedFrom + folder.slice(own.path.length) : folder;
  for (let signs = 1; isTaken(location); signs++) location = '+'.repeat(signs) + folder;
  return location;
}

/** The id of the skill in that folder: the folder's name, and a hash of where it lies. */
export function idAt(location: string): string {
  const words = path
    .basename(location)
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['skill'];
  return `${words.join('-')}-${hashName(location).slice(-6)}`;
}
