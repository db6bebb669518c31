import type { Mapping } from '../../files/data.js';
import type { Defect } from '../../hosts/host.js';
import type { Library } from '../../library/library.js';
import { defectsOf } from '../../library/sightings.js';
import type { Root, Skill } from '../../library/skill.js';
import type { Found } from '../../library/walk.js';
import { declaredReferences, type Reference } from '../../routing/map/references.js';
import { readDocument } from '../../skill/document.js';
import { fieldsOf } from '../../skill/fields.js';
import { attempt } from '../../store/attempt.js';
import { type Sketch, sketchOf } from './likeness.js';

/** A skill on disk, and the roots that its places refer to. */
export interface Located {
  found: Found;
  roots: readonly Root[];
  /** Changes when its file or its place does. */
  key: number;
}

/** What the doctor keeps of a skill's file after reading it. */
interface Reading {
  frontmatter: Mapping;
  defects: Defect[];
  /** YAML takes the end of its description for a comment. */
  isCutByComment: boolean;
  sketch: Sketch;
  references: Reference[];
}

export interface Patient extends Located, Reading {
  skill: Skill;
}

/** Everything that the library's folders hold, readable or not, by the path of its Markdown file. */
export function locateAll({ scans }: Library): Map<string, Located> {
  const located = new Map<string, Located>();
  for (const { shelf, keys, at } of scans) {
    for (const [position, key] of keys.entries()) {
      const found = at(position);
      if (!located.has(found.file)) located.set(found.file, { found, roots: shelf.roots, key });
    }
  }
  return located;
}

function read(skill: Skill, { found }: Located): Reading {
  const document = readDocument(skill.path);
  return {
    // A copy, since a slice of the text would keep the whole file in memory.
    frontmatter: structuredClone(document.frontmatter),
    defects: skill.kind === 'skill' ? defectsOf(found, document) : [],
    isCutByComment: document.faults.some(({ kind, key }) => kind === 'text-cut-by-comment' && key === 'description'),
    // The library's description may be older than the file, and this is kept under the file's stamp.
    sketch: sketchOf(`${fieldsOf(document, skill.name).description}\n${document.body}`),
    references: structuredClone(declaredReferences(document.frontmatter)),
  };
}

/** Gives nothing for a skill that went away since the library was loaded a moment ago. */
export const readPatient = (skill: Skill, where: Located): Reading | undefined =>
  attempt([], skill.path, () => read(skill, where));
