import { mustBeSkill, namedLinks } from '../../routing/map/named-links.js';
import { listOf } from '../../text/format.js';
import { groupBy } from '../../text/tally.js';
import type { Ailment } from './ailment.js';
import type { Patient } from './patient.js';

/** Skills, such as workflows, whose `prerequisites` name one that is not installed. */
export function findMissingSkills(patients: readonly Patient[]): Ailment[] {
  if (!patients.some(({ references }) => references.some(mustBeSkill))) return [];
  const skills = patients.map(({ skill }) => skill);
  const missing = groupBy(namedLinks(skills, patients).missing, ({ skill }) => skill);
  return skills.flatMap(({ id, name, path, sample }): Ailment[] => {
    const names = missing.get(id)?.map(({ prerequisite }) => prerequisite);
    if (!names || sample) return [];
    const remedy = 'Install what is missing, or correct the name in its prerequisites and its steps.';
    return [
      { kind: 'missing-skill', message: `${name} needs ${listOf(names)}, not installed.`, remedy, paths: [path] },
    ];
  });
}
