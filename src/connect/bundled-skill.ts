// The skill that comes with Skillwright. A connection puts a copy where its host looks, and the last one takes it away.
import fs from 'node:fs';
import path from 'node:path';
import type { Change, Step } from '../changes/change.js';
import { digestOf, entryAt, filesBelow, fingerprintOf, folderFingerprint } from '../changes/content.js';
import { placeFolder, writeFile } from '../changes/steps.js';
import { isInside, realPath } from '../files/paths.js';
import type { HostId } from '../hosts/host.js';
import { HOSTS } from '../hosts/table.js';
import type { Part, Site } from '../hosts/wiring.js';
import { BUNDLED_SKILL } from '../library/skill.js';
import { digestSkill } from '../skill/digest.js';
import { installedFile } from '../store/installation.js';
import type { Connection } from './connection.js';

type Copy = NonNullable<Connection['bundledSkill']>;

function bundledFiles(): { path: string; bytes: Buffer }[] {
  const { files } = digestSkill(installedFile(path.join('..', 'skills', BUNDLED_SKILL)));
  return files.map((file) => ({ path: file.path, bytes: fs.readFileSync(file.source) }));
}

const bundledFingerprint = (): string =>
  folderFingerprint(bundledFiles().map((file) => [file.path, digestOf(file.bytes)]));

/** Whether the folder holds the bundled skill, with no word of the user's. */
export const isBundledCopy = (folder: string): boolean =>
  path.basename(folder) === BUNDLED_SKILL && fingerprintOf(folder) === bundledFingerprint();

const copiesOf = (connections: readonly Connection[]): Copy[] =>
  connections.flatMap(({ bundledSkill }) => bundledSkill ?? []);

const foldersOf = (copies: readonly Copy[]): string[] => [...new Set(copies.map(({ folder }) => folder))];

/** The folders of the `ended` connections that none of the `remaining` ones shares. */
function abandonedFolders(ended: readonly Connection[], remaining: readonly Connection[]): string[] {
  const kept = foldersOf(copiesOf(remaining));
  return foldersOf(copiesOf(ended)).filter((folder) => !kept.includes(folder));
}

/** Where a folder is or would be made, since hosts' folders are often links to one another. A dead link has no place. */
function realFolder(folder: string): string | undefined {
  if (entryAt(folder))
    return fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? realPath(folder) : undefined;
  const parent = path.dirname(folder);
  const realParent = parent === folder ? undefined : realFolder(parent);
  return realParent && path.join(realParent, path.basename(folder));
}

/** The copy for a host. It shares the first of the `others` that it can read, and so sees the skill once. */
export function copyFor(
  host: HostId,
  { context, project }: Site,
  parts: readonly Part[],
  others: readonly Connection[] = [],
): Copy | undefined {
  const { userRoots, projectRoots } = HOSTS[host];
  const roots = project ? projectRoots(context).map((root) => path.join(project, root)) : userRoots(context);
  const folders = roots
    .flatMap((root) => realFolder(root) ?? [])
    .filter((root) => !project || isInside(realPath(project) ?? project, root))
    .map((root) => path.join(root, BUNDLED_SKILL));
  // A folder of settings that we made only for this would pass for a sign of another host, or of another version.
  const isInUse = (folder: string): boolean => {
    const settings = path.dirname(path.dirname(folder));
    return fs.existsSync(settings) || parts.some((part) => isInside(settings, part.path));
  };
  const shared = copiesOf(others).find((copy) => folders.includes(copy.folder));
  const folder = shared?.folder ?? folders.find(isInUse) ?? folders[0];
  return folder === undefined ? undefined : { folder, fingerprint: bundledFingerprint() };
}

/**
 * Places or renews the copies of `made`, and removes those that only the `replaced` connections had.
 * A folder that holds anything but what we put there is the user's, and is left alone.
 */
export function copySteps(
  made: readonly Connection[],
  replaced: readonly Connection[],
  untouched: readonly Connection[],
): Required<Pick<Change, 'steps' | 'tidy'>> {
  const ours = copiesOf([...made, ...replaced, ...untouched]).map(({ fingerprint }) => fingerprint);
  const isOurs = (folder: string): boolean => ours.includes(fingerprintOf(folder) ?? '');
  const outdated = copiesOf(made).filter(({ folder, fingerprint }) => fingerprintOf(folder) !== fingerprint);
  const due = foldersOf(outdated).filter((folder) => fingerprintOf(folder) === null || isOurs(folder));
  const unwanted = abandonedFolders(replaced, [...made, ...untouched]).filter(isOurs);
  const files = unwanted.flatMap((folder) => filesBelow(folder).map((file) => path.join(folder, file)));
  const steps: Step[] = [
    ...due.map((folder) => placeFolder(folder, bundledFiles())),
    ...files.map((file) => writeFile(file, null)),
  ];
  return { steps, tidy: [...new Set(files.map((file) => path.dirname(file)))] };
}

/** The folders that would go with these connections, had the user not made them their own. */
export function editedCopies(ended: readonly Connection[], others: readonly Connection[]): string[] {
  const ours = [null, ...copiesOf([...ended, ...others]).map(({ fingerprint }) => fingerprint)];
  return abandonedFolders(ended, others).filter((folder) => !ours.includes(fingerprintOf(folder)));
}
