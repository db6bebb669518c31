// Findings and fixes, for people.
import path from 'node:path';
import { isInside, shortPath } from '../files/paths.js';
import type { FixPlan } from '../lint/fix.js';
import type { LintReport } from '../lint/lint.js';
import type { Finding } from '../lint/rule.js';
import { SEVERITIES, type Severity } from '../lint/severity.js';
import type { Context } from '../store/context.js';
import { count, formatNumber } from '../text/format.js';
import { tally } from '../text/tally.js';
import { style, table } from './terminal.js';

const SHOWN = 60;
const PAINT: Record<Severity, (text: string) => string> = { error: style.red, warning: style.yellow, info: style.dim };

/** A path as the user would type it here. */
export function nearPath(context: Context, file: string): string {
  return isInside(context.cwd, file) ? path.relative(context.cwd, file) || '.' : shortPath(context, file);
}

export function findingLines(context: Context, findings: readonly Finding[]): string[] {
  return findings.flatMap(({ rule, severity, file, line, column, message, remedy, fixable }, place) => {
    const before = findings[place - 1];
    const after = findings[place + 1];
    const position = `${line}:${column}`.padEnd(7);
    // A run of one rule's findings needs its remedy once.
    const isRepeated = after?.file === file && after.remedy === remedy;
    return [
      ...(before?.file === file ? [] : ['', style.bold(nearPath(context, file))]),
      `  ${position} ${PAINT[severity](severity.padEnd(7))}  ${message}  ${style.dim(rule)}`,
      ...(isRepeated ? [] : [style.dim(`${' '.repeat(19)}${remedy}${fixable ? ' (--fix)' : ''}`)]),
    ];
  });
}

/** The gravest findings, in their own order, and a count by rule of the rest. */
function summarised(context: Context, findings: readonly Finding[]): string[] {
  const ranked = SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
  const shown = new Set(ranked.slice(0, SHOWN));
  const rest = tally(ranked.slice(SHOWN).map(({ rule, severity }) => `${severity} ${rule}`));
  return [
    ...findingLines(
      context,
      findings.filter((finding) => shown.has(finding)),
    ),
    '',
    `${formatNumber(findings.length - SHOWN)} more, which --all shows:`,
    table([...rest].map(([label, amount]) => [formatNumber(amount).padStart(7), ...label.split(' ')])),
  ];
}

export function reportLines(
  context: Context,
  { skills, counts, findings }: LintReport,
  { all = false, fix = false } = {},
): string[] {
  if (findings.length === 0) return [`${count(skills, 'skill')} checked. No problems.`];
  const totals = `${count(counts.error, 'error')}, ${count(counts.warning, 'warning')} and ${count(counts.info, 'note')}`;
  const headline = `${count(skills, 'skill')} checked: ${totals}.`;
  return [
    headline,
    ...(all || findings.length <= SHOWN ? findingLines(context, findings) : summarised(context, findings)),
    ...(counts.fixable > 0 && !fix
      ? ['', `Add --fix to mend ${formatNumber(counts.fixable)} of them; \`skillwright undo\` takes that back.`]
      : []),
  ];
}

/** What a user should know about a plan of fixes besides its diff. */
export function fixNotes(context: Context, { fixed, leftAlone }: Pick<FixPlan, 'fixed' | 'leftAlone'>): string[] {
  const folder = (file: string): string => nearPath(context, path.dirname(file));
  return [
    ...fixed.flatMap(({ file, notes }) => notes.map((note) => `${folder(file)}: ${note}`)),
    ...leftAlone.map(({ file, reason }) => `${folder(file)} is left alone: ${reason}.`),
  ];
}
