import { stringsAt } from '../../files/data.js';
import { hasProgram } from '../../files/programs.js';
import { PROFILES } from '../../hosts/profiles.js';
import { subjectOf } from '../../lint/check.js';
import { programOf, type Script } from '../../lint/scripts.js';
import type { Context } from '../../store/context.js';
import { listOf } from '../../text/format.js';
import type { Ailment } from './ailment.js';
import type { Patient } from './patient.js';

const INTERPRETERS = { javascript: ['node'], python: ['python3', 'python', 'py'], bash: ['bash'], zsh: ['zsh'] };

function interpretersOf({ shebang, language }: Script): string[] {
  const named = shebang && programOf(shebang);
  return named ? [named] : language ? INTERPRETERS[language] : [];
}

/** What the skill needs: for each need, the programs of which any will do. */
function needsOf({ frontmatter, found, skill }: Patient): string[][] {
  const declared = Object.values(PROFILES).flatMap(({ programs }) => programs?.(frontmatter) ?? []);
  const plain = [
    ['requires', 'bins'],
    ['metadata', 'requires', 'bins'],
  ].flatMap((keys) => stringsAt(frontmatter, ...keys));
  const scripts = skill.kind === 'skill' && found.aloneStamp === undefined ? subjectOf(found).scripts : [];
  const needs = [
    ...[...plain, ...declared.flatMap(({ all }) => all)].map((program) => [program]),
    ...declared.map(({ any }) => any),
    ...scripts.map(interpretersOf),
  ];
  return needs.filter((choices) => choices.length > 0);
}

/** Programs that a skill declares, or that its scripts are written for, and that are not on the PATH. Nothing is run. */
export function findMissingPrograms(context: Context, patients: readonly Patient[]): Ailment[] {
  const installed = new Map<string, boolean>();
  const has = (program: string): boolean => {
    if (!installed.has(program)) installed.set(program, hasProgram(context, program));
    return installed.get(program) === true;
  };
  return patients.flatMap((patient): Ailment[] => {
    const missing = new Set(
      needsOf(patient)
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
