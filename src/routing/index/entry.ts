import type { Subject } from '../../library/policy.js';
import type { Skill } from '../../library/skill.js';
import type { Diagnostic } from '../../store/errors.js';

/** What the index keeps of a skill: enough to decide on it and offer it, with nothing else read. */
export interface IndexedSkill extends Subject, Pick<Skill, 'description' | 'kind'> {
  /** Of its Markdown file and its `agents/openai.yaml`, when they were read. */
  stamps: [number, number];
}

/** A skill that could not be read has only diagnostics. */
export interface Entry {
  skill?: IndexedSkill;
  diagnostics?: Diagnostic[];
}

export const pathLabel = (file: string): string => `path ${file}`;
/** For the skill's name, and any that a host calls it by. */
export const nameLabel = (name: string): string => `name ${name}`;
/** For an entry that has diagnostics. */
export const TROUBLE_LABEL = 'trouble';
