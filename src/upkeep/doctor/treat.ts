import fs from 'node:fs';
import path from 'node:path';
import type { Change, Step } from '../../changes/change.js';
import { heldAt } from '../../changes/content.js';
import { move } from '../../changes/steps.js';
import { isInside, realPath } from '../../files/paths.js';
import { resolveSkill } from '../../library/find.js';
import { type Library, loadLibrary } from '../../library/library.js';
import type { Root } from '../../library/skill.js';
import { type FixPlan, planFixes } from '../../lint/fix.js';
import { takeInventory } from '../../lint/inventory.js';
import { lintSelection } from '../../lint/lint.js';
import { isManaged } from '../../lint/obstacle.js';
import type { Finding } from '../../lint/rule.js';
import { misspeltDescription } from '../../lint/rules/keys.js';
import { selectLibrary } from '../../lint/targets.js';
import { whyProtected } from '../../settings/protection.js';
import { readDocument } from '../../skill/document.js';
import type { Context, Progress } from '../../store/context.js';
import { count, listOf } from '../../text/format.js';
import { hashName } from '../../text/hash.js';
import { awayRemedy, isLink, mayBeAway } from './links.js';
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

/** The name is the same each time that it is planned, so that a plan can be shown first and applied later. */
function moveAside(context: Context, file: string, cause = file): Step {
  const { ino, ctimeMs } = fs.lstatSync(file);
  const name = `${path.basename(file)}-${hashName(`${file} ${ino} ${ctimeMs}`).slice(-6)}`;
  return { ...move(file, path.join(context.home, 'quarantine', name)), because: { path: cause, held: heldAt(cause) } };
}

/** The folders and links by which hosts reach the skill. Where they reach it by links alone, its real folder stays. */
function entrancesOf({ found, roots }: Located): string[] {
  const entrances = found.places
    .filter(({ route }) => route !== '')
    .map(({ root, route }) => path.join((roots[root] as Root).path, route));
  return [...new Set(entrances.map((file) => path.join(realPath(path.dirname(file)) ?? '', path.basename(file))))];
}

/** A clone has a history and other files, which one bad SKILL.md says nothing about. */
function holdsRepository({ found }: Located): boolean {
  const inner = [...takeInventory(found).entries.values()].filter(({ kind }) => kind === 'folder');
  const folders = [path.dirname(found.file), ...inner.map(({ file }) => file)];
  return folders.some((folder) => fs.existsSync(path.join(folder, '.git')));
}

function whyNotMoved(file: string, located: ReadonlyMap<string, Located>): string | undefined {
  if (isManaged(file)) return 'it lies in a plugin cache or a package; remove it in its host';
  const where = located.get(file) as Located;
  const entrances = entrancesOf(where);
  if (entrances.length === 0) return 'it is itself a folder that is searched for skills';
  if (entrances.includes(path.dirname(file)) && holdsRepository(where))
    return 'its folder is or holds a git repository; mend the file there, or remove the clone yourself';
  const holdsOthers = [...located.keys()].some((other) => other !== file && isInside(path.dirname(file), other));
  return holdsOthers ? 'other skills lie inside it' : undefined;
}

/** A description that is there, and only needs a hand. */
function whyNotHopeless(file: string, { skills }: Library): string | undefined {
  const skill = skills.find((one) => one.path === file);
  const slip = skill && misspeltDescription(skill.keys);
  if (slip) return `its key "${slip}" is probably meant to be "description"`;
  const isText = skill && readDocument(file).faults.some(({ kind }) => kind === 'not-utf-8');
  return isText ? 'it is in another encoding; save it as UTF-8' : undefined;
}

function deadLinksOf({ diagnostics }: Library): string[] {
  const links = new Set(diagnostics.flatMap(({ code, path: file }) => (code === 'dead_link' ? file : [])));
  return [...links].filter((file) => isLink(file) && !isManaged(file));
}

/** The file of the skill that the user named. One that cannot be read is known only by its folder. */
function fileNamed(context: Context, library: Library, located: ReadonlyMap<string, Located>, typed: string): string {
  const [file, another] = [...located.keys()].filter((one) => path.basename(path.dirname(one)) === typed);
  return file && !another ? file : resolveSkill(context, typed, library).path;
}

/** The change that mends what can be mended, moves the hopeless aside, or both. */
export async function planTreatment(
  context: Context,
  { fix, quarantine, skill, progress }: TreatOptions,
): Promise<Treatment> {
  const library = loadLibrary(context);
  const located = locateAll(library);
  const links = fix ? deadLinksOf(library) : [];
  const namedLinks = links.filter((link) => path.basename(link) === skill);
  const only = skill === undefined ? undefined : (namedLinks[0] ?? fileNamed(context, library, located, skill));
  const isChosen = (file: string): boolean => only === undefined || file === only;
  const { report, mendable } = await lintSelection(
    context,
    await selectLibrary(context, undefined, library.scans),
    progress,
  );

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
    const obstacle = whyNotHopeless(file, library) ?? whyNotMoved(file, located) ?? whyProtected(context, file);
    if (obstacle) leftAlone.push({ file, reason: obstacle });
    else quarantined.push({ file, reason });
  }
  const away = only ? [] : links.filter((link) => mayBeAway(context, link));
  leftAlone.push(...away.map((file) => ({ file, reason: awayRemedy(file) })));
  const deadLinks = only ? namedLinks : links.filter((link) => !away.includes(link));
  const aside = [
    ...deadLinks.map((link) => moveAside(context, link)),
    ...quarantined.flatMap(({ file }) =>
      entrancesOf(located.get(file) as Located).map((one) => moveAside(context, one, file)),
    ),
  ];
  const parts = [
    fixed.length > 0 && `fix ${count(fixed.length, 'skill')}`,
    deadLinks.length > 0 && `remove ${count(deadLinks.length, 'dead link')}`,
    quarantined.length > 0 && `quarantine ${count(quarantined.length, 'skill')}`,
  ].filter((part) => part !== false);
  const title = listOf(parts).replace(/^./, (first) => first.toUpperCase()) || change.title;
  return {
    change: { ...change, title, steps: [...aside, ...change.steps] },
    fixed,
    leftAlone,
    quarantined,
  };
}
