import fs from 'node:fs';
import path from 'node:path';
import type { Change, Step } from '../../changes/change.js';
import { move } from '../../changes/steps.js';
import { isInside, realPath } from '../../files/paths.js';
import { resolveSkill } from '../../library/find.js';
import { loadLibrary } from '../../library/library.js';
import type { Root } from '../../library/skill.js';
import { type FixPlan, planFixes } from '../../lint/fix.js';
import { lintSelection } from '../../lint/lint.js';
import { isManaged } from '../../lint/obstacle.js';
import type { Finding } from '../../lint/rule.js';
import { selectLibrary } from '../../lint/targets.js';
import { whyProtected } from '../../settings/protection.js';
import type { Context, Progress } from '../../store/context.js';
import { count, listOf } from '../../text/format.js';
import { hashName } from '../../text/hash.js';
import { type Located, locateAll } from './patient.js';

export interface Treatment extends Pick<FixPlan, 'fixed' | 'leftAlone'> {
  change: Change;
  quarantined: { file: string; reason: string }[];
}

export interface TreatOptions {
  fix?: boolean;
  quarantine?: boolean;
  /** Only the skill that this names. */
  skill?: string;
  progress?: Progress;
}

/** With one of these and no fix for it, a skill gives a model nothing to choose it by. */
const HOPELESS_RULES = ['file-unreadable', 'yaml-limit', 'description-missing'];

function moveAside(context: Context, file: string): Step {
  const name = `${path.basename(file)}-${hashName(`${file}${context.now()}`).slice(-6)}`;
  return move(file, path.join(context.home, 'quarantine', name));
}

/** The folders and links by which hosts reach the skill. Where they reach it by links alone, its real folder stays. */
function entrancesOf({ found, roots }: Located): string[] {
  const entrances = found.places
    .filter(({ route }) => route !== '')
    .map(({ root, route }) => path.join((roots[root] as Root).path, route));
  return [...new Set(entrances.map((file) => path.join(realPath(path.dirname(file)) ?? '', path.basename(file))))];
}

function whyNotMoved(file: string, located: ReadonlyMap<string, Located>): string | undefined {
  if (isManaged(file)) return 'it lies in a plugin cache or a package; remove it in its host';
  if (entrancesOf(located.get(file) as Located).length === 0)
    return 'it is itself a folder that is searched for skills';
  const holdsOthers = [...located.keys()].some((other) => other !== file && isInside(path.dirname(file), other));
  return holdsOthers ? 'other skills lie inside it' : undefined;
}

/** The change that mends what can be mended, moves the hopeless aside, or both. */
export async function planTreatment(
  context: Context,
  { fix, quarantine, skill, progress }: TreatOptions,
): Promise<Treatment> {
  const library = loadLibrary(context);
  const located = locateAll(context, library);
  const byFolder = [...located.keys()].filter((file) => path.basename(path.dirname(file)) === skill);
  const only =
    skill === undefined ? undefined : byFolder.length === 1 ? byFolder[0] : resolveSkill(context, skill, library).path;
  const isChosen = (file: string): boolean => only === undefined || file === only;
  const { report, mendable } = await lintSelection(context, await selectLibrary(context), progress);

  const described = new Set(library.skills.filter(({ keys }) => keys.includes('description')).map((one) => one.path));
  const isHopeless = ({ rule, fixable, file }: Finding): boolean =>
    !fixable &&
    isChosen(file) &&
    located.has(file) &&
    (HOPELESS_RULES.includes(rule) || (rule === 'yaml-invalid' && !described.has(file)));
  const hopeless = new Map(
    quarantine ? report.findings.filter(isHopeless).map(({ file, message }) => [file, message]) : [],
  );
  const toMend = fix ? mendable.filter(({ found }) => isChosen(found.file) && !hopeless.has(found.file)) : [];
  const { change, fixed, leftAlone } = planFixes(context, toMend, context.roots);
  const quarantined: Treatment['quarantined'] = [];
  for (const [file, reason] of hopeless) {
    const obstacle = whyNotMoved(file, located) ?? whyProtected(context, file);
    if (obstacle) leftAlone.push({ file, reason: obstacle });
    else quarantined.push({ file, reason });
  }
  const isDeadLink = (file: string): boolean =>
    fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() === true && !isManaged(file);
  const deadLinks =
    fix && !only
      ? [...new Set(library.diagnostics.filter(({ code }) => code === 'dead_link').map((one) => one.path))].filter(
          isDeadLink,
        )
      : [];
  const aside = [...deadLinks, ...quarantined.flatMap(({ file }) => entrancesOf(located.get(file) as Located))];
  const parts = [
    fixed.length > 0 && `fix ${count(fixed.length, 'skill')}`,
    deadLinks.length > 0 && `remove ${count(deadLinks.length, 'dead link')}`,
    quarantined.length > 0 && `quarantine ${count(quarantined.length, 'skill')}`,
  ].filter((part) => part !== false);
  const title = listOf(parts).replace(/^./, (first) => first.toUpperCase()) || change.title;
  return {
    change: { title, steps: [...aside.map((file) => moveAside(context, file)), ...change.steps] },
    fixed,
    leftAlone,
    quarantined,
  };
}
