// What the slow parts of an examination take and give.
import type { Library } from '../../library/library.js';
import type { Context, Progress } from '../../store/context.js';
import type { Ailment } from './ailment.js';
import type { LentIndex } from './lent-index.js';
import type { Patient } from './patient.js';

/** What the skills' own files show. */
export interface Chart {
  /** By the file of each skill, which the library has the rest of. */
  patients: Map<string, Omit<Patient, 'skill'>>;
  /** The files that are in a skill's place and could not be read. */
  unreadable: string[];
  copies: Ailment[];
  /** Prerequisites that are not there. */
  missing: Ailment[];
}

/** What their whole folders show, and routing. The first two are absent where nothing was linted. */
export interface WorkUp {
  /** What lint finds. */
  faults?: Ailment[];
  /** The files of the skills that `--fix` can do something for. */
  fixable?: string[];
  rivals: Ailment[];
  /** By a skill's file: for each of its needs, the programs of which any will do. */
  needs: Map<string, string[][]>;
}

export interface Ward {
  context: Context;
  library: Library;
  patients: readonly Patient[];
  index: LentIndex;
  progress?: Progress;
}

export function patientsOn(charted: Chart['patients'], { skills }: Library): Patient[] {
  return skills.flatMap((skill) => {
    const patient = charted.get(skill.path);
    return patient ? [{ skill, ...patient }] : [];
  });
}
