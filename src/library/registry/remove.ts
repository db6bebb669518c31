import { isInProject } from '../../files/worktree.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { changeRegistry, detach, keepTo, sourceNamed, type WriteOptions } from './change.js';
import type { Edited } from './edit.js';
import { projectsOf } from './effects.js';
import { checkSelection, named, type Selection, selectSkills } from './select.js';

export interface Removed extends Edited {
  /** Present where a source has left only this project: the others that have it. */
  keptFor?: string[];
}

/** Forgets registered skills, or a whole source. One that projects share leaves only this one. No file is touched. */
export function removeSkills(context: Context, selection: Selection, options: WriteOptions = {}): Promise<Removed> {
  checkSelection(selection);
  return changeRegistry(context, options, (registry) => {
    const source = selection.source === undefined ? undefined : sourceNamed(registry, selection.source);
    const members = Object.entries(registry.skills).flatMap(([id, record]) =>
      record.source === source?.label ? [{ id, record, skill: undefined }] : [],
    );
    const projects = source ? projectsOf(source) : [];
    const keptFor = projects.filter((project) => !isInProject(project, context.cwd));
    if (source && keptFor.length > 0 && keptFor.length < projects.length) {
      keepTo(source, keptFor);
      return { source: source.label, skills: members.map(named), keptFor };
    }
    if (source) registry.sources.splice(registry.sources.indexOf(source), 1);
    const selected = source ? members : selectSkills(context, registry, selection);
    for (const { id, record, skill } of selected) {
      if (skill && (skill.hosts.length > 0 || (record.source === undefined && record.movedFrom === undefined))) {
        throw new SkillwrightError({
          code: 'not_registered',
          message: `${skill.name} is found at ${skill.path} whether or not it is registered, so it would be found again.`,
          hint: `Run \`skillwright edit ${id} --disable\` to stop using it.`,
        });
      }
      detach(registry, record);
      delete registry.skills[id];
    }
    return { source: source?.label, skills: selected.map(named) };
  });
}
