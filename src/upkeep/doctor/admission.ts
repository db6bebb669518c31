import type { Library } from '../../library/library.js';
import type { Context, Progress } from '../../store/context.js';
import { findCopies } from './copies.js';
import { admit, locateAll } from './patient.js';
import { findMissingSkills } from './prerequisites.js';
import type { Chart } from './ward.js';

export function drawChart(context: Context, library: Library, progress?: Progress): Chart {
  const located = locateAll(context, library);
  const patients = admit(context, library.skills, located, progress);
  const readable = new Set(library.skills.map((skill) => skill.path));
  return {
    patients: new Map(patients.map(({ skill, sketch: _, references: __, ...patient }) => [skill.path, patient])),
    unreadable: [...located.keys()].filter((file) => !readable.has(file)),
    copies: findCopies(patients),
    missing: findMissingSkills(patients),
  };
}
