import path from 'node:path';
import type { Watched } from '../../files/stamp.js';
import { packStamps, type Stamped } from '../../files/stamp-many.js';
import { type Library, loadLibrary } from '../../library/library.js';
import { editionOf } from '../../library/stamps.js';
import { type FixPlan, planFixes } from '../../lint/fix.js';
import { takeInventory } from '../../lint/inventory.js';
import { lintSelection } from '../../lint/lint.js';
import type { Finding } from '../../lint/rule.js';
import { type Selection, selectLibrary } from '../../lint/targets.js';
import type { Context, Progress } from '../../store/context.js';
import { hashText } from '../../text/hash.js';
import { groupBy } from '../../text/tally.js';
import type { Ailment } from './ailment.js';
import { findCopies } from './copies.js';
import { needsOfAll } from './needs.js';
import { admit, locateAll, type Patient } from './patient.js';
import { findMissingSkills } from './prerequisites.js';
import { findRivals } from './rivals.js';

/** The slow part of an examination. It rests on files alone: not on the time, the PATH or the state of a host. */
export interface Chart {
  /** By the file of each skill, which the library has the rest of. */
  patients: Map<string, Omit<Patient, 'skill'>>;
  /** The files that are in a skill's place and could not be read. */
  unreadable: string[];
  /** What lint finds, and prerequisites that are not there. */
  faults: Ailment[];
  /** The files of the skills that `--fix` can do something for. */
  fixable: string[];
  copies: Ailment[];
  /** Empty unless asked for. */
  rivals: Ailment[];
  /** By a skill's file: for each of its needs, the programs of which any will do. */
  needs: Map<string, string[][]>;
  /** Stands for all the files in the skills' folders. Absent where it cannot be told what the chart rests on. */
  edition?: string;
}

export interface ChartOptions {
  withRivals: boolean;
  progress?: Progress;
}

const BROKEN_RULES = ['link-missing', 'path-missing'];

/** Those of lint's findings that matter to someone who uses a skill, as one ailment of a kind for each file. */
function fromFindings(findings: readonly Finding[], fixed: FixPlan['fixed']): Ailment[] {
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
      message: `${path.basename(path.dirname(file))}: ${message}${more}`,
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
    hashText(`${one.key} ${besides(one).map(([, stamp]) => stamp)} ${one.skill.description} ${one.skill.triggers}`);
  return new Map(patients.map((one) => [one.skill.path, editionOfOne(one)]));
}

/** Makes a chart. `stamped` is what it rests on besides the library, and is absent where that cannot be told. */
export async function workUp(
  context: Context,
  library: Library,
  { withRivals, progress }: ChartOptions,
): Promise<{ value: Chart; stamped?: Stamped[] }> {
  const located = locateAll(context, library);
  const patients = admit(context, library.skills, located, progress);
  const selection = await selectLibrary(context);
  const { report, mendable, watched } = await lintSelection(context, selection, progress);
  const editions = editionsOf(patients, selection, watched);
  // Whether a skill may be renamed depends on the installed ones, even where other folders are examined.
  const installed =
    mendable.length > 0 && context.roots.length > 0 ? loadLibrary({ ...context, roots: [] }).stamped : [];
  // A finding may have a fix that cannot be made, such as a rename to a name that is taken.
  const { fixed } = planFixes(context, mendable, context.roots);
  const readable = new Set(library.skills.map((skill) => skill.path));
  const findings = report.findings.filter(({ rule, file }) => !rule.startsWith('safety-') || !readable.has(file));
  const value = {
    patients: new Map(patients.map(({ skill, sketch: _, ...patient }) => [skill.path, patient])),
    unreadable: [...located.keys()].filter((file) => !readable.has(file)),
    faults: [...fromFindings(findings, fixed), ...findMissingSkills(patients)],
    fixable: fixed.map(({ file }) => file),
    copies: findCopies(patients),
    rivals: withRivals ? await findRivals(context, library, { editions }, progress) : [],
    needs: needsOfAll(context, patients, editions),
  };
  if (!watched.every((one) => one !== undefined)) return { value };
  const stamped = [packStamps(watched.flat()), ...installed];
  return { value: { ...value, edition: editionOf(stamped) }, stamped };
}
