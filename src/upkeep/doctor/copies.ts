import { isPlacedByUs } from '../../library/skill.js';
import { listOf } from '../../text/format.js';
import { groupBy } from '../../text/tally.js';
import type { Ailment } from './ailment.js';
import { groupsOfCopies } from './likeness.js';
import type { Patient } from './patient.js';

const NAMES_SHOWN = 4;

function namesOf(group: readonly Patient[]): string {
  const names = [...new Set(group.map(({ skill }) => skill.name))];
  return listOf(
    names.length > NAMES_SHOWN ? [...names.slice(0, NAMES_SHOWN - 1), `${names.length - NAMES_SHOWN + 1} more`] : names,
  );
}

const pathsOf = (group: readonly Patient[]): string[] => group.map(({ skill }) => skill.path);

const isOneText = (group: readonly Patient[]): boolean =>
  group.every(({ sketch }) => sketch.exact === group[0]?.sketch.exact);

const isOurDoing = (group: readonly Patient[]): boolean =>
  group.every(({ skill }) => isPlacedByUs(skill)) && isOneText(group);

function ailmentOf(group: readonly Patient[]): Ailment {
  const isExact = isOneText(group);
  return {
    kind: isExact ? 'duplicate' : 'near-duplicate',
    message: `${namesOf(group)}: ${group.length} copies of ${isExact ? 'one text' : 'nearly one text'}.`,
    remedy: 'Keep one, and link to it where another host needs it.',
    paths: pathsOf(group),
  };
}

/** Skills that are copies or near copies of each other, and different skills that share a name. */
export function findCopies(patients: readonly Patient[]): Ailment[] {
  // One plugin that is installed for two hosts is no copy that the user could do without.
  const isAvoidable = (group: readonly Patient[]): boolean =>
    group.length > 1 &&
    new Set(group.map(({ skill }, place) => (skill.owners ? (skill.plugin ?? '') : place))).size > 1;
  const real = patients.filter(({ skill }) => !skill.sample);
  const groups = groupsOfCopies(real).filter(isAvoidable);
  const groupOf = new Map(groups.flatMap((group) => group.map((patient) => [patient, group])));
  const byName = groupBy(real, ({ skill }) => skill.name);
  const clashes = [...byName.values()].filter(
    (group) => isAvoidable(group) && new Set(group.map((one) => groupOf.get(one) ?? one)).size > 1,
  );
  return [
    ...groups.filter((group) => !isOurDoing(group)).map(ailmentOf),
    ...clashes.map(
      (group): Ailment => ({
        kind: 'same-name',
        message: `${namesOf(group)}: ${group.length} different skills have this name.`,
        remedy: 'Rename all but one.',
        paths: pathsOf(group),
      }),
    ),
  ];
}
