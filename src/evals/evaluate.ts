import path from 'node:path';
import { withRunFolder } from '../model/folders.js';
import { executeHere } from '../model/perform.js';
import { type Profile, requireRunner } from '../model/profile.js';
import type { Execute } from '../model/run.js';
import { loadSettings, requirePermission } from '../settings/load.js';
import type { FrozenCase } from '../skill/cases/frozen.js';
import type { Context, Progress } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { withLock } from '../store/lock.js';
import { listOf, shorten } from '../text/format.js';
import { ensureWorkspace } from '../workspace/workspace.js';
import { Budget } from './budget.js';
import { describeEstimate, type Estimate, estimateOf } from './estimate.js';
import { type Iteration, iterationFor, loadRecord, runFolder, saveIteration } from './iteration.js';
import { comparePairs } from './pairs.js';
import { type EvalOptions, type EvalPlan, isUnchanged, planEval } from './plan.js';
import { warningsOn } from './proof.js';
import { recordEval, standingRejection } from './receipts.js';
import { isGraded } from './record.js';
import { buildReport } from './report/build.js';
import { writeReport } from './report/files.js';
import type { EvalReport, Outcome, Spending } from './report/model.js';
import { completeRun } from './runs.js';
import { countUse, rememberSplit } from './split.js';
import { privateFilesOf } from './subject.js';
import { routeTriggers } from './triggers.js';

export interface Watch {
  progress?: Progress;
  /** Stops the eval cleanly, so that it can be resumed. */
  signal?: AbortSignal;
}

export interface EvalPreview {
  skill: string;
  estimate: Estimate;
  /** The estimate in words. */
  summary: string;
  /** Runs that an interrupted eval has already paid for. */
  reused: number;
  cases: Pick<FrozenCase, 'id' | 'kind' | 'type' | 'split' | 'unsupported'>[];
  scripts: string[];
  notes: string[];
}

/** Workers set their own pace, so a queue is kept fuller than this machine would be. */
const QUEUE_WIDTH = 64;

const isOpen = ({ record }: Outcome): boolean => !record || !isGraded(record);

function outcomesSoFar(plan: EvalPlan, iteration: Iteration): Outcome[] {
  return plan.slots.map((slot) => ({ slot, record: loadRecord(runFolder(iteration, slot)) }));
}

function scriptsIn(cases: readonly FrozenCase[]): string[] {
  const ofCase = ({ id, checks, execution }: FrozenCase): string[] => [
    ...checks.flatMap(({ grader }) => (grader.type === 'script' ? grader.command : [])),
    ...(execution.scaffold ? [`the scaffold script of ${id}`] : []),
  ];
  return [...new Set(cases.filter(({ unsupported }) => !unsupported).flatMap(ofCase))];
}

/** Cases may come from a stranger, and their scripts run outside any sandbox. */
export function requireScriptConsent(cases: readonly FrozenCase[], { runScripts }: EvalOptions): void {
  const scripts = scriptsIn(cases);
  if (scripts.length === 0 || runScripts) return;
  throw new SkillwrightError({
    code: 'scripts_not_allowed',
    kind: 'blocked',
    message: `The cases would run scripts on this machine: ${shorten(listOf(scripts), 600)}.`,
    hint: 'Read them, then add --run-scripts.',
  });
}

/** A queue keeps a skill's files for a week, and every worker gets them. */
function refuseSendingPrivate({ versions: { current, candidate } }: EvalPlan): void {
  const [file] = [current, candidate].flatMap((version) => (version ? privateFilesOf(version) : []));
  if (file === undefined) return;
  throw new SkillwrightError({
    code: 'private_file',
    kind: 'blocked',
    message: `The skill holds ${file}, which looks private, so nothing was sent to the queue.`,
    hint: 'Move it out of the skill, or leave out --queue.',
  });
}

function previewOf(plan: EvalPlan): EvalPreview {
  const open = outcomesSoFar(plan, iterationFor(plan)).filter(isOpen);
  const estimate = estimateOf(
    plan,
    open.map(({ slot }) => slot),
  );
  return {
    skill: plan.subject.skill.name,
    estimate,
    summary: describeEstimate(plan, estimate),
    reused: plan.slots.length - open.length,
    cases: plan.cases.map(({ id, kind, type, split, unsupported }) => ({ id, kind, type, split, unsupported })),
    scripts: scriptsIn(plan.cases),
    notes: plan.notes,
  };
}

/** What `evaluate` would run and cost. */
export function previewEval(context: Context, skill: string, options: EvalOptions = {}): Promise<EvalPreview> {
  return withRunFolder(async (scratch) => {
    const plan = await planEval(context, skill, options, scratch);
    const rejection = standingRejection(plan);
    const standing = rejection ? [`An earlier eval of these bytes stands, whatever this one finds. ${rejection}`] : [];
    return previewOf({ ...plan, notes: [...plan.notes, ...standing] });
  });
}

async function withExecutor<Result>(
  context: Context,
  plan: EvalPlan,
  work: (execute: Execute) => Promise<Result>,
): Promise<Result> {
  const { options, profile, judge } = plan;
  if (!profile) return work(executeHere(context));
  requirePermission(context, options.allow ?? [], 'model', `make ${previewOf(plan).summary}`);
  requireScriptConsent(plan.cases, options);
  const profiles = judge ? [profile, judge] : [profile];
  if (options.queue !== undefined) {
    refuseSendingPrivate(plan);
    return (await import('./queue/dispatch.js')).withQueue(context, options, profiles, work);
  }
  for (const one of profiles) requireRunner(context, one);
  return work(executeHere(context));
}

async function runAll(
  context: Context,
  plan: EvalPlan & { profile: Profile },
  iteration: Iteration,
  execute: Execute,
  watch: Watch & { onOutcome: (outcome: Outcome) => Promise<void> },
) {
  const { options, profile } = plan;
  const settings = loadSettings(context).eval;
  const {
    maxCost = settings.maxCost,
    maxTokens = settings.maxTokens,
    maxTime = settings.maxTime,
    timeout = settings.timeout,
  } = options;
  const width = options.concurrency ?? (options.queue === undefined ? settings.concurrency : QUEUE_WIDTH);
  const budget = new Budget({ maxCost, maxTokens, maxTime }, watch.signal);
  const bench = { context, plan, iteration, profile, execute, budget, timeoutMs: timeout * 1000, scaffolds: new Map() };
  const outcomes = outcomesSoFar(plan, iteration);
  const open = outcomes.filter(isOpen);
  const reused = outcomes.length - open.length;
  let done = reused;
  try {
    await budget.spendOn(open, width, async (outcome) => {
      outcome.record = (await completeRun(bench, outcome.slot, outcome.record)) ?? outcome.record;
      await watch.onOutcome(outcome);
      watch.progress?.('Runs', ++done, outcomes.length);
    });
    const preference = options.compare ? await comparePairs(bench, outcomes, width) : undefined;
    const isCutShort = outcomes.some(isOpen) || (preference?.undecided ?? 0) > 0;
    const spending: Spending = {
      spent: budget.spent,
      stopped: isCutShort ? budget.stopped : undefined,
      reused,
      preference,
    };
    return { outcomes, spending };
  } finally {
    budget.close();
    watch.progress?.('Runs', outcomes.length, outcomes.length);
  }
}

/** Gives a function that counts the eval as a use of the held-out cases, at the first result for one of them. */
function useCounter(context: Context, plan: EvalPlan, iteration: Iteration): (outcome: Outcome) => Promise<void> {
  const { workspace, profile, digests, judgedOn } = plan;
  // The router always answers alike, so only a model's runs are a new look when the plan is the same.
  const look = profile ? iteration.id : digests.plan;
  const cases = plan.cases.filter(({ kind }) => kind === judgedOn);
  let counting: Promise<number> | undefined;
  return async (outcome) => {
    const { kind, split } = outcome.slot.case;
    if (!digests.candidate || isUnchanged(digests) || kind !== judgedOn || split !== 'held-out' || isOpen(outcome))
      return;
    counting ??= countUse(context, workspace, look, cases);
    iteration.use = await counting;
  };
}

async function carryOut(context: Context, plan: EvalPlan, execute: Execute, watch: Watch): Promise<EvalReport> {
  const { workspace, cases, casesLeftOut, profile } = plan;
  const iteration = iterationFor(plan);
  await rememberSplit(context, workspace, cases);
  // Saved before its use is counted, so that after a kill it resumes under the same id, and is not counted again.
  saveIteration(iteration);
  const onOutcome = useCounter(context, plan, iteration);

  const routed = await routeTriggers(context, plan);
  const ran = profile && (await runAll(context, { ...plan, profile }, iteration, execute, { ...watch, onOutcome }));
  const outcomes = [...(ran?.outcomes ?? []), ...routed];
  for (const outcome of outcomes) await onOutcome(outcome);
  const notes = [...plan.notes, ...warningsOn(workspace, plan.subject.bundle.digest)];
  const [skillFolder, rejection] = [plan.subject.folder, standingRejection(plan)];
  const report = buildReport({
    iteration,
    skillFolder,
    cases,
    casesLeftOut,
    outcomes,
    notes,
    rejection,
    ...ran?.spending,
  });
  writeReport(report, iteration, outcomes, context.now());
  await recordEval(context, plan, iteration, report, outcomes);
  saveIteration({ ...iteration, finished: !outcomes.some(isOpen) && !report.stopped });
  return report;
}

/** Runs a skill's cases with no skill, with the skill and with any candidate, and says what the results show. */
export function evaluate(
  context: Context,
  skill: string,
  options: EvalOptions = {},
  watch: Watch = {},
): Promise<EvalReport> {
  return withRunFolder(async (scratch) => {
    const plan = await planEval(context, skill, options, scratch);
    return withExecutor(context, plan, (execute) => {
      const lock = path.join(ensureWorkspace(plan.workspace).folder, 'locks', 'eval');
      return withLock(lock, () => carryOut(context, plan, execute, watch), 0);
    });
  });
}
