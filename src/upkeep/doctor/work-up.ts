import path from 'node:path';
import { crc32 } from 'node:zlib';
import { upwardsFrom } from '../../files/paths.js';
import { routeFrom } from '../../files/spelling.js';
import type { Watched } from '../../files/stamp.js';
import { packStamps, type Stamped } from '../../files/stamp-many.js';
import type { FixPlan } from '../../lint/fix.js';
import { takeInventory } from '../../lint/inventory.js';
import { lintSelection } from '../../lint/lint.js';
import { foreseeFixes } from '../../lint/offers.js';
import type { Finding } from '../../lint/rule.js';
import { type Selection, selectLibrary } from '../../lint/targets.js';
import { groupBy } from '../../text/tally.js';
import type { Ailment } from './ailment.js';
import { needsOfAll } from './needs.js';
import type { Patient } from './patient.js';
import { findRivals } from './rivals.js';
import type { Ward, WorkUp } from './ward.js';

const BROKEN_RULES = ['link-missing', 'path-missing'];

/** Those of lint's findings that matter to someone who uses a skill, as one ailment of a kind for each file. */
function fromFindings(findings: readonly Finding[], fixed: FixPlan['fixed'], { targets }: Selection): Ailment[] {
  const skillFiles = new Map(targets.map(({ found }) => [path.dirname(found.file), found.file]));
  const placeOf = (file: string): string => {
    const folder = upwardsFrom(file).find((above) => skillFiles.has(above)) ?? path.dirname(file);
    const isInner = skillFiles.has(folder) && skillFiles.get(folder) !== file && folder !== file;
    return path.basename(folder) + (isInner ? `, ${routeFrom(folder, file)}` : '');
  };
  const kindOf = ({ rule }: Finding) => (BROKEN_RULES.includes(rule) ? 'broken-reference' : 'lint-error');
  const matters = ({ rule, severity }: Finding): boolean =>
    BROKEN_RULES.includes(rule) || (severity === 'error' && rule !== 'file-unreadable');
  const groups = groupBy(findings.filter(matters), (finding) => kindOf(finding) + finding.file);
  const mended = new Map(fixed.map(({ file, rules }) => [file, rules]));
  return [...groups.values()].map((group) => {
    const first = group[0] as Finding;
    const { file, message } = first;
    const more = group.length > 1 ? ` (and ${group.length - 1} more)` : '';
    const isMended = group.some(({ rule }) => mended.get(file)?.includes(rule));
    const remedy = isMended ? 'Run `skillwright doctor --fix`.' : 'See `skillwright lint SKILL`.';
    return {
      kind: kindOf(first),
      message: `${placeOf(file)}: ${message}${more}`,
      remedy,
      paths: [file],
    };
  });
}

/** For each skill's file, a number that changes with anything in its folder. Lint has just stamped nearly all of that. */
function editionsOf(
  patients: readonly Patient[],
  { targets }: Selection,
  watched: readonly (Watched | undefined)[],
): Map<string, number> {
  const stamps = new Map(targets.map(({ found }, place) => [found.file, watched[place]]));
  const besides = ({ skill, found }: Patient): Watched =>
    stamps.get(found.file) ?? (skill.kind === 'skill' ? takeInventory(found).watched : []);
  // What the library says of a skill was read before the stamps were taken, and so may be of an earlier edit.
  const editionOfOne = (one: Patient): number =>
    one.key + crc32(`${besides(one).map((entry) => entry[1])} ${one.skill.description} ${one.skill.triggers}`);
  return new Map(patients.map((one) => [one.skill.path, editionOfOne(one)]));
}

/** `stamped` is what it rests on besides the library, and is absent where that cannot be told. */
export async function workUp(ward: Ward, withRivals: boolean): Promise<{ value: WorkUp; stamped?: Stamped[] }> {
  const { context, library, patients, progress } = ward;
  const selection = await selectLibrary(context, undefined, library.scans);
  const linted = await lintSelection(context, selection, progress);
  const watched = linted.verdicts.map((verdict) => verdict.watched);
  const editions = editionsOf(patients, selection, watched);
  const { fixed, stamped: ties } = await foreseeFixes(context, selection, linted);
  const readable = new Set(library.skills.map((skill) => skill.path));
  const findings = linted.report.findings.filter(
    ({ rule, file }) => !rule.startsWith('safety-') || !readable.has(file),
  );
  const value = {
    faults: fromFindings(findings, fixed, selection),
    fixable: fixed.map(({ file }) => file),
    rivals: withRivals ? await findRivals(ward, { editions }) : [],
    needs: needsOfAll(context, patients, editions),
  };
  return {
    value,
    stamped: ties && watched.every((one) => one !== undefined) ? [packStamps(watched.flat()), ...ties] : undefined,
  };
}
