// Which workspace is meant. That depends on what the hosts scan, so it stands above `workspace/`.
import fs from 'node:fs';
import path from 'node:path';
import { isInside, realPath } from '../files/paths.js';
import { HOSTS } from '../hosts/table.js';
import { SKILL_FILE } from '../skill/document.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { hashName } from '../text/hash.js';
import {
  besideSkill,
  inOurHome,
  isWorkspace,
  namedWorkspace,
  upwardsFrom,
  type Workspace,
  workspaceAt,
} from '../workspace/workspace.js';
import { surveyLibrary } from './survey.js';

/** Whether a host would look in the folder, started here or in the project that the folder belongs to. */
function isScanned(context: Context, folder: string): boolean {
  const projectRoots = Object.values(HOSTS).flatMap((host) => host.projectRoots(context));
  const portable = folder.replaceAll(path.sep, '/');
  if (projectRoots.some((root) => portable.includes(`/${root}/`))) return true;
  const [userShelf] = surveyLibrary({ ...context, roots: [] }).shelves;
  const read = userShelf?.roots.filter(({ readers }) => Object.keys(readers).length > 0) ?? [];
  return read.some((root) => isInside(realPath(root.path) ?? root.path, folder));
}

/** The workspace of the skill in this folder, or the one that `--workspace` names. Nothing is made. */
export function workspaceOf(context: Context, skillFolder: string, named?: string): Workspace {
  const skill = realPath(skillFolder) ?? skillFolder;
  if (named !== undefined) return namedWorkspace(context, named, skill);
  const beside = besideSkill(skill);
  const atHome = inOurHome(context, hashName(skill));
  // A candidate belongs to the workspace that it lies in.
  const made = [beside, atHome, ...upwardsFrom(path.dirname(skill)).slice(0, 2)].find(isWorkspace);
  return workspaceAt(made ?? (isScanned(context, beside) ? atHome : beside), skill);
}

/** The workspace that is named, or that the current folder lies in, belongs to by its skill, or alone holds. */
export function findWorkspace(context: Context, named?: string): Workspace {
  if (named !== undefined) return namedWorkspace(context, named);
  const above = upwardsFrom(context.cwd);
  const around = above.find(isWorkspace);
  if (around) return workspaceAt(around);
  const skill = above.find((folder) => fs.existsSync(path.join(folder, SKILL_FILE)));
  if (skill) return workspaceOf(context, skill);
  const held = fs.readdirSync(context.cwd).filter((name) => isWorkspace(path.join(context.cwd, name)));
  const [only] = held;
  if (only && held.length === 1) return workspaceAt(path.join(context.cwd, only));
  throw new SkillwrightError({
    code: 'workspace_not_found',
    message: only
      ? `${context.cwd} holds several workspaces: ${held.join(', ')}.`
      : `${context.cwd} lies in no skill and no workspace.`,
    hint: "Run the command in a skill's folder, or name a workspace with --workspace DIR.",
  });
}
