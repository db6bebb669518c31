import { MISSING } from '../../files/stamp.js';
import { describeSkill } from '../../library/describe.js';
import type { Scan } from '../../library/scan.js';
import type { Skill } from '../../library/skill.js';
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
    labels: [pathLabel(skill.path), ...skill.hosts.map((sighting) => nameLabel(sighting.name))],
  };
}

/** Reads one skill of a scan for the index. */
export function readAddition(scan: Scan, position: number): Addition<Entry> {
  const found = scan.at(position);
  const { skill, document, diagnostics } = describeSkill(found, scan.shelf.roots);
  const stamps: [number, number] = [scan.stamps[position] as number, found.openAiStamp ?? MISSING];
  const addition: Addition<Entry> = skill && document ? additionOf(skill, document.body, stamps) : { item: {} };
  addition.key = scan.keys[position];
  if (diagnostics.length === 0) return addition;
  return { ...addition, item: { ...addition.item, diagnostics }, labels: [...(addition.labels ?? []), TROUBLE_LABEL] };
}
