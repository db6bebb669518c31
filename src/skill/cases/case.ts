// The one model that every format of eval cases is read into.

export const SPLITS = ['development', 'held-out'] as const;
export type Split = (typeof SPLITS)[number];

/** What of a run a check looks at: its answer, its whole trace, the paths it made, or the text of one file. */
export type Target = 'last_message' | 'trace' | 'files' | { file: string };

export type Grader =
  | { type: 'regex'; pattern: string; flags: string; min: number; max?: number; target: Target }
  | { type: 'tool_used'; tool: string; input?: string; min: number; max?: number }
  | { type: 'tool_order'; before: string; after: string }
  | { type: 'file_exists'; path: string; exists: boolean }
  | { type: 'script'; command: string }
  /** With a `reference`, the run must be no worse than that stored transcript. */
  | { type: 'llm'; criteria: string; target: Target; reference?: string }
  | { type: 'unsupported'; reason: string };

export interface Check {
  /** What it asserts, in words. */
  text: string;
  /** A `forbidden` check describes what must not happen, so a run passes it when the grader finds nothing. */
  role: 'assertion' | 'required' | 'forbidden';
  weight: number;
  /** It can only hold where a skill is present, so it says nothing of the baseline. */
  withSkillOnly: boolean;
  grader: Grader;
}

interface CaseBase {
  /** Unique among the skill's cases of this kind. */
  id: string;
  prompt: string;
  /** The author's own category, for reports. */
  type: string;
  /** Where the author put it. Absent means that we choose. */
  split?: Split;
  /** A new failure here blocks a candidate, whatever else it gains. */
  critical: boolean;
  /** The ids of the requirements that it is evidence for. */
  requirements: string[];
  /** The file or folder that it was read from. */
  source: string;
}

/** Whether a prompt should bring the skill into use. */
export interface TriggerCase extends CaseBase {
  shouldTrigger: boolean;
}

/** A file or folder that a run starts with. */
export interface CaseInput {
  /** Its path in the run's folder, with `/`. */
  path: string;
  /** Where it really lies. */
  from: string;
}

/** What a case asks of the runner. */
export interface Execution {
  runs?: number;
  maxTurns?: number;
  timeoutSeconds?: number;
  allowedTools?: string[];
  system?: string;
  env?: Record<string, string>;
  /** A script that prepares the run's folder. */
  scaffold?: string;
}

/** What the agent should do with a prompt. */
export interface BehaviourCase extends CaseBase {
  name: string;
  /** Prose for a person or a judge. */
  expectedOutput?: string;
  inputs: CaseInput[];
  checks: Check[];
  execution: Execution;
  /** Why it cannot be run or graded here. It stays in the count. */
  unsupported?: string;
}

export interface CaseSet {
  behaviour: BehaviourCase[];
  triggers: TriggerCase[];
}

export const CASES_FOLDER = 'evals';
/** The one file of cases that lies in a skill's root. */
export const ROOT_CASES_FILE = 'test-prompts.json';
export const MAX_CASE_FILE_BYTES: number = 32 * 2 ** 20;
