// Which workspace is meant. That depends on what the hosts scan, so it stands above `workspace/`.

import path from 'node:path';
import { namesIn } from '../files/folders.js';
import { isInside, realPath, upwardsFrom } from '../files/paths.js';
import { slashed } from '../files/spelling.js';
import { HOSTS } from '../hosts/table.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { holdsSkill } from '../workspace/marker.js';
import {
  besideSkill,
  EARLY_WORKSPACES,
  homeWorkspaceOf,
  isInOtherUse,
  isWorkspace,
  namedWorkspace,
  type Workspace,
  workspaceAt,
} from '../workspace/workspace.js';
import { surveyLibrary } from './survey.js';

/** Whether a host would look in the folder, started here or in the project that the folder belongs to. */
function isScanned(context: Context, folder: string): boolean {
  const projectRoots = Object.values(HOSTS).flatMap((host) => host.projectRoots(context));
  const portable = slashed(folder);
  if (projectRoots.some((root) => portable.includes(`/${root}/`))) return true;
  const [userShelf] = surveyLibrary({ ...context, roots: [] }).shelves;
  const read = userShelf?.roots.filter(({ readers }) => Object.keys(readers).length > 0) ?? [];
  return read.some((root) => isInside(realPath(root.path) ?? root.path, folder));
}

/** The folder of the skill that the user is in. */
export const skillAround = ({ cwd }: Context): string | undefined => upwardsFrom(cwd).find(holdsSkill);

/** The folders of the workspaces that lie directly in the folder. */
export function workspacesIn(folder: string): string[] {
  return namesIn(folder)
    .map((name) => path.join(folder, name))
    .filter(isWorkspace);
}

/** Where a skill has no workspace yet: the name of one beside it whose own skill has gone, as after a rename. */
export function orphanBeside({ folder, skill }: Workspace): string | undefined {
  if (skill === undefined || folder !== besideSkill(skill) || isWorkspace(folder)) return undefined;
  const orphan = workspacesIn(path.dirname(folder)).find((other) => {
    const served = attempt([], other, () => workspaceAt(other).skill);
    return served !== undefined && other === besideSkill(served) && !holdsSkill(served);
  });
  return orphan && path.basename(orphan);
}

/** A workspace that was made before its skill, and so does not bear its name. */
function earlyWorkspace(skill: string): string | undefined {
  const { requirements, sources } = EARLY_WORKSPACES;
  const places: [folder: string, servedIfNobody?: string][] = [
    [path.join(skill, '..', requirements), skill],
    [path.join(skill, requirements), skill],
    // A skill beside gathered sources may well be one of them.
    [path.join(skill, '..', sources)],
  ];
  return places.find(([folder, served]) => isWorkspace(folder) && workspaceAt(folder, served).skill === skill)?.[0];
}

/** The workspace of the skill in this folder, or the one that `--workspace` names. Nothing is made. */
export function workspaceOf(context: Context, skillFolder: string, named?: string): Workspace {
  const skill = realPath(skillFolder) ?? skillFolder;
  if (named !== undefined) return namedWorkspace(context, named, skill);
  const beside = besideSkill(skill);
  const atHome = homeWorkspaceOf(context, skill);
  // A candidate belongs to the workspace that it lies in.
  const made = [beside, atHome, ...upwardsFrom(path.dirname(skill)).slice(0, 2)].find(isWorkspace);
  const fresh = (): string => (isInOtherUse(beside) || isScanned(context, beside) ? atHome : beside);
  return workspaceAt(made ?? earlyWorkspace(skill) ?? fresh(), skill);
}

/** The workspace that is named, or that the current folder lies in, belongs to by its skill, or alone holds. */
export function findWorkspace(context: Context, named?: string): Workspace {
  if (named !== undefined) return namedWorkspace(context, named);
  const around = upwardsFrom(context.cwd).find(isWorkspace);
  if (around) return workspaceAt(around);
  const skill = skillAround(context);
  if (skill) return workspaceOf(context, skill);
  const held = workspacesIn(context.cwd);
  const [only] = held;
  if (only && held.length === 1) return workspaceAt(only);
  throw new SkillwrightError({
    code: 'workspace_not_found',
    message: only
      ? `${context.cwd} holds several workspaces: ${held.map((folder) => path.basename(folder)).join(', ')}.`
      : `${context.cwd} lies in no skill and no workspace.`,
    hint: "Run the command in a skill's folder, or name a workspace with --workspace DIR.",
  });
}

/** The workspace that is meant, if it is clear that there is one. */
export function workspaceIfAny(context: Context, named?: string): Workspace | undefined {
  try {
    return findWorkspace(context, named);
  } catch (error) {
    if (error instanceof SkillwrightError && error.code === 'workspace_not_found') return undefined;
    throw error;
  }
}
