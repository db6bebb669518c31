import type { Capability } from '../../library/capabilities.js';
import { recallOr } from '../../library/kept.js';
import type { Library } from '../../library/library.js';
import type { Skill } from '../../library/skill.js';
import type { Context } from '../../store/context.js';
import { hashName } from '../../text/hash.js';
import { type Branch, treeOf } from './tree.js';

/** As `treeOf`, which reads every description and so is not done again while none has changed. */
export async function keptTreeOf(
  context: Context,
  library: Library,
  skills: readonly Skill[],
  capabilities: readonly Capability[],
): Promise<Branch[]> {
  const byPath = new Map(skills.map((skill) => [skill.path, skill]));
  const described = skills.map(({ path, name, description, triggers, tags }) => [
    path,
    name,
    description,
    triggers,
    tags,
  ]);
  const basis = hashName(JSON.stringify([described, capabilities, library.survey.settings.map]));
  const branches = await recallOr(context, 'tree', basis, async () => ({
    value: treeOf(library, skills, capabilities).map((branch) => ({
      ...branch,
      skills: branch.skills.map(({ path }) => path),
    })),
    stamped: [],
  }));
  return branches.map((branch) => ({ ...branch, skills: branch.skills.flatMap((file) => byPath.get(file) ?? []) }));
}
