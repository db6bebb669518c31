// Grades stored runs again with the checks as they are now. It calls no model, and proves nothing.
import path from 'node:path';
import { workspaceOf } from '../library/workspaces.js';
import { loadCases } from '../skill/cases/frozen.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { redactData } from '../text/redact.js';
import { requireScriptConsent } from './evaluate.js';
import { gradeHere } from './grading/grade.js';
import { findIteration, type Iteration, loadOutput, loadRecord, runFolder } from './iteration.js';
import { armsOf, type EvalOptions, type Slot, slotsOf } from './plan.js';
import { type Grade, isGraded, type RunRecord, triggerGrade, ungraded } from './record.js';
import { buildReport } from './report/build.js';
import { writeReport } from './report/files.js';
import type { EvalReport, Outcome } from './report/model.js';
import { skillWithFolder } from './subject.js';

const NOT_JUDGED = { code: 'not_judged', message: 'A check needs a judge, and a replay calls no model.' };

/** What was found for the same statement or pattern stands, as the stored text has lost its secrets. Other checks are open again. */
function reopened({ case: one }: Slot, stored: RunRecord): Grade[] {
  if (one.shouldTrigger !== undefined)
    return [triggerGrade(one.shouldTrigger, stored.usedSkill, stored.checks[0]?.evidence ?? '')];
  return one.checks.map((check) => {
    const grade = redactData(ungraded(check));
    const said = stored.checks.find(({ grader, role }) => grader === grade.grader && role === grade.role);
    return ['llm', 'regex'].includes(check.grader.type)
      ? { ...grade, passed: said?.passed, evidence: said?.evidence }
      : grade;
  });
}

async function regrade(context: Context, skillFolder: string, iteration: Iteration, slot: Slot): Promise<Outcome> {
  const folder = runFolder(iteration, slot);
  const stored = loadRecord(folder);
  if (stored?.digests.task !== slot.case.task) return { slot };
  if (stored.failure) return { slot, record: stored };
  const record: RunRecord = { ...stored, gradingFailure: undefined, checks: reopened(slot, stored) };
  await gradeHere(record, { context, skillFolder, case: slot.case, evidence: loadOutput(folder) });
  if (!isGraded(record)) record.gradingFailure ??= NOT_JUDGED;
  return { slot, record };
}

/** Replays the latest eval that ran a model. Under `dryRun` its report is not written. */
export async function replayEval(
  context: Context,
  typed: string,
  options: EvalOptions & { dryRun?: boolean } = {},
): Promise<EvalReport> {
  const { skill, folder } = skillWithFolder(context, typed);
  const workspace = workspaceOf(context, folder, options.workspace);
  const stored = findIteration(workspace, (one) => one.profile !== undefined && one.skill === skill.name);
  if (!stored) {
    throw new SkillwrightError({
      code: 'nothing_to_replay',
      message: `${workspace.folder} holds no runs of ${skill.name}.`,
      hint: 'Run the eval once without --replay.',
    });
  }
  const before = new Map(stored.cases.filter(({ runs }) => runs > 0).map((one) => [`${one.kind} ${one.id}`, one]));
  const cases = loadCases(folder, skill.name, workspace, options.cases && resolvePath(context, options.cases)).flatMap(
    (one) => {
      const { split, runs } = before.get(`${one.kind} ${one.id}`) ?? {};
      return split && runs ? [{ ...one, split, execution: { ...one.execution, scaffold: undefined, runs } }] : [];
    },
  );
  requireScriptConsent(cases, options);

  const outcomes: Outcome[] = [];
  for (const slot of slotsOf(cases, armsOf(stored.digests), (one) => one.execution.runs ?? 0))
    outcomes.push(await regrade(context, folder, stored, slot));
  const iteration = { ...stored, folder: path.join(stored.folder, 'replay') };
  const notes = ['This is a replay, so it is diagnostic: it leaves no receipt, and nothing can be promoted on it.'];
  const report = buildReport({ iteration, skillFolder: folder, cases, outcomes, notes, diagnostic: true });
  if (!options.dryRun) writeReport(report, iteration, outcomes, context.now());
  return report;
}
