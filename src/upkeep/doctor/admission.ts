import type { Library } from '../../library/library.js';
import type { Progress } from '../../store/context.js';
import { findCopies } from './copies.js';
import { locateAll, readPatient } from './patient.js';
import { findMissingSkills } from './prerequisites.js';
import type { Chart } from './ward.js';
import { patientsOn } from './ward.js';

/** Reads only the skills that have changed since `before`. */
export function drawChart(library: Library, before?: Chart['patients'], progress?: Progress): Chart {
  const located = locateAll(library);
  const charted: Chart['patients'] = new Map();
  for (const [done, skill] of library.skills.entries()) {
    progress?.('Reading skills', done + 1, library.skills.length);
    const [where, known] = [located.get(skill.path), before?.get(skill.path)];
    located.delete(skill.path);
    const reading = where && (known?.key === where.key ? known : readPatient(skill, where));
    if (reading) charted.set(skill.path, Object.assign(reading, where));
  }
  const patients = patientsOn(charted, library);
  return {
    patients: charted,
    unreadable: [...located.keys()],
    copies: findCopies(patients),
    missing: findMissingSkills(patients),
  };
}
