// `install` and `publish` leave copies that have a skill's name. The name still means the skill that they came from.
import fs from 'node:fs';
import path from 'node:path';
import { isPrivatePath } from '../files/private-names.js';
import { digestTree } from '../files/tree.js';
import { shippedFiles } from '../skill/digest.js';
import { SKILL_FILE } from '../skill/document.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { isWorkspace } from '../workspace/workspace.js';
import { candidatesFor, resolveSkill } from './find.js';
import { type Library, loadLibrary } from './library.js';
import { isPlacedByUs, type Skill } from './skill.js';
import { skillAround, workspaceOf } from './workspaces.js';

const folderOf = (skill: Skill): string => path.dirname(skill.path);

/** Whether the files that ship are the same, apart from those that are ignored. */
function agree(skills: readonly Skill[], isIgnored: (route: string) => boolean): boolean {
  const digestOf = (folder: string): string => {
    const shipped = shippedFiles(folder);
    return digestTree(folder, {
      ...shipped,
      leaveOut: (route, entry) => isIgnored(route) || Boolean(shipped.leaveOut?.(route, entry)),
    }).digest;
  };
  try {
    return new Set(skills.map(folderOf).map(digestOf)).size === 1;
  } catch (error) {
    // A folder that has no digest cannot be shown to be a copy.
    if (error instanceof SkillwrightError) return false;
    throw error;
  }
}

/** Whether skills of one name count as the same. */
export type Sameness = (skills: readonly Skill[]) => boolean;

/** For work on a skill's files. A `.env` or a key is the user's, and no part of the skill. */
export const haveSameFiles: Sameness = (skills) => agree(skills, isPrivatePath);

/** The user and the skill itself keep settings and data in an installed copy, so there SKILL.md alone decides. */
export const areOneSkill: Sameness = (skills) =>
  skills.every(isPlacedByUs)
    ? agree(skills, (route) => route.toLowerCase() !== SKILL_FILE.toLowerCase())
    : haveSameFiles(skills);

/** A project's own copy is there to stand in for the user's, so those two stay apart. */
const areCopies = (skills: readonly Skill[], areSame: Sameness): boolean =>
  skills.every(({ scope }) => scope === skills[0]?.scope) && areSame(skills);

/** The skill, and then the installed ones that have its name and the same files. */
export function withCopies({ skills }: Library, skill: Skill): [Skill, ...Skill[]] {
  const isCopy = (other: Skill): boolean =>
    other !== skill &&
    other.name === skill.name &&
    [skill, other].every(({ kind }) => kind === 'skill') &&
    haveSameFiles([skill, other]);
  return [skill, ...skills.filter(isCopy)];
}

/** The skills that answer to the name, if they are several and all the same. */
export function copiesNamed({ skills }: Library, typed: string, areSame: Sameness): Skill[] | undefined {
  const namesakes = candidatesFor(skills, typed);
  return namesakes.length > 1 && namesakes.every(({ kind }) => kind === 'skill') && areCopies(namesakes, areSame)
    ? namesakes
    : undefined;
}

function originalAmong(context: Context, namesakes: readonly Skill[], areSame: Sameness): Skill | undefined {
  if (namesakes.some(({ kind }) => kind !== 'skill')) return undefined;
  const worked = namesakes.filter((skill) => isWorkspace(workspaceOf(context, folderOf(skill)).folder));
  if (worked.length === 1) return worked[0];
  return worked.length === 0 && areCopies(namesakes, areSame) ? namesakes[0] : undefined;
}

/** As `resolveSkill`, but of several with one name it takes the only one with a workspace, or any if all are the same. */
export function resolveAmongCopies(
  context: Context,
  typed: string,
  library: Library = loadLibrary(context),
  areSame: Sameness = areOneSkill,
): Skill {
  try {
    return resolveSkill(context, typed, library);
  } catch (error) {
    if (!(error instanceof SkillwrightError && error.code === 'ambiguous_skill')) throw error;
    const namesakes = candidatesFor(library.skills, typed);
    const enabled = namesakes.filter(({ enabled }) => enabled !== false);
    const original = originalAmong(context, enabled.length > 0 ? enabled : namesakes, areSame);
    if (original) return original;
    throw error;
  }
}

/** The folder of a skill that lies here or in `skills/` under that name, or that the user is in. */
export function skillHere(context: Context, typed: string): string | undefined {
  const around = skillAround(context);
  if (around && path.basename(around) === typed) return around;
  const folders = [resolvePath(context, typed), path.join(context.cwd, 'skills', typed)];
  return folders.find((folder) => fs.existsSync(path.join(folder, SKILL_FILE)));
}

/** The skill that a user means to work on. One that lies here goes before any that is installed. */
export function resolveOriginal(context: Context, typed: string, library?: Library): Skill {
  return resolveAmongCopies(context, skillHere(context, typed) ?? typed, library, haveSameFiles);
}
