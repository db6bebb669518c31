// Runs the rules.
import path from 'node:path';
import type { Watched } from '../files/stamp.js';
import { mapOnTwoThreads } from '../files/two-threads.js';
import type { Found } from '../library/walk.js';
import type { Context, Progress } from '../store/context.js';
import { explain } from '../store/errors.js';
import type { LintConfig } from './config.js';
import { foldersNamed } from './named-folders.js';
import { obstacleTo } from './obstacle.js';
import { type Finding, findingsOf, withdrawFix } from './rule.js';
import { UNREADABLE } from './rules/reading.js';
import { RULES } from './rules/table.js';
import { Subject, subjectOf } from './subject.js';

export interface Verdict {
  findings: Finding[];
  /** Whether some finding has a fix, even one that an obstacle forbids. */
  hasFixes: boolean;
  /** What it rests on besides the skill's own file. Absent where it must be worked out each time. */
  watched?: Watched;
  /** The tags of the folders beside it that its SKILL.md has a path to, if there are any. */
  named?: number[];
}

function judge(subject: Subject, config: LintConfig): Verdict {
  const findings: Finding[] = [];
  for (const rule of RULES) {
    if (config.rules[rule.id] === 'off') continue;
    const problems = rule.check(subject, config);
    if (problems.length === 0) continue;
    for (const problem of problems) {
      if (!problem.file) problem.page ??= subject.main;
      findings.push(...findingsOf(rule, problem, subject.found.file, config));
    }
  }
  const fixable = findings.filter((finding) => finding.fixable);
  const obstacle = fixable.length > 0 && obstacleTo(subject);
  if (obstacle) for (const finding of fixable) withdrawFix(finding, obstacle);
  // A missing interpreter may be installed by the next run.
  const isLasting = subject.scripts.every(({ syntax }) => !syntax?.unchecked);
  findings.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  const named = foldersNamed(path.dirname(subject.folder), subject.document.text);
  return {
    findings,
    hasFixes: fixable.length > 0,
    watched: isLasting ? subject.inventory.watched : undefined,
    named: named.length > 0 ? named : undefined,
  };
}

type Checked = { found: Found; config: LintConfig };

/** What `work` gives, or else the verdict on a skill that could not be checked. */
function orRefusal<Result>({ found, config }: Checked, work: () => Result): Result | Verdict {
  try {
    return work();
  } catch (error) {
    const { message, hint } = explain(error);
    return { findings: findingsOf(UNREADABLE, { message, remedy: hint }, found.file, config), hasFixes: false };
  }
}

/** How many skills' scripts share one start of each interpreter. */
const SCRIPTED_BATCH = 200;

/** The verdict on a skill, or undefined where that needs an interpreter for its scripts. */
export function checkAlone(skill: Checked): Verdict | undefined {
  const { found, config } = skill;
  return orRefusal(skill, () => {
    const subject = subjectOf(found);
    return subject.scripts.length > 0 && config.rules['script-syntax'] !== 'off' ? undefined : judge(subject, config);
  });
}

async function checkScripted(context: Context, skills: readonly Checked[]): Promise<Verdict[]> {
  const { checkSyntax } = await import('./syntax.js');
  const subjects = skills.map((skill) => orRefusal(skill, () => subjectOf(skill.found)));
  await checkSyntax(
    context,
    subjects.flatMap((subject) => (subject instanceof Subject ? subject.scripts : [])),
  );
  return skills.map((skill, place) => {
    const subject = subjects[place] as Subject | Verdict;
    return subject instanceof Subject ? orRefusal(skill, () => judge(subject, skill.config)) : subject;
  });
}

/** The verdict on each skill, in order. A bad skill never stops the rest. */
export async function checkSkills(
  context: Context,
  skills: readonly Checked[],
  progress?: Progress,
): Promise<Verdict[]> {
  const verdicts: (Verdict | undefined)[] = [];
  const scripted: number[] = [];
  for (const verdict of mapOnTwoThreads('lint-worker', checkAlone, skills, undefined)) {
    if (!verdict) scripted.push(verdicts.length);
    verdicts.push(verdict);
    progress?.('Checking skills', verdicts.length - scripted.length, skills.length);
  }
  while (scripted.length > 0) {
    const places = scripted.splice(0, SCRIPTED_BATCH);
    const batch = await checkScripted(
      context,
      places.map((place) => skills[place] as Checked),
    );
    for (const [position, place] of places.entries()) verdicts[place] = batch[position];
    progress?.('Checking skills', skills.length - scripted.length, skills.length);
  }
  return verdicts as Verdict[];
}
