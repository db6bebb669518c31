import path from 'node:path';
import { isInside } from '../../files/paths.js';
import type { HostId } from '../../hosts/host.js';
import type { Setting } from '../../hosts/listing.js';
import { HOSTS } from '../../hosts/table.js';
import { watchedFiles } from '../../library/config-files.js';
import { type Library, loadLibrary } from '../../library/library.js';
import { refusalOf } from '../../library/policy.js';
import { projectFolders } from '../../library/project.js';
import type { Skill } from '../../library/skill.js';
import { pauseOf } from '../../settings/pause.js';
import type { Context, Progress } from '../../store/context.js';
import type { Diagnostic } from '../../store/errors.js';
import { count, formatNumber } from '../../text/format.js';
import { type Ailment, GRAVE_KINDS } from './ailment.js';
import { chartOf, workUpOfAll, workUpOfOne } from './chart.js';
import { withConnections } from './connections.js';
import { type LentIndex, withIndex } from './lent-index.js';
import { awayRemedy, mayBeAway } from './links.js';
import { findStalePlugins } from './plugins.js';
import { findMissingPrograms } from './programs.js';
import { type HostReport, hostsToExamine, reportOn } from './visibility.js';
import { patientsOn } from './ward.js';

export interface ExamineOptions {
  /** Only this host, installed or not. */
  host?: HostId;
  /** Look for ailments of this skill alone. It is not linted, so no fault of that kind is told. */
  only?: Skill;
  library?: Library;
  index?: LentIndex;
  progress?: Progress;
}

export interface Examination {
  /** How many skills there are, and how many of them some host's model sees in part or not at all. */
  skills: number;
  invisible: number;
  isHealthy: boolean;
  hosts: HostReport[];
  /** Why the hooks offer nothing at all here. */
  pause?: string;
  problems: Ailment[];
  /** The files of the skills that `--fix` can do something for. */
  fixable: string[];
  /** What was not looked for, and why. */
  skipped: string[];
  diagnostics: Diagnostic[];
}

/** Routing every skill's prompts takes a second or two for each thousand skills, and longer as they grow. */
const MAX_FOR_RIVALS = 5000;

function withheld({ skills, survey }: Library): Ailment[] {
  return skills.flatMap((skill): Ailment[] => {
    const refusal = skill.withheld && refusalOf(survey.policy, skill);
    return refusal
      ? [
          {
            kind: 'unsafe',
            message: `${skill.name}: ${skill.hazard?.message}`,
            remedy: refusal.hint,
            paths: [skill.path],
          },
        ]
      : [];
  });
}

/** What each host makes of the user's skills, and what else is wrong with them. Nothing is changed. */
export async function examine(context: Context, options: ExamineOptions = {}): Promise<Examination> {
  const { library = loadLibrary(context), only, index, progress } = options;
  if (!index)
    return withIndex(context, { library, progress }, (lent) => examine(context, { ...options, library, index: lent }));
  const skipsRivals = !only && library.skills.length > MAX_FOR_RIVALS;
  const chart = await chartOf(context, library, progress);
  const patients = patientsOn(chart.patients, library);
  const setting: Setting = { context, files: watchedFiles(), projectFolders: projectFolders(context) };
  const examined = options.host ? [HOSTS[options.host]] : hostsToExamine(context);
  const hosts = withConnections(
    context,
    library,
    examined.map((host) => reportOn(host, patients, setting)),
  );
  const concerns = (file: string): boolean =>
    !only || file === only.path || (only.kind === 'skill' && isInside(path.dirname(only.path), file));
  const concerned = patients.filter(({ skill }) => concerns(skill.path));
  const ward = { context, library, patients, index, progress };
  const {
    faults = [],
    fixable = [],
    rivals,
    needs,
  } = await (only ? workUpOfOne(ward, only.path, concerned) : workUpOfAll(ward, !skipsRivals));

  const kindOf = ({ code, path: file }: Diagnostic) =>
    code === 'dead_link' ? 'dead-link' : chart.unreadable.includes(file) ? 'unreadable' : undefined;
  // One link is met once for each folder of skills that leads to it.
  const diagnostics = [...new Map(library.diagnostics.map((one) => [one.message, one])).values()];
  const fromDisk = diagnostics.flatMap((diagnostic): Ailment[] => {
    const kind = kindOf(diagnostic);
    if (!kind) return [];
    const { message, hint, path: file } = diagnostic;
    const remedy =
      kind === 'dead-link' && mayBeAway(context, file)
        ? `--fix leaves it alone: ${awayRemedy(file)}.`
        : `${hint} \`skillwright doctor --${kind === 'dead-link' ? 'fix' : 'quarantine'}\` moves it aside.`;
    return [{ kind, message, remedy, paths: [file] }];
  });
  const groupOf = new Map(chart.copies.flatMap((group) => group.paths.map((file) => [file, group])));
  const areCopies = ({ paths: [a = '', b = ''] }: Ailment): boolean =>
    groupOf.has(a) && groupOf.get(a) === groupOf.get(b);
  const problems = [
    ...fromDisk,
    ...withheld(library),
    ...findMissingPrograms(context, concerned, needs),
    ...faults,
    ...chart.missing,
    ...chart.copies,
    ...rivals.filter((pair) => !areCopies(pair)),
    ...(context.roots.length > 0 ? [] : examined.flatMap((host) => findStalePlugins(host, setting))),
  ].filter(({ paths }) => paths.some(concerns));

  const sights = hosts.flatMap(({ skills }) => skills).filter((sight) => concerns(sight.path));
  return {
    skills: library.skills.length,
    invisible: new Set(
      sights
        .filter(({ isProblem, isOffered, verdict }) => isProblem || (verdict === 'name-only' && !isOffered))
        .map(({ id }) => id),
    ).size,
    isHealthy: !sights.some(({ isProblem }) => isProblem) && !problems.some(({ kind }) => GRAVE_KINDS.includes(kind)),
    hosts,
    pause: pauseOf(context, library.survey.settings.hooks),
    problems,
    fixable,
    skipped: skipsRivals
      ? [
          `Rivals are not sought among more than ${formatNumber(MAX_FOR_RIVALS)} skills, and you have ${count(patients.length, 'skill')}; \`skillwright doctor SKILL\` finds those of one.`,
        ]
      : [],
    diagnostics: diagnostics.filter((diagnostic) => !kindOf(diagnostic) && diagnostic.code !== 'partly_read'),
  };
}
