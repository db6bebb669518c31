// An eval's results as plain data: `--json`, report.json, the HTML report and the dashboard all show this.
import type { Usage } from '../../model/run.js';
import type { EvidenceClass } from '../../receipts/receipt.js';
import type { Split } from '../../skill/cases/case.js';
import type { CaseKind } from '../../skill/cases/frozen.js';
import type { StopReason } from '../budget.js';
import type { Arm, Decision } from '../gate.js';
import type { Iteration } from '../iteration.js';
import type { Slot } from '../plan.js';
import type { Grade, RunRecord } from '../record.js';
import type { Interval } from '../statistics.js';

/** A planned run, with its record if it got as far as one. */
export interface Outcome {
  slot: Slot;
  record?: RunRecord;
}

/** How often `arm` was preferred to `rival`. `undecided` pairs lack a run or a usable reply. */
export interface Preference {
  arm: Arm;
  rival: Arm;
  win: number;
  loss: number;
  tie: number;
  undecided: number;
}

export interface Spending {
  /** By this command, judges included. */
  spent: Usage;
  stopped?: StopReason;
  reused: number;
  preference?: Preference;
}

export type ByArm<Value> = Partial<Record<Arm, Value>>;

/** Figures over the graded runs of some cases in one arm. */
export interface Figures {
  planned: number;
  graded: number;
  /** The mean over cases of the share of checks that pass. Absent where nothing is graded. */
  passRate?: Interval;
  required: { met: number; of: number };
  forbidden: { shown: number; of: number };
  criticalFailures: number;
  /** Means for one run. */
  tokens: number;
  ms: number;
  toolCalls: number;
}

export interface TriggerFigures {
  /** Null where nothing triggered, or nothing should have. */
  precision: number | null;
  recall: number | null;
  f1: number | null;
  truePositives: number;
  falsePositives: number;
  falseNegatives: number;
  trueNegatives: number;
}

export interface RunView {
  arm: Arm;
  run: number;
  /** An `error` or a run that is `missing` is never a pass or a fail. */
  status: 'passed' | 'failed' | 'error' | 'missing';
  score?: number;
  error?: { code: string; message: string };
  checks: Grade[];
  answer: string;
  tokens: number;
  ms: number;
  toolCalls: number;
  usedSkill: boolean;
}

export interface CaseView {
  id: string;
  name: string;
  kind: CaseKind;
  type: string;
  split: Split;
  critical: boolean;
  prompt: string;
  shouldTrigger?: boolean;
  unsupported?: string;
  runs: RunView[];
}

export interface EvalReport
  extends Pick<Iteration, 'skill' | 'judgedOn' | 'profile' | 'judge' | 'digests'>,
    Omit<Spending, 'reused'> {
  version: 1;
  /** With a candidate. */
  verdict?: Decision['verdict'];
  /** Without one: whether the skill beats having none. */
  helps?: 'yes' | 'no' | 'inconclusive';
  decision: Decision;
  /** A replay. */
  diagnostic: boolean;
  evidence: EvidenceClass;
  skillFolder: string;
  arms: Arm[];
  /** Of the runs that need a model. The first is the sum of the next three. */
  runs: { planned: number; graded: number; errors: number; missing: number; reused: number };
  behaviour?: { all: ByArm<Figures>; bySplit: Record<string, ByArm<Figures>>; byType: Record<string, ByArm<Figures>> };
  triggers?: { through: string; all: ByArm<TriggerFigures>; bySplit: Record<string, ByArm<TriggerFigures>> };
  cases: CaseView[];
  /** How many of the skill's own cases those that `--cases` named lack, if any. */
  casesLeftOut?: number;
  /** Whether the cases lost texts or checks, for the report's size. */
  shortened?: true;
  notes: string[];
  files: { folder: string; json: string; html: string; junit: string; benchmark: string };
}
