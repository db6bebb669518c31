import type { ConfigFiles } from '../../hosts/config.js';
import { lastUsesByHosts } from '../../hosts/own-counts.js';
import { watchedFiles } from '../../library/config-files.js';
import { resolveSkill } from '../../library/find.js';
import { type Library, loadLibrary } from '../../library/library.js';
import { projectFolders } from '../../library/project.js';
import type { Skill } from '../../library/skill.js';
import { BUNDLED_SKILL } from '../../library/skill.js';
import { protectingEntry } from '../../settings/protection.js';
import type { Context } from '../../store/context.js';
import { type Diagnostic, explain, SkillwrightError } from '../../store/errors.js';
import type { Database } from '../../store/sqlite.js';
import { count } from '../../text/format.js';
import { quoteForShell } from '../../text/quote.js';
import { DAY_MS, formatDay, isoTime } from '../../text/time.js';
import { SkillDirectory } from '../usage/identify.js';
import { type Scan, type ScanOptions, withUsage } from '../usage/scan.js';
import { knownProjects } from '../usage/store.js';
import { type Coverage, coverageSince } from './coverage.js';
import { reprieve } from './reprieve.js';
import { retirementsOf } from './restore.js';
import type { Finding, Verdict } from './verdict.js';

export interface GcOptions extends ScanOptions {
  /** Judge only these skills, and judge them even if the user wrote or installed them. */
  names?: readonly string[];
  /** In place of the setting `gc.unusedDays`. */
  days?: number;
}

export interface Assessment {
  days: number;
  findings: Finding[];
  library: Library;
  diagnostics: Diagnostic[];
}

interface Case {
  skill: Skill;
  isNamed: boolean;
  lastUsed: number | undefined;
  coverage: Coverage;
}

/** A use counts for every skill that it may have meant. */
function lastUses(context: Context, store: Database, { skills }: Library, files: ConfigFiles): Map<Skill, number> {
  const directory = new SkillDirectory(context, skills);
  const latest = new Map<Skill, number>();
  const seen = store.prepare('SELECT skill, folder, max(at) AS at FROM uses WHERE NOT refused GROUP BY skill, folder');
  for (const use of [...seen.all(), ...lastUsesByHosts(context, files).filter(({ at }) => at > 0)]) {
    for (const skill of directory.candidates(use)) latest.set(skill, Math.max(use.at, latest.get(skill) ?? 0));
  }
  return latest;
}

/** What the library and the stored counts say. `reprieve` makes the slow searches, for the skills that get that far. */
function judge(
  context: Context,
  { survey }: Library,
  start: number,
  { skill, isNamed, lastUsed, coverage }: Case,
): [Verdict, string] {
  const { generatedAt, pinned } = skill;
  if (protectingEntry(context, survey.settings, skill.path)) return ['protected', 'The settings protect it.'];
  if (skill.name === BUNDLED_SKILL) return ['protected', 'It comes with Skillwright, and `disconnect` removes it.'];
  if (pinned) return ['pinned', 'It is pinned.'];
  if (lastUsed !== undefined && lastUsed >= start) return ['used', `It was used on ${formatDay(lastUsed)}.`];
  if (generatedAt && Date.parse(generatedAt) > start)
    return [
      'young',
      `It was generated only on ${formatDay(generatedAt)}.${isNamed ? ' A lower --days judges it sooner.' : ''}`,
    ];
  if (coverage.gap && !isNamed) return ['uncovered', `Nothing is concluded: ${coverage.gap}.`];
  const silence =
    coverage.gap === undefined
      ? `No use in ${count(coverage.conversations, 'conversation')} since ${formatDay(start)}.`
      : `You named it. No use was seen, but ${coverage.gap}.`;
  const isManaged = skill.scope === 'plugin' || skill.scope === 'system';
  if (isManaged) return ['unused', `${silence} It comes with a plugin or a host, so switch it off there.`];
  return [generatedAt || isNamed ? 'retire' : 'unused', silence];
}

function assess(
  context: Context,
  store: Database,
  scan: Scan,
  library: Library,
  named: readonly Skill[],
  { days, from }: GcOptions & { days: number },
): Assessment {
  const start = context.now() - days * DAY_MS;
  const files = watchedFiles();
  const latest = lastUses(context, store, library, files);
  const coverageOf = coverageSince(context, store, scan, start);
  const isNamed = named.length > 0;
  const findings = (isNamed ? named : library.skills.filter(({ sample }) => !sample)).map((skill): Finding => {
    const lastUsed = latest.get(skill);
    const [verdict, reason] = judge(context, library, start, { skill, isNamed, lastUsed, coverage: coverageOf(skill) });
    const generatedAt = skill.generatedAt ?? null;
    return { skill, verdict, reason, generatedAt, lastUsed: lastUsed === undefined ? null : isoTime(lastUsed) };
  });

  const projects = [...projectFolders(context), ...knownProjects(store)];
  const unread = reprieve(context, library, findings, { start, projects, isNamed, from });
  return { days, findings, library, diagnostics: [...scan.diagnostics, ...files.diagnostics, ...unread] };
}

function skillToJudge(context: Context, typed: string, library: Library): Skill {
  try {
    return resolveSkill(context, typed, library);
  } catch (error) {
    if (explain(error).code !== 'skill_not_found' || retirementsOf(context, typed).length === 0) throw error;
    const hint = `\`skillwright gc --restore ${quoteForShell(typed, context.platform)}\` brings it back.`;
    throw new SkillwrightError({ code: 'already_retired', message: `${typed} is retired already.`, hint });
  }
}

/** Says of each skill whether it should be retired, and why. It changes nothing but the counts of usage. */
export function assessSkills(context: Context, options: GcOptions = {}): Promise<Assessment> {
  const library = loadLibrary(context);
  const named = [...new Set(options.names?.map((typed) => skillToJudge(context, typed, library)))];
  const days = options.days ?? library.survey.settings.gc.unusedDays;
  return withUsage(context, options, (store, scan) =>
    assess(context, store, scan, library, named, { ...options, days }),
  );
}
