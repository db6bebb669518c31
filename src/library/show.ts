import path from 'node:path';
import type { HostId } from '../hosts/host.js';
import { listContents, type SkillContents } from '../skill/contents.js';
import { readDocument } from '../skill/document.js';
import { SkillwrightError } from '../store/errors.js';
import { hazardIn } from './describe.js';
import type { Library } from './library.js';
import { type Policy, refusalOf } from './policy.js';
import type { Skill } from './skill.js';

export interface ReadSkill extends Skill {
  /** The base for the relative paths in the skill. */
  folder: string;
  /** The whole Markdown file. */
  text: string;
  body: string;
}

export interface OpenedSkill extends ReadSkill, SkillContents {}

/** Reads a skill for use, or says why it may not be used. */
export function readForUse(policy: Policy, skill: Skill, host?: HostId): ReadSkill {
  // It is judged on the very text that is handed over, which may be newer than the library.
  const { text, body } = readDocument(skill.path);
  const refusal = refusalOf(policy, { ...skill, hazard: hazardIn(text) }, host);
  if (refusal)
    throw new SkillwrightError({ ...refusal, kind: 'blocked', message: `The skill ${skill.name} ${refusal.reason}.` });
  return { ...skill, folder: path.dirname(skill.path), text, body };
}

export function withContents(skill: ReadSkill): OpenedSkill {
  const { files: all, omitted } =
    skill.kind === 'skill' ? listContents(skill.folder) : { files: [path.basename(skill.path)], omitted: 0 };
  // A name reaches the model too, and can carry hidden words.
  const files = all.filter((name) => !hazardIn(name));
  return { ...skill, files, omitted: omitted + all.length - files.length };
}

/** Reads one of the library's skills for use, or says why it may not be used. */
export function openIn(library: Library, skill: Skill, host?: HostId): OpenedSkill {
  return withContents(readForUse(library.survey.policy, skill, host));
}
