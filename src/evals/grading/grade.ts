import type { Ask } from '../../model/ask.js';
import { SkillwrightError } from '../../store/errors.js';
import { redact } from '../../text/redact.js';
import { groupBy } from '../../text/tally.js';
import type { Grade, RunRecord } from '../record.js';
import { examine, type Finding, type Grading, graderError } from './graders.js';
import { judge } from './judge.js';

/** A reply that cannot be used is this run's trouble. Losing the queue is everyone's. */
export const isRunTrouble = (error: unknown): error is SkillwrightError =>
  error instanceof SkillwrightError && error.kind === 'problem';

function enter(grade: Grade, finding: Finding | undefined): void {
  if (!finding) return;
  // Elsewhere a broken check fails the run, and here it would pass it.
  if (grade.role === 'forbidden' && !finding.holds && finding.doubt) throw graderError(finding.doubt);
  grade.passed = finding.holds !== (grade.role === 'forbidden');
  grade.evidence = redact(finding.evidence);
}

async function attempt(record: RunRecord, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isRunTrouble(error)) throw error;
    if (error.code !== 'stopped') record.gradingFailure ??= { code: error.code, message: redact(error.message) };
  }
}

function openChecks(record: RunRecord, { case: { checks } }: Grading) {
  return checks.flatMap(({ grader }, place) => {
    const grade = record.checks[place];
    return grade && grade.passed === undefined && !record.failure ? [{ grader, grade }] : [];
  });
}

/** Fills in the record's open checks that need no model. */
export async function gradeHere(record: RunRecord, grading: Grading): Promise<void> {
  for (const { grader, grade } of openChecks(record, grading))
    await attempt(record, async () => enter(grade, await examine(grader, grading)));
}

/** Fills in the record's open checks that need a judge, with one call for each target. Says whether there were any. */
export async function gradeByJudge(record: RunRecord, grading: Grading, ask: Ask): Promise<boolean> {
  const questions = openChecks(record, grading).flatMap(({ grader, grade }) =>
    grader.type === 'llm' ? { grader, grade } : [],
  );
  const byTarget = groupBy(questions, ({ grader }) => JSON.stringify(grader.target));
  for (const group of byTarget.values()) {
    await attempt(record, async () => {
      const findings = await judge(
        ask,
        grading.case,
        grading.evidence,
        group.map(({ grader }) => grader),
      );
      for (const [place, { grade }] of group.entries()) enter(grade, findings[place]);
    });
  }
  return byTarget.size > 0;
}
