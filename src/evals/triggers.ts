// Trigger cases through our own router, against the user's whole library, with no model.
import { openRouter } from '../routing/router.js';
import type { Context } from '../store/context.js';
import type { Arm } from './gate.js';
import { armsOf, type EvalPlan, slotsOf } from './plan.js';
import { RECORD_VERSION, type RunRecord, triggerGrade } from './record.js';
import type { Outcome } from './report/model.js';
import type { SplitCase } from './split.js';

function triggerRecord(
  one: SplitCase,
  arm: Arm,
  skill: string | null,
  usedSkill: boolean,
  evidence: string,
): RunRecord {
  return {
    version: RECORD_VERSION,
    ...{ case: one.id, kind: 'trigger', arm, run: 1, digests: { skill, case: one.digest, task: one.task } },
    checks: [triggerGrade(one.shouldTrigger === true, usedSkill, evidence)],
    ...{ answer: '', usage: { tokens: 0, cost: 0, estimated: [] }, ms: 0, toolCalls: 0, usedSkill },
  };
}

/** The outcomes of the plan's trigger cases that no host runs. A trigger is an offer that the hook would make. */
export async function routeTriggers(context: Context, plan: EvalPlan): Promise<Outcome[]> {
  const hosted = new Set(plan.slots.map((slot) => slot.case));
  const cases = plan.cases.filter((one) => one.kind === 'trigger' && !hosted.has(one));
  if (cases.length === 0) return [];
  const router = await openRouter(context);
  try {
    return armsOf(plan.versions).flatMap((arm) => {
      const version = arm === 'baseline' ? undefined : plan.versions[arm];
      if (!version) return [];
      const trial = router.withTrial({
        add: [version.skill],
        inPlaceOf: [version.skill.name, plan.subject.skill.name],
      });
      return slotsOf(cases, [arm], () => 1).map((slot) => {
        const offered = trial.route(slot.case.prompt).matches.filter((match) => match.offered);
        const evidence = `The hook would offer ${offered.map(({ name }) => name).join(', ') || 'nothing'}.`;
        const isOffered = offered.some(({ path }) => path === version.skill.path);
        return { slot, record: triggerRecord(slot.case, arm, version.bundle.digest, isOffered, evidence) };
      });
    });
  } finally {
    router.close();
  }
}
