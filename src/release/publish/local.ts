// A folder of skills on this machine, which gets a copy or a link to the verified snapshot.

import fs from 'node:fs';
import path from 'node:path';
import { entryAt } from '../../changes/content.js';
import { missingFolders } from '../../changes/disk.js';
import { placeLink } from '../../changes/steps.js';
import { realPathSoFar } from '../../files/folders.js';
import { isInside, realPath } from '../../files/paths.js';
import { refuseProtected } from '../../settings/protection.js';
import { isDisposable } from '../../skill/left-out.js';
import { SkillwrightError } from '../../store/errors.js';
import { folderAt, notePlaced, placePackage } from '../place.js';
import { readPlaced, usersOwn } from '../placed.js';
import type { Update } from '../update.js';
import { filesAt, type Holding, holdingOf, isBystander, type LocalDestination, type Release } from './destination.js';

/** Links to one version share it, so the library knows them for one skill. Its name covers the run bits too. */
function snapshotOf(release: Release): string {
  const { context, pack } = release;
  const { mark = '' } = holdingOf(release, pack.manifest.files);
  return path.join(realPathSoFar(context.home), 'releases', mark.slice(0, 16), pack.name);
}

/** What the user keeps beside a copy, unless a package has or had that path. */
function usersOwnIn({ context, pack }: Release, folder: string): (inner: string) => boolean {
  const { files, accepted } = readPlaced(context, folder);
  return usersOwn({ files: [...files, ...pack.manifest.files], accepted }, isBystander);
}

/** All local destinations are one change, so one that cannot be written is set aside beforehand. */
function requireWritable({ context }: Release, folder: string): void {
  refuseProtected(context, [folder]);
  const nearest = path.dirname(missingFolders(folder).at(-1) ?? folder);
  fs.accessSync(nearest + path.sep, fs.constants.W_OK);
}

export function localDestination(release: Release, root: string, isLink: boolean): LocalDestination {
  const { context, pack } = release;
  const folder = path.join(realPathSoFar(root), pack.name);
  const snapshot = snapshotOf(release);
  // A link that must move would leave the user's files behind, so only then do they count as an edit.
  const filesIn = (real: string) =>
    filesAt(real, isLink && real !== snapshot ? isDisposable : usersOwnIn(release, real));
  const holdingAt = (place: string): Holding => {
    const real = folderAt(place);
    return real ? holdingOf(release, filesIn(real)) : { mark: realPath(place) && 'a file', hasFiles: false };
  };

  async function look(): Promise<Holding> {
    // The host reads the very folder that is being published.
    if (realPath(folder) === pack.folder) return holdingOf(release, pack.manifest.files);
    if (isInside(folder, pack.folder) || isInside(pack.folder, folder)) {
      const message = `${pack.folder} cannot be published to ${folder}, as one lies in the other.`;
      throw new SkillwrightError({ code: 'same_place', message, hint: 'Name another destination.' });
    }
    const isInForm = isLink ? realPath(folder) === snapshot : !entryAt(folder)?.isSymbolicLink();
    const holding = { ...holdingAt(folder), isUnfinished: !isInForm };
    if (holding.hasFiles && isInForm) return holding;
    requireWritable(release, folder);
    // Edits made through another link lie in the snapshot, and writing it afresh would lose them.
    const shared = isLink && !isInForm && entryAt(snapshot) && holdingAt(snapshot);
    if (!shared || shared.hasFiles) return holding;
    const differing = [shared, holding].flatMap((one) => (one.mark && one.differing) || []);
    return { ...shared, differing: [...new Set(differing)], sharedSnapshot: snapshot };
  }

  /** Takes all that `look` counts there for ours. */
  const replaceAll = (place: string): Update => {
    const real = folderAt(place);
    return placePackage(context, place, pack, real ? filesIn(real) : []);
  };

  function copy({ isOverwriting }: { isOverwriting: boolean }): Update {
    const update = isOverwriting ? placePackage(context, folder, pack) : replaceAll(folder);
    return { ...update, steps: [...update.steps, notePlaced(context, folder, pack, update.kept)] };
  }

  function link(): Update {
    const update = replaceAll(snapshot);
    return { ...update, steps: [...update.steps, notePlaced(context, snapshot, pack), placeLink(folder, snapshot)] };
  }

  return { kind: isLink ? 'link' : 'copy', address: folder, look, update: isLink ? link : copy };
}
