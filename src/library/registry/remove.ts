import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { changeRegistry, detach, sourceNamed, type WriteOptions } from './change.js';
import type { Edited } from './edit.js';
import { checkSelection, type Selection, selectSkills } from './select.js';

/** Forgets registered skills, or a whole source. No file of theirs is touched. */
export function removeSkills(context: Context, selection: Selection, options: WriteOptions = {}): Promise<Edited> {
  checkSelection(selection);
  return changeRegistry(context, options, (registry) => {
    const source = selection.source === undefined ? undefined : sourceNamed(registry, selection.source);
    if (source) registry.sources.splice(registry.sources.indexOf(source), 1);
    const members = Object.entries(registry.skills).flatMap(([id, record]) =>
      record.source === source?.label ? [{ id, record, skill: undefined }] : [],
    );
    const selected = source ? members : selectSkills(context, registry, selection);
    for (const { id, record, skill } of selected) {
      if (skill && record.source === undefined && record.movedFrom === undefined) {
        throw new SkillwrightError({
          code: 'not_registered',
          message: `${skill.name} is found at ${skill.path} without being registered, so it would be found again.`,
          hint: `Run \`skillwright edit ${id} --disable\` to stop using it.`,
        });
      }
      detach(registry, record);
      delete registry.skills[id];
    }
    return { source: source?.label, skills: selected.map(({ id, record }) => ({ id, name: record.name ?? id })) };
  });
}
