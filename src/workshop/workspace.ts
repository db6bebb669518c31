// Requirements are often written before there is a skill, or before the skill has a workspace.
import path from 'node:path';
import { namesIn } from '../files/folders.js';
import { findWorkspace, workspaceIfAny, workspaceOf, workspacesIn } from '../library/workspaces.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { listOf, shorten } from '../text/format.js';
import { holdsSkill } from '../workspace/marker.js';
import { EARLY_WORKSPACES, namedWorkspace, type Workspace } from '../workspace/workspace.js';

/** The workspace that is meant; or else that of the only skill here; or else one that waits for its skill. */
export function workspaceToWorkIn(context: Context, named?: string): Workspace {
  const found = workspaceIfAny(context, named);
  if (found) return found;
  // There are several, and its error names them.
  if (workspacesIn(context.cwd).length > 0) return findWorkspace(context);
  const skills = namesIn(context.cwd).filter((name) => holdsSkill(path.join(context.cwd, name)));
  const [only, another] = skills;
  if (only === undefined) return namedWorkspace(context, EARLY_WORKSPACES.requirements);
  if (another === undefined) return workspaceOf(context, path.join(context.cwd, only));
  throw new SkillwrightError({
    code: 'workspace_not_found',
    message: `${context.cwd} holds several skills: ${shorten(listOf(skills), 200)}.`,
    hint: "Run the command in one skill's folder, or name a workspace with --workspace DIR.",
  });
}
