// A link that leads nowhere may be dead, or its disk may only be away.
import fs from 'node:fs';
import path from 'node:path';
import { isInside, upwardsFrom } from '../../files/paths.js';
import { slashed } from '../../files/spelling.js';
import type { Context } from '../../store/context.js';
import { isMissing, systemCode } from '../../store/errors.js';

/** A folder that is made when a disk is mounted, or one that holds such folders. */
const MOUNT_PLACE = /\/(?:(?:Volumes|mnt|mounts?|net|gvfs|CloudStorage)(?:\/[^/]+)?|media(?:\/[^/]+){0,2})$/;

export const isLink = (file: string): boolean =>
  fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() === true;

/** The first part of the way that is not there, links on it followed. Undefined where not even its drive is. */
function breakIn(file: string): string | undefined {
  const way = upwardsFrom(file);
  const present = way.findIndex((folder) => fs.existsSync(folder));
  const missing = way[present - 1];
  if (!missing || !isLink(missing)) return missing;
  return breakIn(path.resolve(fs.realpathSync(path.dirname(missing)), fs.readlinkSync(missing)));
}

/** A mount point without its disk is an empty folder. So are a new project, and a folder that lost its last skill. */
function isBareMountPoint({ cwd }: Context, folder: string): boolean {
  return path.basename(folder) !== 'skills' && !isInside(folder, cwd) && fs.readdirSync(folder).length === 0;
}

/** Whether what a dead link pointed to may come back by itself, as with a disk or a share that is not mounted. */
export function mayBeAway(context: Context, link: string): boolean {
  try {
    fs.statSync(link);
    return true;
  } catch (error) {
    if (!isMissing(error)) return systemCode(error) !== 'ELOOP';
  }
  try {
    const missing = breakIn(link);
    return !missing || MOUNT_PLACE.test(slashed(missing)) || isBareMountPoint(context, path.dirname(missing));
  } catch (error) {
    // A file stands where a folder was, or a folder is closed to us.
    return !isMissing(error);
  }
}

export const awayRemedy = (link: string): string =>
  `it may lead to a disk that is not mounted; if it is gone for good, run \`skillwright doctor --fix ${path.basename(link)}\``;
