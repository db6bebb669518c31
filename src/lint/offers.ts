// A rule sees one skill. Whether its fix can be made also depends on the skill's neighbours and on the settings.
import path from 'node:path';
import { stampOf, type Watched } from '../files/stamp.js';
import { packStamps } from '../files/stamp-many.js';
import { recallOr } from '../library/kept.js';
import { scanShelves } from '../library/scan.js';
import { editionOf } from '../library/stamps.js';
import { surveyLibrary } from '../library/survey.js';
import { attempt } from '../store/attempt.js';
import type { Context, Progress } from '../store/context.js';
import { hashName } from '../text/hash.js';
import { inOurHome } from '../workspace/in-home.js';
import type { FixPlan } from './fix.js';
import { type LintReport, lintSelection, type Mendable } from './lint.js';
import { withdrawFix } from './rule.js';
import type { Selection, Target } from './targets.js';

/** The folders in which a name may be taken, or a workspace may go by the present one. */
export function stampNeighbourhood(context: Context, skills: readonly Target[]): Watched {
  const folders = new Set([inOurHome(context, ''), ...skills.map(({ found }) => path.resolve(found.file, '../..'))]);
  return Array.from(folders, (folder) => [folder, stampOf(folder)]);
}

function leftAlone(context: Context, { folders, scans }: Selection, skills: Mendable[]): Promise<FixPlan['leftAlone']> {
  // A skill that is named by itself has neighbours which the scans do not watch.
  const isWatched = skills.every(({ found, watched }) => watched && found.places.some(({ route }) => route !== ''));
  const basis = hashName(JSON.stringify([folders, skills, editionOf(scans.flatMap(({ stamped }) => stamped))]));
  return recallOr(context, 'unfixed', isWatched ? basis : undefined, async () => {
    const settings = attempt([], context.home, () => {
      const { watched, shelves } = surveyLibrary({ ...context, roots: [] });
      return [...watched, ...scanShelves(context, shelves).flatMap(({ outer }) => outer)];
    });
    const stamped = settings && [packStamps([...settings, ...stampNeighbourhood(context, skills)])];
    return { stamped, value: (await import('./fix.js')).planFixes(context, skills, folders).leftAlone };
  });
}

/** The report for a person, which offers a fix only where `--fix` would make it. */
export async function reportOn(context: Context, selection: Selection, progress?: Progress): Promise<LintReport> {
  const { report, mendable } = await lintSelection(context, selection, progress);
  const offering = mendable.filter(({ findings }) => findings.some(({ fixable }) => fixable));
  if (offering.length === 0) return report;
  const byFile = new Map(offering.map(({ found, findings }) => [found.file, findings]));
  for (const { file, reason, rules } of await leftAlone(context, selection, offering)) {
    for (const finding of byFile.get(file) ?? []) {
      if (!finding.fixable || rules?.includes(finding.rule) === false) continue;
      withdrawFix(finding, reason);
      report.counts.fixable--;
    }
  }
  return report;
}
