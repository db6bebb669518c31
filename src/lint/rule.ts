import type { HostId } from '../hosts/host.js';
import type { TextEdit } from '../text/edits.js';
import type { LintConfig } from './config.js';
import type { Page } from './page.js';
import type { Severity } from './severity.js';
import type { Subject } from './subject.js';

/** What mends a problem. `note` is a consequence that the user should hear of. */
export type Fix = { note?: string } & (
  | { kind: 'edit'; edit: TextEdit }
  | { kind: 'save-as-utf-8' }
  | { kind: 'rename-file' }
  | { kind: 'rename-folder'; name: string }
  | { kind: 'make-runnable'; file: string; mode: number }
);

/** What a rule sees. With no `page` or `file` it is in the SKILL.md, and with no `offset` at the top. */
export interface Problem {
  message: string;
  page?: Page;
  offset?: number;
  file?: string;
  line?: number;
  /** In place of the rule's own. */
  severity?: Severity;
  remedy?: string;
  /** The only hosts that it matters to. Absent where it breaks the specification or matters everywhere. */
  hosts?: readonly HostId[];
  fix?: Fix;
}

export interface RuleInfo {
  /** Stable: project files and CI refer to it. */
  id: string;
  severity: Severity;
  summary: string;
  remedy: string;
}

/** One check over a parsed skill. */
export interface Rule extends RuleInfo {
  check: (subject: Subject, config: LintConfig) => readonly Problem[];
}

export interface Finding {
  rule: string;
  severity: Severity;
  file: string;
  /** From 1, as is `column`. */
  line: number;
  column: number;
  message: string;
  remedy: string;
  /** Whether `--fix` mends it. */
  fixable: boolean;
  hosts?: readonly HostId[];
}

/** Takes back a finding's offer of a fix. */
export function withdrawFix(finding: Finding, reason: string): void {
  Object.assign(finding, { fixable: false, remedy: `${finding.remedy} --fix leaves it alone: ${reason}.` });
}

/** The problem as a finding, unless the configuration leaves it out. */
export function findingsOf(rule: RuleInfo, problem: Problem, file: string, config: LintConfig): Finding[] {
  const { message, page, offset = 0, hosts } = problem;
  const chosen = config.rules[rule.id];
  if (chosen === 'off' || (config.host && hosts && !hosts.includes(config.host))) return [];
  const { line, column } = page?.positionOf(offset) ?? { line: problem.line ?? 1, column: 1 };
  return [
    {
      rule: rule.id,
      severity: chosen ?? problem.severity ?? rule.severity,
      file: page?.file ?? problem.file ?? file,
      line,
      column,
      message,
      remedy: problem.remedy ?? rule.remedy,
      fixable: problem.fix !== undefined,
      hosts,
    },
  ];
}
