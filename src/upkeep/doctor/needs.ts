import { stringsAt } from '../../files/data.js';
import { PROFILES } from '../../hosts/profiles.js';
import { keeperOf } from '../../library/kept.js';
import { programOf, type Script } from '../../lint/scripts.js';
import { subjectOf } from '../../lint/subject.js';
import type { Context } from '../../store/context.js';
import type { Patient } from './patient.js';

const INTERPRETERS = { javascript: ['node'], python: ['python3', 'python', 'py'], bash: ['bash'], zsh: ['zsh'] };

function interpretersOf({ shebang, language }: Script): string[] {
  const named = shebang && programOf(shebang);
  return named ? [named] : language ? INTERPRETERS[language] : [];
}

/** What the skill needs: for each need, the programs of which any will do. */
export function needsOf({ frontmatter, found, skill }: Patient): string[][] {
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

/** The needs of each skill, by its file. Only a skill with a new edition is read. */
export function needsOfAll(
  context: Context,
  patients: readonly Patient[],
  editions: ReadonlyMap<string, number>,
): Map<string, string[][]> {
  const keeper = keeperOf<Map<number, string[][]>>(context, 'needs', '');
  const before = keeper.recall()?.value;
  const [byEdition, byFile] = [new Map<number, string[][]>(), new Map<string, string[][]>()];
  for (const patient of patients) {
    const edition = editions.get(patient.skill.path) as number;
    const needs = before?.get(edition) ?? needsOf(patient);
    byEdition.set(edition, needs);
    byFile.set(patient.skill.path, needs);
  }
  keeper.keep({ value: byEdition, stamped: [] });
  return byFile;
}
