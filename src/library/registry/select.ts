import { isInside } from '../../files/paths.js';
import { plain } from '../../skill/plain.js';
import type { Context } from '../../store/context.js';
import { explain, SkillwrightError } from '../../store/errors.js';
import { filterSkills } from '../filter.js';
import { ambiguous, candidatesFor, resolveSkill } from '../find.js';
import { type Library, loadLibrary } from '../library.js';
import { copiesNamed, type Sameness } from '../original.js';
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

/** The id of the registration of that name which has lost its folder. The skill at `movedTo` has the name too. */
function lostNamed(library: Library, typed: string, movedTo: string): string | undefined {
  const lost = unavailable(library).flatMap(({ code, id, name, path }) =>
    id && code === 'path_missing' && plain(name) === plain(typed) ? { id, path } : [],
  );
  if (lost.length === 0) return undefined;
  // A skill that no host finds can be rebound while it is still in its place.
  const others = candidatesFor(library.skills, typed).filter(
    ({ hosts, path }) => hosts.length === 0 && !isInside(movedTo, path),
  );
  if (lost.length + others.length > 1) throw ambiguous(typed, [...lost, ...others]);
  return lost[0]?.id;
}

interface SelectOptions {
  /** With it, a name means all the copies that are the same by this measure. */
  areSame?: Sameness;
  /** The folder that the skill is said to have moved to. */
  movedTo?: string;
}

/** The records of the selected skills, made if need be. A registered skill that has gone can still be named. */
export function selectSkills(
  context: Context,
  registry: Registry,
  { skill: typed, tag, source }: Selection,
  { areSame, movedTo }: SelectOptions = {},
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
  const meant = (movedTo && lostNamed(library, typed, movedTo)) ?? typed;
  try {
    return ((areSame && copiesNamed(library, meant, areSame)) || [resolveSkill(context, meant, library)]).map(select);
  } catch (error) {
    const { id } = unavailable(library).find((gone) => gone.id && gone.message === explain(error).message) ?? {};
    const record = id === undefined ? undefined : registry.skills[id];
    if (id === undefined || !record) throw error;
    return [{ id, record }];
  }
}
