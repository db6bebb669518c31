import path from 'node:path';
import { realPath } from '../files/paths.js';
import type { Skill } from '../library/skill.js';
import type { Context } from '../store/context.js';
import { besideSkill, homeWorkspaceOf, isWorkspace } from '../workspace/workspace.js';

/** What to say wherever a skill is shown. For one with no workspace, no ledger is loaded and no file hashed. */
export async function warningsOf(context: Context, skill: Pick<Skill, 'kind' | 'path'>): Promise<string[]> {
  if (skill.kind !== 'skill') return [];
  const folder = realPath(path.dirname(skill.path)) ?? path.dirname(skill.path);
  // Not `workspaceOf`, which surveys every host to learn where a missing workspace would go.
  const made = [besideSkill(folder), homeWorkspaceOf(context, folder)].find(isWorkspace);
  if (!made) return [];
  const { presentDigest, warningsOn } = await import('./proof.js');
  const digest = presentDigest(folder);
  return digest === undefined ? [] : warningsOn({ folder: made }, digest);
}
