// Putting a package into a folder of skills on this machine.
import fs from 'node:fs';
import path from 'node:path';
import type { Step } from '../changes/change.js';
import { isSame } from '../changes/edits.js';
import { writeFile } from '../changes/steps.js';
import { realPath } from '../files/paths.js';
import type { Host } from '../hosts/host.js';
import { hostNamed } from '../hosts/table.js';
import { projectRoot } from '../library/project.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { statePath } from '../store/state.js';
import { jsonText } from '../text/format.js';
import { holdsSkill } from '../workspace/marker.js';
import type { Package } from './pack/gather.js';
import { type Placed, placedFile, readPlaced } from './placed.js';
import { replaceLink, type Update, updateFolder, wholeFolder } from './update.js';

/** The folder that lies at the path, or behind the link there. */
export function folderAt(place: string): string | undefined {
  const real = realPath(place);
  return real !== undefined && fs.statSync(real).isDirectory() ? real : undefined;
}

/** Puts the package in `folder`, beside the user's files. `brought` is what we put there, where no record is needed to tell. */
export function placePackage(context: Context, folder: string, { files }: Package, brought?: Placed['files']): Update {
  const real = folderAt(folder);
  if (real === undefined) return { steps: [wholeFolder(folder, files)], tidy: [], kept: [], setAside: [] };
  const earlier = brought ?? readPlaced(context, real).files;
  return real === folder ? updateFolder(context, folder, files, earlier) : replaceLink(folder, real, files, earlier);
}

/** A record that only says again what is known of the skill in the folder keeps its time, and so is no change. */
export function timeOfRecord(
  context: Context,
  folder: string,
  before: { at?: number } | undefined,
  isRepeat: boolean,
): number | undefined {
  return isRepeat && holdsSkill(folder) ? before?.at : context.now();
}

/** Notes what the folder has got, as part of the change, so that undo takes the note back too. */
export function notePlaced(
  context: Context,
  folder: string,
  { manifest }: Package,
  kept: readonly string[] = [],
): Step {
  const file = placedFile(folder);
  const before = readPlaced(context, folder);
  const accepted = [...new Set([...before.accepted, ...kept])];
  const hashesOf = (files: Placed['files']) => files.map((one) => [one.path, one.sha256]);
  const at = timeOfRecord(context, folder, before, isSame(hashesOf(before.files), hashesOf(manifest.files)));
  const text = jsonText({ version: file.version, folder, files: manifest.files, accepted, at });
  return writeFile(statePath(context, file), text, { mode: 0o600 });
}

/** The folders of skills that a host reads, the one that it prefers first. */
export function rootsOf(context: Context, host: Host, inProject = false): string[] {
  const project = (root: string): string => path.join(projectRoot(context), root);
  return inProject ? host.projectRoots(context).map(project) : host.userRoots(context);
}

/** The folder of skills that a host's name or a path stands for. A bare word is never a path, so a slip makes no folder. */
export function skillsFolder(context: Context, typed: string, inProject = false): string {
  if (/[\\/]|^[.~]/.test(typed)) return resolvePath(context, typed);
  const host = hostNamed(typed, `; or ./${typed} for a folder`);
  const [root] = rootsOf(context, host, inProject);
  if (root !== undefined) return root;
  throw new SkillwrightError({
    code: 'no_skills_folder',
    message: `${host.title} reads no folder of skills${inProject ? ' in a project' : ''}.`,
    hint: 'Give it the archive that `skillwright pack` writes.',
  });
}
