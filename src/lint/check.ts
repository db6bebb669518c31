// Runs the rules.
import type { Watched } from '../files/stamp.js';
import type { Found } from '../library/walk.js';
import { readDocument } from '../skill/document.js';
import type { Context } from '../store/context.js';
import { explain } from '../store/errors.js';
import type { LintConfig } from './config.js';
import { takeInventory } from './inventory.js';
import { obstacleTo } from './obstacle.js';
import { type Finding, findingsOf } from './rule.js';
import { UNREADABLE } from './rules/reading.js';
import { RULES } from './rules/table.js';
import { Subject } from './subject.js';

export interface Verdict {
  findings: Finding[];
  /** Whether some finding has a fix, even one that an obstacle forbids. */
  hasFixes: boolean;
  /** What it rests on besides the skill's own file. Absent where it must be worked out each time. */
  watched?: Watched;
}

/** Throws where the skill's file cannot be read. */
export function subjectOf(found: Found): Subject {
  const inventory = takeInventory(found);
  return new Subject(found, readDocument(found.file), inventory);
}

function judge(subject: Subject, config: LintConfig): Verdict {
  const findings: Finding[] = [];
  for (const rule of RULES) {
    const problems = rule.check(subject, config);
    if (problems.length === 0) continue;
    for (const problem of problems) {
      if (!problem.file) problem.page ??= subject.main;
      findings.push(...findingsOf(rule, problem, subject.found.file, config));
    }
  }
  const fixable = findings.filter((finding) => finding.fixable);
  const obstacle = fixable.length > 0 && obstacleTo(subject);
  if (obstacle) {
    for (const finding of fixable)
      Object.assign(finding, { fixable: false, remedy: `${finding.remedy} --fix leaves it alone: ${obstacle}.` });
  }
  // A missing interpreter may be installed by the next run.
  const isLasting = subject.scripts.every(({ syntax }) => !syntax?.unchecked);
  findings.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  return { findings, hasFixes: fixable.length > 0, watched: isLasting ? subject.inventory.watched : undefined };
}

function refusal(found: Found, error: unknown, config: LintConfig): Verdict {
  const { message, hint } = explain(error);
  return { findings: findingsOf(UNREADABLE, { message, remedy: hint }, found.file, config), hasFixes: false };
}

/** Checks some skills together, so that their scripts share one interpreter. A bad skill never stops the rest. */
export async function checkSkills(
  context: Context,
  skills: readonly { found: Found; config: LintConfig }[],
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  const waiting = new Map<number, [Subject, LintConfig]>();
  for (const [place, { found, config }] of skills.entries()) {
    try {
      const subject = subjectOf(found);
      if (subject.scripts.length > 0 && config.rules['script-syntax'] !== 'off') waiting.set(place, [subject, config]);
      else verdicts[place] = judge(subject, config);
    } catch (error) {
      verdicts[place] = refusal(found, error, config);
    }
  }
  if (waiting.size === 0) return verdicts;
  const { checkSyntax } = await import('./syntax.js');
  await checkSyntax(
    context,
    [...waiting.values()].flatMap(([subject]) => subject.scripts),
  );
  for (const [place, [subject, config]] of waiting) verdicts[place] = judge(subject, config);
  return verdicts;
}
