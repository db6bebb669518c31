// A report must stay small enough to be read again, and to be shown. Each run's whole record lies in its own folder.
import { shorten } from '../../text/format.js';
import { sum } from '../../text/tally.js';
import type { CaseView, EvalReport, RunView } from './model.js';

/** As compact JSON. Indentation at most triples it, and the page's escapes stay within the longest string. */
const MAX_CASES_BYTES = 64 * 2 ** 20;
const SHORT = 200;
const SHORTEST = 40;

function cutTo(length: number, keepsChecks: boolean): (one: CaseView) => CaseView {
  const cut = (text: string): string => shorten(text, length);
  const cutRun = ({ answer, error, checks, ...run }: RunView): RunView => ({
    ...run,
    answer: cut(answer),
    error: error && { ...error, message: cut(error.message) },
    checks: keepsChecks
      ? checks.map((check) => ({ ...check, text: cut(check.text), evidence: check.evidence && cut(check.evidence) }))
      : [],
  });
  return (one) => ({ ...one, prompt: cut(one.prompt), runs: one.runs.map(cutRun) });
}

// Run by run, since the whole may be more than one string can hold.
const bytesOf = ({ runs, ...one }: CaseView): number =>
  sum([one, ...runs].map((part) => Buffer.byteLength(JSON.stringify(part))));

const fits = (cases: readonly CaseView[]): boolean => sum(cases.map(bytesOf)) <= MAX_CASES_BYTES;

export const SHORTENED_NOTE =
  "This report would be too large, so it shows less of each run. Its figures count everything, and each run's folder has all of that run.";

/** The cases with as much of their texts as there is room for, and at last without their checks. */
export function fitCases(whole: CaseView[]): Pick<EvalReport, 'cases' | 'shortened'> {
  if (fits(whole)) return { cases: whole };
  const short = whole.map(cutTo(SHORT, true));
  return { cases: fits(short) ? short : whole.map(cutTo(SHORTEST, false)), shortened: true };
}
