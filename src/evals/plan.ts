// Works out, without writing or spending anything, what an eval would run.
import { digestData } from '../files/digest.js';
import { HOST_RUNNERS } from '../hosts/runners.js';
import { workspaceOf } from '../library/workspaces.js';
import {
  digestProfile,
  isChosen,
  judgeOf,
  type Profile,
  type ProfileChoice,
  resolveProfile,
} from '../model/profile.js';
import { loadSettings } from '../settings/load.js';
import type { Permission } from '../settings/permissions.js';
import type { Split } from '../skill/cases/case.js';
import {
  type CaseKind,
  countLeftOut,
  describeLeftOut,
  digestCases,
  type FrozenCase,
  loadCases,
  questionOf,
} from '../skill/cases/frozen.js';
import { attempt } from '../store/attempt.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { count } from '../text/format.js';
import { sum } from '../text/tally.js';
import type { Workspace } from '../workspace/workspace.js';
import type { Limits } from './budget.js';
import type { Arm } from './gate.js';
import { checkOut } from './git.js';
import { type SplitCase, splitCases } from './split.js';
import { changeBetween, readCandidate, readVersion, type Version } from './subject.js';

export interface EvalOptions extends ProfileChoice, Partial<Limits> {
  candidate?: string;
  /** A git revision: the skill as it was then is the current one, and the skill on disk the candidate. */
  against?: string;
  workspace?: string;
  /** A file or folder of cases, in place of the skill's own. */
  cases?: string;
  /** Only trigger cases. */
  triggers?: boolean;
  /** Only these ids, or this side. A selection gets no `keep`. */
  case?: readonly string[];
  split?: Split;
  runs?: number;
  concurrency?: number;
  /** For one run, in seconds. */
  timeout?: number;
  /** Also have the judge compare the answers of two arms. */
  compare?: boolean;
  runScripts?: boolean;
  /** Start anew, even where an unfinished eval could be resumed. */
  fresh?: boolean;
  queue?: string;
  allow?: readonly Permission[];
}

/** One planned run. */
export interface Slot {
  case: SplitCase;
  arm: Arm;
  /** From 1. */
  run: number;
}

export interface EvalPlan {
  options: EvalOptions;
  /** The skill as it lies on disk. */
  subject: Version;
  workspace: Workspace;
  versions: { current: Version; candidate?: Version };
  /** The kind of case that the answer rests on. */
  judgedOn: CaseKind;
  cases: SplitCase[];
  /** The folder of the version that the cases came from, and the path that `--cases` gave. */
  casesFolder: string;
  namedCases?: string;
  /** How many of the skill's own cases of the judged kind the named ones lack, if any. */
  casesLeftOut?: number;
  isSelection: boolean;
  /** The runs that need a model, in the order in which they start. */
  slots: Slot[];
  /** Absent where no model is needed. */
  profile?: Profile;
  judge?: Profile;
  digests: { plan: string; current: string; candidate?: string; cases: string; profile?: string; judge?: string };
  notes: string[];
}

const MAX_CASES = 10_000;
const MAX_RUNS = 100_000;

const wrongUse = (code: string, message: string, hint: string): SkillwrightError =>
  new SkillwrightError({ code, message, hint });

async function versionsOf(context: Context, subject: Version, { candidate, against }: EvalOptions, scratch: string) {
  if (candidate !== undefined && against !== undefined)
    throw wrongUse('usage', '--candidate and --against both name a second version.', 'Use one of them.');
  if (against === undefined)
    return { current: subject, candidate: candidate === undefined ? undefined : readCandidate(context, candidate) };
  return {
    current: readCandidate(context, await checkOut(context, subject.folder, against, scratch)),
    candidate: subject,
  };
}

/** The current version's cases, so that a candidate cannot bring easier ones. */
function casesOf(context: Context, plan: Pick<EvalPlan, 'options' | 'subject' | 'workspace' | 'versions' | 'notes'>) {
  const { options, subject, workspace, versions, notes } = plan;
  const named = options.cases === undefined ? undefined : resolvePath(context, options.cases);
  const present = loadCases(subject.folder, subject.skill.name, workspace, named);
  const past =
    versions.current === subject || named ? present : loadCases(versions.current.folder, subject.skill.name, workspace);
  if (past.length > 0 && digestCases(past) !== digestCases(present))
    notes.push(`The cases have changed since ${options.against}, and those from then are used. --cases names others.`);
  if (past !== present && past.length > 0) return { found: past, casesFolder: versions.current.folder };
  if (present.length > 0) return { found: present, casesFolder: subject.folder, namedCases: named };
  throw wrongUse('no_cases', `${subject.skill.name} has no eval cases.`, 'Add --init to write some to start from.');
}

/** A command reports no calls, so a check that there are none would pass any run. */
function asRunBy({ runner }: Profile, one: FrozenCase): FrozenCase {
  const needsCalls = one.checks.some(
    ({ grader, role, withSkillOnly }) =>
      grader.type.startsWith('tool_') &&
      !withSkillOnly &&
      (role === 'forbidden' || ('min' in grader && grader.min === 0)),
  );
  const unsupported = 'it rules out calls to tools, which a command does not report';
  return runner === 'command' && needsCalls ? { ...one, unsupported: one.unsupported ?? unsupported } : one;
}

function select(cases: readonly SplitCase[], options: EvalOptions): SplitCase[] {
  const unknown = options.case?.find((id) => !cases.some((one) => one.id === id));
  if (unknown !== undefined)
    throw wrongUse('case_not_found', `There is no case "${unknown}".`, 'Add --dry-run --json to list the cases.');
  return cases.filter(({ id, split }) => (options.case?.includes(id) ?? true) && (options.split ?? split) === split);
}

/** The held-out cases alone give a verdict, unless a case that is left out could reject the candidate by itself. */
function isSelectionOf(cases: readonly SplitCase[], options: EvalOptions): boolean {
  if (options.case !== undefined || options.split === 'development') return true;
  const canReject = ({ critical, checks }: SplitCase): boolean =>
    critical || checks.some(({ role }) => role === 'forbidden');
  return options.split === 'held-out' && cases.some((one) => one.split === 'development' && canReject(one));
}

/** What the count of cases in a report would not explain. */
function notesOn(cases: readonly SplitCase[], passedOver: number): string[] {
  const copies = cases.length - new Set(cases.map(questionOf)).size;
  return [
    ...(copies > 0
      ? [`Cases that ask the same count as one, which takes ${count(copies, 'case')} off the count.`]
      : []),
    ...(passedOver > 0 ? [`Only the description differs, so ${count(passedOver, 'behaviour case')} did not run.`] : []),
  ];
}

/** Every case gets its first run before any gets a second, and the arms take turns to go first. */
export function slotsOf(cases: readonly SplitCase[], arms: readonly Arm[], runsOf: (one: SplitCase) => number): Slot[] {
  const slots = cases.flatMap((one, place) => {
    // Without the skill nothing can trigger, so the baseline needs no run for that.
    const taking = arms.filter((arm) => one.kind === 'behaviour' || arm !== 'baseline');
    return Array.from({ length: one.unsupported ? 0 : runsOf(one) }, (_, round) =>
      taking.map((_arm, turn) => ({
        case: one,
        arm: taking[(turn + place + round) % taking.length] as Arm,
        run: round + 1,
      })),
    ).flat();
  });
  return slots.sort((a, b) => a.run - b.run);
}

/** A candidate with the current bytes shows only the noise: it spends no use of the held-out cases, and proves nothing. */
export const isUnchanged = ({ current, candidate }: EvalPlan['digests']): boolean => candidate === current;

export const armsOf = ({ candidate }: { candidate?: unknown }): Arm[] =>
  candidate ? ['baseline', 'current', 'candidate'] : ['baseline', 'current'];

/** `scratch` must last as long as the plan: it holds the version that `against` names. */
export async function planEval(
  context: Context,
  typed: string,
  options: EvalOptions,
  scratch: string,
): Promise<EvalPlan> {
  const settings = loadSettings(context).eval;
  const subject = readVersion(context, typed);
  const workspace = workspaceOf(context, subject.folder, options.workspace);
  const versions = await versionsOf(context, subject, options, scratch);
  const base = { options, subject, workspace, versions, notes: [] as string[] };
  const { found, ...origin } = casesOf(context, base);
  const profile = resolveProfile(context, options);
  const all = splitCases(
    context,
    workspace,
    found.map((one) => asRunBy(profile, one)),
    settings.heldOut,
  );

  const change = versions.candidate && changeBetween(versions.current, versions.candidate);
  const triggersOnly = options.triggers || change === 'description' || all.every(({ kind }) => kind === 'trigger');
  const judgedOn: CaseKind = triggersOnly && change !== 'content' ? 'trigger' : 'behaviour';
  const selected = select(all, options);
  const cases = selected.filter(({ kind }) => kind === 'trigger' || !triggersOnly);
  if (cases.length === 0 && options.case && selected.length > 0 && !options.triggers)
    throw wrongUse(
      'no_cases',
      'Only the description differs, which is judged on trigger cases, and --case names none.',
      'Name a trigger case. To run a behaviour case on the candidate, give it as the skill.',
    );
  base.notes.push(...notesOn(cases, options.triggers ? 0 : selected.length - cases.length));
  if (cases.length === 0 && change !== 'description')
    throw wrongUse('no_cases', 'No case fits those options.', 'Leave out --triggers, --case or --split.');

  const loadOwn = () => loadCases(subject.folder, subject.skill.name, workspace);
  const own = (origin.namedCases && attempt([], subject.folder, loadOwn)) || [];
  const casesLeftOut = countLeftOut(own, found, judgedOn) || undefined;
  if (casesLeftOut) base.notes.push(describeLeftOut(casesLeftOut, judgedOn));

  const triggersOnHost = isChosen(options) && profile.runner in HOST_RUNNERS;
  const needingModel = cases.filter(({ kind }) => kind === 'behaviour' || triggersOnHost);
  const runsOf = (one: SplitCase): number => options.runs ?? one.execution.runs ?? settings.runs;
  if (cases.length > MAX_CASES || sum(needingModel.map(runsOf)) * armsOf(versions).length > MAX_RUNS) {
    const limits = `${count(MAX_CASES, 'case')} and ${count(MAX_RUNS, 'run')}`;
    throw wrongUse(
      'eval_too_large',
      `One eval takes at most ${limits}.`,
      'Lower --runs, or name fewer cases with --cases.',
    );
  }
  const slots = slotsOf(needingModel, armsOf(versions), runsOf);
  const needsJudge =
    options.compare || slots.some((slot) => slot.case.checks.some(({ grader }) => grader.type === 'llm'));
  const models = slots.length > 0 ? { profile, judge: needsJudge ? judgeOf(context, profile) : undefined } : {};
  const digests = {
    current: versions.current.bundle.digest,
    candidate: versions.candidate?.bundle.digest,
    cases: digestCases(all),
    profile: models.profile && digestProfile(models.profile),
    judge: models.judge && digestProfile(models.judge),
  };
  const plan = digestData({
    ...digests,
    judgedOn,
    cases: cases.map(({ digest, split }) => [digest, split]),
    runs: slots.length,
  });
  const isSelection = isSelectionOf(all, options);
  return {
    ...base,
    ...origin,
    ...models,
    judgedOn,
    cases,
    casesLeftOut,
    isSelection,
    slots,
    digests: { ...digests, plan },
  };
}
