import { MISSING } from '../../files/stamp.js';
import { describeSkill } from '../../library/describe.js';
import type { Root, Skill } from '../../library/skill.js';
import type { Found } from '../../library/walk.js';
import type { Addition } from '../ranker/segment-builder.js';
import { type Entry, nameLabel, pathLabel, TROUBLE_LABEL } from './entry.js';

export function additionOf(skill: Skill, body: string, stamps: [number, number]): Addition<Entry> {
  const { triggers, tags, keys: _keys, origin: _origin, ...kept } = skill;
  // A plugin's name is a hint about its skills, not a part of each one's name.
  const [name = '', ...plugin] = skill.plugin === undefined ? [skill.name] : skill.name.split(/:(.*)/s, 2).reverse();
  return {
    item: { skill: { ...kept, stamps } },
    document:
      skill.explicitOnly || skill.sample
        ? undefined
        : { name, description: skill.description, triggers, tags: [...tags, ...plugin], body },
    labels: [pathLabel(skill.path), ...[skill, ...skill.hosts].map((named) => nameLabel(named.name))],
  };
}

/** A skill of a scan, with the stamp and the key that the scan gave it. */
export interface Unread {
  found: Found;
  stamp: number;
  key: number;
}

export function readAddition({ found, stamp, key }: Unread, roots: readonly Root[]): Addition<Entry> {
  const { skill, document, diagnostics } = describeSkill(found, roots);
  const stamps: [number, number] = [stamp, found.openAiStamp ?? MISSING];
  const addition: Addition<Entry> = skill && document ? additionOf(skill, document.body, stamps) : { item: {} };
  addition.key = key;
  if (diagnostics.length === 0) return addition;
  return { ...addition, item: { ...addition.item, diagnostics }, labels: [...(addition.labels ?? []), TROUBLE_LABEL] };
}
