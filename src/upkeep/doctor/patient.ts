import type { Mapping } from '../../files/data.js';
import type { Defect } from '../../hosts/host.js';
import type { Library } from '../../library/library.js';
import { scanShelves } from '../../library/scan.js';
import { defectsOf } from '../../library/sightings.js';
import type { Root, Skill } from '../../library/skill.js';
import type { Found } from '../../library/walk.js';
import { readDocument, type SkillDocument } from '../../skill/document.js';
import type { Context, Progress } from '../../store/context.js';
import { type Sketch, sketchOf } from './likeness.js';

/** A skill on disk, and the roots that its places refer to. */
export interface Located {
  found: Found;
  roots: readonly Root[];
}

/** What the doctor keeps of a skill after reading it. */
export interface Patient extends Located {
  skill: Skill;
  frontmatter: Mapping;
  defects: Defect[];
  /** YAML takes the end of its description for a comment. */
  isCutByComment: boolean;
  sketch: Sketch;
}

/** Everything that the library's folders hold, readable or not, by the path of its Markdown file. */
export function locateAll(context: Context, { survey }: Library): Map<string, Located> {
  const located = new Map<string, Located>();
  for (const { shelf, keys, at } of scanShelves(context, survey.shelves)) {
    for (const position of keys.keys()) {
      const found = at(position);
      if (!located.has(found.file)) located.set(found.file, { found, roots: shelf.roots });
    }
  }
  return located;
}

function patientOf(skill: Skill, located: Located, document: SkillDocument): Patient {
  return {
    ...located,
    skill,
    // A copy, since a slice of the text would keep the whole file in memory.
    frontmatter: structuredClone(document.frontmatter),
    defects: skill.kind === 'skill' ? defectsOf(located.found, document) : [],
    isCutByComment: document.faults.some(({ kind, key }) => kind === 'text-cut-by-comment' && key === 'description'),
    sketch: sketchOf(`${skill.description}\n${document.body}`),
  };
}

export function admit(skills: readonly Skill[], located: ReadonlyMap<string, Located>, progress?: Progress): Patient[] {
  return skills.flatMap((skill, done) => {
    progress?.('Reading skills', done + 1, skills.length);
    const where = located.get(skill.path);
    try {
      return where ? [patientOf(skill, where, readDocument(skill.path))] : [];
    } catch {
      // It went away since the library was loaded a moment ago.
      return [];
    }
  });
}
