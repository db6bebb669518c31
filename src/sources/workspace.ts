// Sources are often gathered before there is a skill to gather them for.
import fs from 'node:fs';
import path from 'node:path';
import { findWorkspace } from '../library/workspaces.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { isWorkspace, namedWorkspace, type Workspace } from '../workspace/workspace.js';

const FIRST_WORKSPACE = 'sources-workspace';

/** The workspace that is meant, if it is clear that there is one. */
export function workspaceIfAny(context: Context, named?: string): Workspace | undefined {
  try {
    return findWorkspace(context, named);
  } catch (error) {
    if (error instanceof SkillwrightError && error.code === 'workspace_not_found') return undefined;
    throw error;
  }
}

/** Where to put new material. A folder with no workspace gets one, which later commands then find there. */
export function workspaceToFill(context: Context, named?: string): Workspace {
  const found = workspaceIfAny(context, named);
  if (found) return found;
  const mustChoose = fs.readdirSync(context.cwd).some((name) => isWorkspace(path.join(context.cwd, name)));
  return mustChoose ? findWorkspace(context) : namedWorkspace(context, FIRST_WORKSPACE);
}
