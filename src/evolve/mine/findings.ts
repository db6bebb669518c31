import type { ProposalKind } from '../../proposals/proposal.js';
import type { Diagnostic } from '../../store/errors.js';
import type { Procedure } from './procedure.js';
import type { WorkHistory } from './work.js';

/** A proposal for a skill or a workflow. */
export interface Mined {
  id: string;
  kind: ProposalKind;
  title: string;
  name: string;
  /** Held-out tasks count too. */
  occurrences: number;
  heldOut: number;
  summary: string;
  /** What its tasks took in all. */
  effort: { calls: number; seconds: number };
  /** Prompts as they were typed, but for secrets. Never held-out ones. */
  examples: string[];
  steps: string[];
  parameters: string[];
  failures: Procedure['failures'];
}

/** A chore that an installed skill covers. */
export interface Covered {
  skill: string;
  occurrences: number;
  /** In how many of them the skill was not loaded. */
  unloaded: number;
  examples: string[];
  steps: string[];
  /** Failures that were repaired, which the skill might learn from. */
  lessons: Procedure['failures'];
}

export interface Excluded {
  domain: string;
  /** The skill that owns the domain. */
  skill: string;
  occurrences: number;
}

export interface Mining {
  /** Those that await a decision, the most effort first. */
  proposals: Mined[];
  missed: Covered[];
  excluded: Excluded[];
  counts: WorkHistory['counts'] & { decided: number };
  diagnostics: Diagnostic[];
  /** The path of the report, unless it was a dry run. */
  report?: string;
}
