// A rule sees one skill. Whether its fix can be made also depends on the skill's neighbours and on the settings.
import path from 'node:path';
import { stampOf, type Watched } from '../files/stamp.js';
import { packStamps, type Stamped } from '../files/stamp-many.js';
import { recallOr } from '../library/kept.js';
import { surveyLibrary } from '../library/survey.js';
import { attempt } from '../store/attempt.js';
import type { Context, Progress } from '../store/context.js';
import { hashName } from '../text/hash.js';
import { inOurHome } from '../workspace/in-home.js';
import type { Verdict } from './check.js';
import type { FixPlan } from './fix.js';
import { type Linted, type LintReport, lintSelection } from './lint.js';
import { tagOf } from './named-folders.js';
import { type Finding, withdrawFix } from './rule.js';
import type { Selection, Target } from './targets.js';

/** Among more skills, the answer is kept. */
const MAX_ALWAYS_PLANNED = 50;

/** The folders in which a name may be taken, or a workspace may go by the present one. */
function stampNeighbourhood(context: Context, skills: readonly Target[]): Watched {
  const folders = new Set([inOurHome(context, ''), ...skills.map(({ found }) => path.resolve(found.file, '../..'))]);
  return Array.from(folders, (folder) => [folder, stampOf(folder)]);
}

/** Which targets have a path to the folder of one of the skills. An edit that leaves this the same changes no answer. */
function pathsTo(skills: readonly Target[], verdicts: readonly Verdict[]): unknown[] {
  const tags = new Set(skills.map(({ found }) => tagOf(path.dirname(found.file))));
  const paths: unknown[] = [];
  verdicts.forEach(({ named, watched }, place) => {
    if (!watched) paths.push(place);
    if (named) for (const tag of named) if (tags.has(tag)) paths.push([place, tag]);
  });
  return paths;
}

/** What `--fix` would do with the offers. `stamped` is what that rests on besides the skills, where that can be told. */
type Foresight = Pick<FixPlan, 'fixed' | 'leftAlone'> & { stamped?: Stamped[] };

export async function foreseeFixes(
  context: Context,
  { folders, scans, targets }: Selection,
  { mendable, verdicts }: Linted,
): Promise<Foresight> {
  const skills = mendable.filter(({ findings }) => findings.some(({ fixable }) => fixable));
  if (skills.length === 0) return { fixed: [], leftAlone: [], stamped: [] };
  const foresee = async (): Promise<Foresight> => {
    const settings = attempt([], context.home, () => surveyLibrary({ ...context, roots: [] }).watched);
    const around = stampNeighbourhood(context, skills);
    const [{ planFixes }, { Ties }] = await Promise.all([import('./fix.js'), import('./ties.js')]);
    const named = new Map<string, number[]>();
    targets.forEach(({ found }, place) => {
      if (verdicts[place]?.watched) named.set(found.file, verdicts[place].named ?? []);
    });
    const ties = new Ties(context, folders, { scans, named });
    const { fixed, leftAlone } = planFixes(context, skills, folders, ties);
    return { fixed, leftAlone, stamped: settings && [packStamps([settings, around, ...ties.searched].flat())] };
  };
  if (targets.length <= MAX_ALWAYS_PLANNED) return foresee();
  const own = skills.map(({ key, watched }) => [key, watched]);
  const others = [scans.map(({ layout }) => layout), targets.length, pathsTo(skills, verdicts)];
  const basis = hashName(JSON.stringify([folders, own, others, [...new Set(skills.map(({ config }) => config))]]));
  return recallOr(context, 'fixes', skills.every(({ watched }) => watched) ? basis : undefined, async () => {
    const value = await foresee();
    return { value, stamped: value.stamped };
  });
}

/** Takes back the offers among a skill's findings that `--fix` declines, and gives their number. */
export function withdrawDeclined(
  findings: readonly Finding[],
  { reason, rules }: FixPlan['leftAlone'][number],
): number {
  const declined = findings.filter(({ fixable, rule }) => fixable && rules?.includes(rule) !== false);
  for (const finding of declined) withdrawFix(finding, reason);
  return declined.length;
}

/** The report for a person, less the offers that `--fix` declines. `declined` is what it has just left alone. */
export async function reportOn(
  context: Context,
  selection: Selection,
  { progress, declined }: { progress?: Progress; declined?: FixPlan['leftAlone'] },
): Promise<LintReport> {
  const linted = await lintSelection(context, selection, progress);
  const { report, mendable } = linted;
  const byFile = new Map(mendable.map(({ found, findings }) => [found.file, findings]));
  for (const left of declined ?? (await foreseeFixes(context, selection, linted)).leftAlone)
    report.counts.fixable -= withdrawDeclined(byFile.get(left.file) ?? [], left);
  return report;
}
