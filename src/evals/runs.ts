// Carries out the runs of a plan, or takes them from an earlier attempt.
import { type Bundle, bundleOf, loadFiles, MAX_BUNDLE_BYTES, writeFiles } from '../files/bundle.js';
import { sha256 } from '../files/digest.js';
import { scanTree } from '../files/tree.js';
import { type Ask, answerOf, questionOf } from '../model/ask.js';
import { withRunFolder } from '../model/folders.js';
import type { Profile } from '../model/profile.js';
import { type Execute, failedRun, type RunOutput, type RunRequest, requireStarted } from '../model/run.js';
import type { FrozenCase } from '../skill/cases/frozen.js';
import type { Context } from '../store/context.js';
import { runProcess } from '../store/process.js';
import { environmentRedactor } from '../text/environment.js';
import { redact, redactData } from '../text/redact.js';
import type { Budget } from './budget.js';
import { gradeByJudge, gradeHere, isRunTrouble } from './grading/grade.js';
import { graderError, SCRIPT_TIMEOUT_MS } from './grading/graders.js';
import { type Evidence, type Iteration, loadOutput, runFolder, saveOutput, saveRecord } from './iteration.js';
import type { EvalPlan, Slot } from './plan.js';
import { RECORD_VERSION, type RunRecord, triggerGrade, ungraded } from './record.js';
import { stagedName } from './subject.js';

/** All that the runs of one eval share. */
export interface Bench {
  context: Context;
  plan: EvalPlan;
  iteration: Iteration;
  profile: Profile;
  execute: Execute;
  budget: Budget;
  timeoutMs: number;
  /** The inputs of the cases that have a scaffold script, which runs once so that all arms start alike. */
  scaffolds: Map<FrozenCase, Promise<Bundle>>;
}

const TRIGGER_TURNS = 4;
const ANSWER_LENGTH = 4000;

function scaffold({ context, budget }: Bench, { inputs }: FrozenCase, script: string): Promise<Bundle> {
  return withRunFolder(async (cwd) => {
    writeFiles(cwd, inputs.files);
    const options = { cwd, env: { ...context.env, PWD: cwd }, timeoutMs: SCRIPT_TIMEOUT_MS, signal: budget.signal };
    const { failure } = await runProcess('bash', ['-c', script], options);
    if (failure)
      throw graderError(
        environmentRedactor(context.env)(`The scaffold script ${failure}.`),
        budget.stopped ? 'stopped' : 'scaffold_failed',
      );
    return bundleOf(loadFiles(scanTree(cwd, { maxBytes: MAX_BUNDLE_BYTES }).files));
  });
}

async function requestOf(bench: Bench, { case: one, arm }: Slot): Promise<RunRequest> {
  const { plan, budget, scaffolds } = bench;
  const { scaffold: script, system, env, maxTurns, timeoutSeconds } = one.execution;
  if (script && !scaffolds.has(one)) scaffolds.set(one, scaffold(bench, one, script));
  const version = arm === 'baseline' ? undefined : plan.versions[arm];
  const unnamed = one.inputs.files.map(({ path }) => path).filter((path) => !one.prompt.includes(path));
  const ownTimeout = plan.options.timeout === undefined && timeoutSeconds !== undefined;
  return {
    purpose: one.kind === 'trigger' ? 'trigger' : 'task',
    prompt: unnamed.length > 0 ? `${one.prompt}\n\nInput files: ${unnamed.slice(0, 50).join(', ')}` : one.prompt,
    skill: version && { name: stagedName(plan.subject), explicit: version.skill.explicitOnly, bundle: version.bundle },
    inputs: (await scaffolds.get(one)) ?? one.inputs,
    system,
    env,
    maxTurns: one.kind === 'trigger' ? TRIGGER_TURNS : maxTurns,
    maxCost: budget.costLeft,
    timeoutMs: ownTimeout ? timeoutSeconds * 1000 : bench.timeoutMs,
  };
}

async function spend(
  { execute, budget }: Bench,
  profile: Profile,
  request: RunRequest,
  key: string,
): Promise<RunOutput> {
  if (budget.stopped) throw graderError('The eval was stopped.', 'stopped');
  // A worker cannot be told to stop, so no run is given much longer than the eval has.
  const timeoutMs = Math.min(request.timeoutMs, budget.msLeft + 1000);
  const output = await execute(profile, { ...request, timeoutMs }, key, budget.signal);
  requireStarted(output);
  budget.charge(output.usage);
  return output;
}

/** The judge, for the run that lies in `folder`. */
export function judgeFor(bench: Bench, folder: string): Ask {
  return async (prompt) => {
    const key = sha256(`${bench.iteration.id} ${folder} ${prompt}`);
    return answerOf(await spend(bench, bench.plan.judge ?? bench.profile, questionOf(prompt, bench.timeoutMs), key));
  };
}

function recordOf({ plan: { digests } }: Bench, { case: one, arm, run }: Slot, output: RunOutput): RunRecord {
  const calls = output.events.filter((event) => event.kind === 'call');
  const usedSkill = calls.some(({ loads }) => loads.length > 0);
  // A trigger run is cut short on purpose, and what follows a use of the skill cannot undo it.
  const excused = one.kind === 'trigger' ? ['turn_limit', ...(usedSkill ? ['tool_denied'] : [])] : [];
  const failure = output.failure && !excused.includes(output.failure.code) ? redactData(output.failure) : undefined;
  const seen = `The host ${usedSkill ? 'used' : 'did not use'} the skill.`;
  const checks =
    one.shouldTrigger === undefined
      ? redactData(one.checks.map(ungraded))
      : [triggerGrade(one.shouldTrigger, usedSkill, seen)];
  return {
    version: RECORD_VERSION,
    ...{ case: one.id, kind: one.kind, arm, run },
    digests: {
      skill: arm === 'baseline' ? null : (digests[arm] as string),
      case: one.digest,
      task: one.task,
      profile: digests.profile,
    },
    failure,
    checks: failure ? [] : checks,
    answer: redact(output.answer.slice(0, 2 * ANSWER_LENGTH)).slice(0, ANSWER_LENGTH),
    ...{ usage: output.usage, ms: Math.round(output.ms), toolCalls: calls.length, usedSkill },
  };
}

async function outputOf(bench: Bench, slot: Slot, folder: string): Promise<RunOutput> {
  try {
    return await spend(bench, bench.profile, await requestOf(bench, slot), sha256(`${bench.iteration.id} ${folder}`));
  } catch (error) {
    if (!isRunTrouble(error)) throw error;
    return failedRun({ code: error.code, message: error.message });
  }
}

/**
 * Brings one run as far as the budget lets it. Its output is stored before the judge is asked, so an interruption
 * never costs the run itself. Undefined means that it was stopped with nothing to keep.
 */
export async function completeRun(
  bench: Bench,
  slot: Slot,
  earlier: RunRecord | undefined,
): Promise<RunRecord | undefined> {
  const folder = runFolder(bench.iteration, slot);
  let record: RunRecord;
  let evidence: Evidence;
  if (earlier && !earlier.failure) {
    record = { ...earlier, gradingFailure: undefined };
    evidence = loadOutput(folder);
  } else {
    const output = await outputOf(bench, slot, folder);
    if (output.failure?.code === 'stopped') return undefined;
    record = recordOf(bench, slot, output);
    record.digests.output = saveOutput(folder, output);
    evidence = output;
  }
  const grading = {
    context: bench.context,
    skillFolder: bench.plan.casesFolder,
    case: slot.case,
    evidence,
    signal: bench.budget.signal,
  };
  await gradeHere(record, grading);
  saveRecord(folder, record);
  if (await gradeByJudge(record, grading, judgeFor(bench, folder))) saveRecord(folder, record);
  return record;
}
