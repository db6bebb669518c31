import type { Watched } from '../../files/stamp.js';
import { packStamps, type Stamped } from '../../files/stamp-many.js';
import type { Skill } from '../../library/skill.js';
import { takeInventory } from '../../lint/inventory.js';
import { needsOf } from './needs.js';
import type { Patient } from './patient.js';
import { findRivals } from './rivals.js';
import type { Ward, WorkUp } from './ward.js';

/** The needs of the patients that are concerned, and the rivals of the skill with that file. */
export async function workUpOne(
  ward: Ward,
  file: string,
  concerned: readonly Patient[],
): Promise<{ value: WorkUp; stamped: Stamped[] }> {
  const watched: Watched[] = [];
  const beforeReading = (skill: Skill): void => {
    const patient = skill.kind === 'skill' && ward.patients.find((one) => one.skill === skill);
    if (patient) watched.push(takeInventory(patient.found).watched);
  };
  for (const { skill } of concerned) beforeReading(skill);
  const needs = new Map(concerned.map((patient) => [patient.skill.path, needsOf(patient)]));
  const rivals = await findRivals(ward, { only: file, beforeReading });
  return { value: { rivals, needs }, stamped: [packStamps(watched.flat())] };
}
