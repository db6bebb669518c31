// What the formats of cases have in common.
import path from 'node:path';
import * as z from 'zod';
import { isMapping } from '../../files/data.js';
import { isInside, realPath } from '../../files/paths.js';
import { errorAt, type KeyPath, type Located } from '../../files/strict.js';
import { meantWord } from '../../text/slips.js';
import { type BehaviourCase, CASES_FOLDER, type CaseInput, type Split } from './case.js';
import { statement } from './checks.js';

const SPLIT_NAMES: Record<string, Split> = {
  development: 'development',
  dev: 'development',
  train: 'development',
  heldout: 'held-out',
  holdout: 'held-out',
  test: 'held-out',
  validation: 'held-out',
};

const split = z
  .string()
  .transform((typed) => SPLIT_NAMES[typed.toLowerCase().replace(/[\s_-]/g, '')])
  .pipe(z.enum(['development', 'held-out'], 'expected development or held-out'));

/** Our additions, which any format may carry. */
export const OWN_FIELDS = {
  type: z.string().min(1).optional(),
  split: split.optional(),
  critical: z.boolean().optional(),
  requirements: z.array(z.string()).optional(),
};

/** Other tools add keys of their own, so only a slip for one that a verdict rests on is an error. */
export function refuseSlips(source: Located, keys: KeyPath, given: unknown, checkKeys: readonly string[]): void {
  const known = [...checkKeys, ...Object.keys(OWN_FIELDS)];
  const typed = isMapping(given) ? Object.keys(given) : [];
  for (const key of typed.filter((one) => !known.includes(one) && !/^_|^requires$/.test(one))) {
    const meant = meantWord(key, known);
    if (meant)
      throw errorAt(
        source,
        [...keys, key],
        'wrong_type',
        `the key "${key}" is unknown, and may be a slip for "${meant}"`,
      );
  }
}

/** Finds a file that a case names, below the first of the folders that has it. Links may not lead out. */
export function findInput(folders: readonly string[], typed: string): CaseInput | undefined {
  const relative = path.posix.normalize(typed.replaceAll('\\', '/')).replace(/\/$/, '');
  if (/^(?:\/|[a-z]:|\.\.?(?:\/|$))/i.test(relative)) return undefined;
  for (const folder of folders) {
    const from = realPath(path.join(folder, relative));
    if (from && isInside(realPath(folder) ?? folder, from)) return { path: relative, from };
  }
  return undefined;
}

function whyUnusable(source: string, typed: string, input: CaseInput | undefined): string | undefined {
  if (!input) return `its file ${typed} is missing, or lies outside the skill`;
  const showsAnswers = isInside(input.from, realPath(source) ?? source) || input.path === CASES_FOLDER;
  return showsAnswers ? `its input ${typed} would show the run the expected answers` : undefined;
}

/** Finds the case's inputs, lets the expected output stand in for missing checks, and says if it cannot be run. */
export function completeCase(
  draft: Omit<BehaviourCase, 'inputs'>,
  files: readonly string[],
  folders: readonly string[],
): BehaviourCase {
  const { expectedOutput, source } = draft;
  const expectsNothing = draft.checks.every(({ role }) => role === 'forbidden');
  const checks = expectsNothing && expectedOutput ? [statement(expectedOutput), ...draft.checks] : draft.checks;
  const found = files.map((typed) => findInput(folders, typed));
  const reasons = [
    draft.unsupported,
    checks.length === 0 ? 'it has no check and no expected output' : undefined,
    ...checks.map(({ grader }) => (grader.type === 'unsupported' ? grader.reason : undefined)),
    ...files.map((typed, place) => whyUnusable(source, typed, found[place])),
  ];
  return { ...draft, checks, inputs: found.flatMap((input) => input ?? []), unsupported: reasons.find(Boolean) };
}
