import path from 'node:path';
import type { Skill } from '../library/skill.js';
import { workspaceOf } from '../library/workspaces.js';
import type { Context } from '../store/context.js';
import { isWorkspace } from '../workspace/workspace.js';

/** What to say wherever a skill is shown. For one with no workspace, no ledger is loaded and no file hashed. */
export async function warningsOf(context: Context, skill: Pick<Skill, 'kind' | 'path'>): Promise<string[]> {
  if (skill.kind !== 'skill') return [];
  const folder = path.dirname(skill.path);
  const workspace = workspaceOf(context, folder);
  if (!isWorkspace(workspace.folder)) return [];
  const { presentProof } = await import('./proof.js');
  return presentProof(workspace, folder)?.warnings ?? [];
}
