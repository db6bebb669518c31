import type { Mapping } from '../../files/data.js';
import type { Defect } from '../../hosts/host.js';
import { withKeptValues } from '../../library/kept.js';
import type { Library } from '../../library/library.js';
import { scanShelves } from '../../library/scan.js';
import { defectsOf } from '../../library/sightings.js';
import type { Root, Skill } from '../../library/skill.js';
import type { Found } from '../../library/walk.js';
import { declaredReferences, type Reference } from '../../routing/map/references.js';
import { readDocument } from '../../skill/document.js';
import { fieldsOf } from '../../skill/fields.js';
import type { Context, Progress } from '../../store/context.js';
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

export interface Patient extends Located, Omit<Reading, 'sketch' | 'references'> {
  skill: Skill;
  /** The same for skills with one description and one body. */
  textHash: number;
}

/** A patient with what it takes to find its copies and its prerequisites. */
export type Sketched = Patient & Reading;

/** Everything that the library's folders hold, readable or not, by the path of its Markdown file. */
export function locateAll(context: Context, { survey }: Library): Map<string, Located> {
  const located = new Map<string, Located>();
  for (const { shelf, keys, at } of scanShelves(context, survey.shelves)) {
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

/** Reads only the skills that have changed since the last time. */
export function admit(
  context: Context,
  skills: readonly Skill[],
  located: ReadonlyMap<string, Located>,
  progress?: Progress,
): Sketched[] {
  return withKeptValues<Reading, Sketched[]>(context, 'readings', (readingFor) =>
    skills.flatMap((skill, done) => {
      progress?.('Reading skills', done + 1, skills.length);
      const where = located.get(skill.path);
      if (!where) return [];
      try {
        const reading = readingFor(where.key, () => read(skill, where));
        return [{ ...where, ...reading, textHash: reading.sketch.exact, skill }];
      } catch {
        // It went away since the library was loaded a moment ago.
        return [];
      }
    }),
  );
}
