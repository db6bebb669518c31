import fs from 'node:fs';
import path from 'node:path';
import type { Change, Step } from '../../changes/change.js';
import { type Effect, previewChange } from '../../changes/preview.js';
import { realPathSoFar } from '../../files/folders.js';
import { isInside, realPath, shortPath } from '../../files/paths.js';
import { inHome } from '../../hosts/host.js';
import { installedHosts } from '../../hosts/table.js';
import { projectRoot } from '../../library/project.js';
import type { Permission } from '../../settings/permissions.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { count } from '../../text/format.js';
import type { Package } from '../pack/gather.js';
import { folderAt, notePlaced, placePackage, rootsOf, skillsFolder } from '../place.js';
import { readPlaced } from '../placed.js';
import type { Problem, Refused } from '../problem.js';
import { withScratch } from '../scratch.js';
import type { Update } from '../update.js';
import type { Verification } from '../verify/verify.js';
import { type AdmitOptions, type Admitted, admit } from './admit.js';
import { lessFilledIn, refuseOtherFolder, refuseRepository, untouchedFiles } from './occupant.js';
import { type Install, readInstalls, recordSteps, renamedInstalls } from './record.js';
import { fetchSource } from './source.js';

export interface InstallOptions extends AdmitOptions {
  /** Hosts, or folders of skills. */
  to?: readonly string[];
  project?: boolean;
  allow?: readonly Permission[];
}

export interface Placement extends Pick<Update, 'kept' | 'setAside'> {
  folder: string;
  /** How the skill that lies there differs. Absent where none does. */
  difference?: string[];
  /** That skill lies behind a link, which is replaced. */
  isLink?: boolean;
  warnings: string[];
}

export interface InstalledSkill extends Pick<Package, 'name' | 'findings' | 'leftOut'>, Install {
  verification: Pick<Verification, 'basis' | 'checked' | 'notChecked'>;
  placements: Placement[];
}

export interface InstallPlan {
  refused: Refused[];
  /** Plans against the disk as it is at the call. */
  plan: () => { change: Change; skills: InstalledSkill[] };
}

type Renamed = ReturnType<typeof renamedInstalls>;

const SHARED_ROOT = path.join('.agents', 'skills');

/** The fewest folders through which every installed host sees the skill, or wherever they see it already. */
function defaultRoots(context: Context, holds: (root: string) => boolean, inProject = false): string[] {
  const shared = inProject ? path.join(projectRoot(context), SHARED_ROOT) : inHome(context, SHARED_ROOT);
  const read = installedHosts(context).map((host) => rootsOf(context, host, inProject));
  const holding = [...read.flat(), shared].filter(holds);
  if (holding.length > 0) return holding;
  const chosen: string[] = [];
  for (const roots of read) if (roots[0] && !roots.some((root) => chosen.includes(root))) chosen.push(roots[0]);
  return chosen.length > 0 ? chosen : [shared];
}

/** A link to another of the folders stays, and shows the update. Any other link is replaced, never written through. */
function foldersFor(context: Context, name: string, { to = [], project }: InstallOptions, renamed?: Renamed): string[] {
  const folderIn = (root: string): string => path.join(realPathSoFar(root), name);
  const holds = (root: string): boolean => fs.existsSync(path.join(root, name)) || !!renamed?.has(folderIn(root));
  const named = to.length > 0 ? to.map((typed) => skillsFolder(context, typed, project)) : context.roots.slice(0, 1);
  const roots = named.length > 0 ? named : defaultRoots(context, holds, project);
  const folders = [...new Set(roots.map(folderIn))];
  return folders.filter((folder) => !folders.some((other) => other !== folder && other === realPath(folder)));
}

/** Under its old name the skill would come a second time, without its marks, and take the first one's records. */
function renamedCopies(context: Context, name: string, options: InstallOptions, renamed: Renamed): Problem[] {
  if (renamed.size === 0) return [];
  const copies = foldersFor(context, name, options, renamed).flatMap((folder) => renamed.get(folder) ?? []);
  return copies.map((copy) => ({
    code: 'renamed_copy',
    path: '',
    message: `${name} was installed before, and a fix has since renamed it to ${shortPath(context, copy)}.`,
    hint: `To update that, call the skill and its folder ${path.basename(copy)} in the source. To start afresh, move that copy away.`,
  }));
}

function warningsFor(context: Context, folder: string, before: Install | undefined, { source }: Install): string[] {
  const shown = shortPath(context, folder);
  const isPublished = !before && readPlaced(context, folder).files.length > 0;
  if (!before)
    return [`${shown} was ${isPublished ? 'put there by `skillwright publish`' : 'not installed by Skillwright'}.`];
  return before.source === source ? [] : [`${shown} came from another source, ${before.source}.`];
}

function differenceIn(folder: string, effects: readonly Effect[]): string[] {
  return effects.flatMap(({ action, path: file, diff }) => {
    const inner = path.relative(folder, file);
    if (action === 'move') return [];
    if (action === 'delete') return [`@ ${inner} is removed`];
    return [...(inner ? [action === 'mode' ? `@ the mode of ${inner}` : `@ ${inner}`] : []), ...diff()];
  });
}

function place(context: Context, pack: Package, folder: string, install: Install): Placement & Update {
  if (isInside(folder, pack.folder) || isInside(pack.folder, folder)) {
    const message = `${pack.folder} cannot be installed to ${folder}, as one lies in the other.`;
    throw new SkillwrightError({ code: 'same_place', message, hint: 'Name another host or folder with --to.' });
  }
  const real = folderAt(folder);
  const before = real === undefined ? undefined : readInstalls(context)[folder];
  if (real && !before) refuseOtherFolder(folder);
  if (real === folder) refuseRepository(folder);
  const noted = readPlaced(context, folder).files;
  const isUnnoted = before && noted.length === 0;
  const files = real === folder ? lessFilledIn(folder, pack.files, noted) : pack.files;
  const planned = placePackage(
    context,
    folder,
    { ...pack, files },
    isUnnoted ? untouchedFiles(folder, before) : undefined,
  );
  if (isUnnoted && planned.steps.length === 0) return { ...planned, folder, warnings: [] };
  const update = { ...planned, steps: [...planned.steps, notePlaced(context, folder, pack)] };
  if (!fs.existsSync(folder) || planned.steps.length === 0) return { ...update, folder, warnings: [] };
  const isLink = real !== undefined && real !== folder;
  const steps = isLink ? placePackage(context, real, pack).steps : planned.steps;
  const difference = differenceIn(real ?? folder, previewChange({ steps }));
  return {
    ...update,
    folder,
    difference,
    isLink,
    warnings: warningsFor(context, folder, before, install),
  };
}

function plan(context: Context, admitted: readonly (Admitted & { install: Install })[], options: InstallOptions) {
  const steps: Step[] = [];
  const tidy: string[] = [];
  const skills = admitted.map(({ pack, install, verification: { basis, checked, notChecked } }): InstalledSkill => {
    const placements = foldersFor(context, pack.name, options).map((folder) => {
      const { steps: own, tidy: emptied, ...placement } = place(context, pack, folder, install);
      steps.push(...own);
      tidy.push(...emptied);
      return placement;
    });
    const { name, findings, leftOut } = pack;
    return { name, ...install, verification: { basis, checked, notChecked }, placements, findings, leftOut };
  });
  const records = admitted.flatMap(({ install }, index) =>
    (skills[index] as InstalledSkill).placements.map(({ folder }) => [folder, install] as const),
  );
  const verb = skills.some(({ placements }) => placements.some(({ difference }) => difference)) ? 'Update' : 'Install';
  const title = `${verb} ${skills.length === 1 ? skills[0]?.name : count(skills.length, 'skill')}`;
  return { change: { title, steps: [...steps, ...recordSteps(context, records)], tidy }, skills };
}

/** Fetches, verifies and lints a source. The skills that pass are held in memory for the plan. */
export function planInstall(context: Context, typed: string, options: InstallOptions = {}): Promise<InstallPlan> {
  return withScratch(async (scratch) => {
    const source = await fetchSource(context, typed, scratch, options.allow);
    const { done, refused } = await admit(context, source, options);
    const { address, ref, commit } = source;
    const renamed = renamedInstalls(context);
    const passed = done.filter(({ pack: { name } }) => {
      const problems = renamedCopies(context, name, options, renamed);
      if (problems.length > 0) refused.push({ skill: name, problems });
      return problems.length === 0;
    });
    const admitted = passed.map((one) => ({
      ...one,
      install: { source: address, ref, commit, path: one.path, digest: one.pack.manifest.digest },
    }));
    return { refused, plan: () => plan(context, admitted, options) };
  });
}
