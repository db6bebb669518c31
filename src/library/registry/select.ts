import type { Context } from '../../store/context.js';
import { explain, SkillwrightError } from '../../store/errors.js';
import { filterSkills } from '../filter.js';
import { resolveSkill } from '../find.js';
import { loadLibrary } from '../library.js';
import { copiesNamed } from '../original.js';
import { unavailable } from '../registrations.js';
import type { Registry, SkillRecord } from '../registry.js';
import type { Skill } from '../skill.js';
import { recordOf } from './change.js';

/** What a command acts on: exactly one of a skill, every skill with a tag, or a source. */
export interface Selection {
  skill?: string;
  tag?: string;
  source?: string;
}

export interface Selected {
  id: string;
  record: SkillRecord;
  /** Absent where only its record is left. */
  skill?: Skill;
}

export const named = ({ id, record }: Selected): { id: string; name: string } => ({ id, name: record.name ?? id });

export function checkSelection({ skill, tag, source }: Selection): void {
  if ([skill, tag, source].filter((part) => part !== undefined).length === 1) return;
  throw new SkillwrightError({
    code: 'usage',
    message: 'Name one skill, or one tag with --tagged, or one source with --source.',
    hint: 'Run `skillwright list` to see your skills.',
  });
}

/** The records of the selected skills, made if need be. A registered skill that has gone can still be named. */
export function selectSkills(
  context: Context,
  registry: Registry,
  { skill: typed, tag, source }: Selection,
  { withCopies = false } = {},
): Selected[] {
  const library = loadLibrary(context);
  const select = (skill: Skill): Selected => {
    // A new record begins with the marks that the skill inherits.
    registry.skills[skill.id] ??= { ...library.survey.registry.skills[skill.id] };
    return { id: skill.id, record: recordOf(registry, skill), skill };
  };
  if (typed === undefined) {
    const skills =
      tag === undefined
        ? library.skills.filter((skill) => skill.source === source)
        : filterSkills(library.skills, { tag });
    if (skills.length > 0 || tag === undefined) return skills.map(select);
    throw new SkillwrightError({
      code: 'skill_not_found',
      message: `No skill has the tag "${tag}".`,
      hint: 'Give one the tag with `skillwright edit SKILL --tag TAG`.',
    });
  }
  try {
    return ((withCopies && copiesNamed(library, typed)) || [resolveSkill(context, typed, library)]).map(select);
  } catch (error) {
    const { id } = unavailable(library).find((gone) => gone.id && gone.message === explain(error).message) ?? {};
    const record = id === undefined ? undefined : registry.skills[id];
    if (id === undefined || !record) throw error;
    return [{ id, record }];
  }
}
