// A rule sees one skill. Whether its fix can be made also depends on the skill's neighbours and on the settings.
import path from 'node:path';
import { stampOf, type Watched } from '../files/stamp.js';
import { packStamps } from '../files/stamp-many.js';
import { recallOr } from '../library/kept.js';
import { surveyLibrary } from '../library/survey.js';
import { attempt } from '../store/attempt.js';
import type { Context, Progress } from '../store/context.js';
import { hashName } from '../text/hash.js';
import { inOurHome } from '../workspace/in-home.js';
import type { FixPlan } from './fix.js';
import { type LintReport, lintSelection, type Mendable } from './lint.js';
import { withdrawFix } from './rule.js';
import type { Selection, Target } from './targets.js';

/** Among more skills, the search for links and paths to a folder is left to `--fix`. */
const MAX_SEARCHED = 50;

/** The folders in which a name may be taken, or a workspace may go by the present one. */
export function stampNeighbourhood(context: Context, skills: readonly Target[]): Watched {
  const folders = new Set([inOurHome(context, ''), ...skills.map(({ found }) => path.resolve(found.file, '../..'))]);
  return Array.from(folders, (folder) => [folder, stampOf(folder)]);
}

function leftAlone(
  context: Context,
  { folders, targets }: Selection,
  skills: Mendable[],
): Promise<FixPlan['leftAlone']> {
  if (skills.length === 0) return Promise.resolve([]);
  const plan = async (isHasty: boolean): Promise<FixPlan['leftAlone']> =>
    (await import('./fix.js')).planFixes(context, skills, folders, { isHasty }).leftAlone;
  if (targets.length <= MAX_SEARCHED) return plan(false);
  const own = skills.map(({ key, watched }) => [key, watched]);
  const basis = hashName(JSON.stringify([folders, own, [...new Set(skills.map(({ config }) => config))]]));
  return recallOr(context, 'unfixed', skills.every(({ watched }) => watched) ? basis : undefined, async () => {
    const settings = attempt([], context.home, () => surveyLibrary({ ...context, roots: [] }).watched);
    const stamped = settings && [packStamps([...settings, ...stampNeighbourhood(context, skills)])];
    return { stamped, value: await plan(true) };
  });
}

/** The report for a person, less the offers that `--fix` is known to decline. `declined` is what it has just left alone. */
export async function reportOn(
  context: Context,
  selection: Selection,
  { progress, declined }: { progress?: Progress; declined?: FixPlan['leftAlone'] },
): Promise<LintReport> {
  const { report, mendable } = await lintSelection(context, selection, progress);
  const offering = mendable.filter(({ findings }) => findings.some(({ fixable }) => fixable));
  const byFile = new Map(offering.map(({ found, findings }) => [found.file, findings]));
  for (const { file, reason, rules } of declined ?? (await leftAlone(context, selection, offering))) {
    for (const finding of byFile.get(file) ?? []) {
      if (!finding.fixable || rules?.includes(finding.rule) === false) continue;
      withdrawFix(finding, reason);
      report.counts.fixable--;
    }
  }
  return report;
}
