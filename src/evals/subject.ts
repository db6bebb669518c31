// The versions of a skill that an eval compares.
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Bundle, type BundleFile, bundleOf, loadFiles, MAX_BUNDLE_BYTES } from '../files/bundle.js';
import { isPrivatePath, mayHoldLogin } from '../files/private-names.js';
import { digestTree } from '../files/tree.js';
import { resolveOriginal } from '../library/original.js';
import type { Skill } from '../library/skill.js';
import { shippedFiles } from '../skill/digest.js';
import { parseDocument } from '../skill/document.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { withLineFeeds } from '../text/edits.js';

export interface Version {
  skill: Skill;
  folder: string;
  /** The files that ship, so never the cases with their answers. */
  bundle: Bundle;
  /** The paths of what does not ship. */
  leftOut: string[];
}

export const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,99}$/u;
const MEMORY = /^\.?memor(?:y|ies)[/.]/i;
const ROUTING_KEYS = ['description', 'when_to_use', 'when-to-use', 'triggers'];

/** The skill that a user names, which must have a folder of its own. */
export function skillWithFolder(context: Context, typed: string): { skill: Skill; folder: string } {
  const skill = resolveOriginal(context, typed);
  if (skill.kind === 'skill') return { skill, folder: path.dirname(skill.path) };
  throw new SkillwrightError({
    code: 'not_a_folder',
    message: `${skill.name} is a single command file, so it has no folder for cases.`,
    hint: 'Move it into a folder of its own as SKILL.md.',
  });
}

export function readVersion(context: Context, typed: string): Version {
  const { skill, folder } = skillWithFolder(context, typed);
  const { files, leftOut } = digestTree(folder, { ...shippedFiles(folder), maxBytes: MAX_BUNDLE_BYTES });
  return { skill, folder, bundle: bundleOf(loadFiles(files)), leftOut };
}

/** A candidate is always a path, even where an installed skill has that name. */
export function readCandidate(context: Context, typed: string): Version {
  const folder = resolvePath(context, typed);
  if (fs.existsSync(folder)) return readVersion({ ...context, roots: [] }, folder);
  throw new SkillwrightError({
    code: 'skill_not_found',
    message: `The candidate ${folder} does not exist.`,
    hint: 'Name the folder that holds the changed SKILL.md.',
  });
}

/** The files that are the user's own, and not the skill's: keys, logins and an agent's memory. */
export function privateFilesOf({ bundle }: Version): string[] {
  const isPrivate = ({ path: file, content }: BundleFile): boolean =>
    isPrivatePath(file) || MEMORY.test(file) || (mayHoldLogin(file, '') && mayHoldLogin(file, content.toString()));
  return bundle.files.filter(isPrivate).map((file) => file.path);
}

/** All of a version but the words by which it is found. */
function substanceOf({ skill, bundle }: Version): unknown[] {
  return bundle.files.map((file) => {
    if (file.path !== path.basename(skill.path)) return [file.path, file.content];
    const { frontmatter, body } = parseDocument(file.content);
    return [
      Object.entries(frontmatter)
        .filter(([key]) => !ROUTING_KEYS.includes(key))
        .sort(),
      withLineFeeds(body).trim(),
    ];
  });
}

/** What differs between two versions. A change of `description` alone can only change when the skill is used. */
export function changeBetween(current: Version, candidate: Version): 'nothing' | 'description' | 'content' {
  if (!isDeepStrictEqual(substanceOf(current), substanceOf(candidate))) return 'content';
  const words = ({ skill }: Version) => [skill.description, skill.triggers];
  return isDeepStrictEqual(words(current), words(candidate)) ? 'nothing' : 'description';
}

/** The name of the folder in which a run finds the skill. It is the same in every arm. */
export function stagedName({ skill, folder }: Version): string {
  const name = skill.name.split(':').at(-1) ?? '';
  return [name, path.basename(folder)].find((one) => PLAIN_NAME.test(one)) ?? 'skill';
}
