import { hasProgram } from '../../files/programs.js';
import type { Context } from '../../store/context.js';
import { listOf } from '../../text/format.js';
import type { Ailment } from './ailment.js';
import type { Patient } from './patient.js';
import type { WorkUp } from './ward.js';

/** Programs that a skill declares, or that its scripts are written for, and that are not on the PATH. Nothing is run. */
export function findMissingPrograms(context: Context, patients: readonly Patient[], needs: WorkUp['needs']): Ailment[] {
  const installed = new Map<string, boolean>();
  const has = (program: string): boolean => {
    if (!installed.has(program)) installed.set(program, hasProgram(context, program));
    return installed.get(program) === true;
  };
  return patients.flatMap((patient): Ailment[] => {
    const missing = new Set(
      (needs.get(patient.skill.path) ?? [])
        .filter((choices) => !choices.some(has))
        .map((choices) => listOf(choices, 'or')),
    );
    const { name, path: file, sample } = patient.skill;
    if (missing.size === 0 || sample) return [];
    const message = `${name} needs ${listOf([...missing])}, not found on the PATH.`;
    return [
      { kind: 'missing-program', message, remedy: 'Install what is missing, or remove the skill.', paths: [file] },
    ];
  });
}
