import { isWithin } from '../../files/recorded.js';
import { packStamps, type Stamped } from '../../files/stamp-many.js';
import type { Origin, Route } from '../../hosts/events.js';
import { HOSTS } from '../../hosts/table.js';
import { watchedFiles } from '../../library/config-files.js';
import { type Library, loadLibrary } from '../../library/library.js';
import { projectFolders } from '../../library/project.js';
import type { Skill } from '../../library/skill.js';
import { cached } from '../../store/cached.js';
import type { Context } from '../../store/context.js';
import type { Diagnostic } from '../../store/errors.js';
import type { Database } from '../../store/sqlite.js';
import { statePath } from '../../store/state.js';
import { DAY_MS, isoTime } from '../../text/time.js';
import type { HostReading } from '../../transcripts/health.js';
import { endOfDay, type Period } from '../../transcripts/period.js';
import { FORGOTTEN } from '../../transcripts/privacy-state.js';
import { type Cost, standingCosts } from './cost.js';
import { projectsToReport, type UsageFilter } from './filter.js';
import { type Mention, SkillDirectory } from './identify.js';
import { type Scan, type ScanOptions, withUsage } from './scan.js';
import { knownProjects } from './store.js';

export interface SkillUsage {
  /** Null for a skill that was used but is not installed here. */
  id: string | null;
  name: string;
  uses: number;
  /** ISO 8601. */
  lastUsed: string | null;
  /** Uses in equal parts of the report's period, oldest first. */
  trend: number[];
  /** Tool calls that failed after it was loaded, in the same turn. */
  failures: number;
  offered: number;
  /** The offers after which it was loaded in the same turn. */
  taken: number;
  hosts: Partial<Record<Origin, number>>;
  routes: Partial<Record<Route, number>>;
  cost: Cost;
}

export interface UsageReport {
  /** The most used first. */
  skills: SkillUsage[];
  /** ISO 8601: what the filter names, as far as there is history. */
  period: { since: string; until: string };
  conversations: number;
  transcripts: HostReading[];
  newBytes: number;
  diagnostics: Diagnostic[];
}

const TREND_PARTS = 12;

const inScope = (table: string): string =>
  `(:host IS NULL OR ${table}.host = :host) AND ${table}.project IN (SELECT value FROM json_each(:projects))`;
const inPeriod = (table: string): string => `${table}.at >= :since AND ${table}.at < :until AND ${inScope(table)}`;

const EXTENT = `SELECT count(*) AS conversations, min(first) AS first, max(last) AS last FROM spans
  WHERE sight = 'read' AND last >= :since AND first < :until AND ${inScope('spans')}`;
const USES = `SELECT skill, folder, route, host, project, count(*) AS uses, max(at) AS latest, sum(failures) AS failures,
  max(0, min(${TREND_PARTS - 1}, CAST((at - :start) / :step AS INTEGER))) AS part
  FROM uses WHERE NOT refused AND ${inPeriod('uses')} GROUP BY skill, folder, route, host, project, part`;
const OFFERS = `SELECT skill, host, project, count(*) AS offered FROM offers WHERE ${inPeriod('offers')} GROUP BY skill, host, project`;
// CROSS fixes the order: each use looks its offer up by the key.
const FOLLOWED = `SELECT offers.skill AS offered, uses.skill, folder, route, uses.host, uses.project, group_concat(offers.id) AS offers
  FROM uses CROSS JOIN offers ON offers.id = uses.offer WHERE uses.offer != '' AND NOT refused AND ${inPeriod('offers')}
  GROUP BY offered, uses.skill, folder, route, uses.host, uses.project`;

type Scope = Period & { host: Origin | null; projects: string };

function emptyUsage(skill: Skill | string, cost: Cost = {}): SkillUsage {
  const { id, name } = typeof skill === 'string' ? { id: null, name: skill } : skill;
  const trend = Array<number>(TREND_PARTS).fill(0);
  return { id, name, uses: 0, lastUsed: null, trend, failures: 0, offered: 0, taken: 0, hosts: {}, routes: {}, cost };
}

type Tracer = (mention: Mention) => Skill | string | undefined;

/** Identifies each different mention once. */
function tracerOf(context: Context, { skills }: Library): Tracer {
  const directory = new SkillDirectory(context, skills);
  const traced = new Map<string, ReturnType<Tracer>>();
  return (mention) => {
    const key = [mention.skill, mention.folder, mention.route, mention.host, mention.project].join('\0');
    return cached(traced, key, () => directory.identify(mention));
  };
}

/** The rows of the report, to which each mention in a transcript is traced. */
class Rows {
  readonly all: Map<Skill | string, SkillUsage>;

  constructor(
    { skills }: Library,
    private readonly trace: Tracer,
    costs?: ReadonlyMap<Skill, Cost>,
  ) {
    this.all = new Map(
      skills.filter(({ sample }) => !sample).map((skill) => [skill, emptyUsage(skill, costs?.get(skill))]),
    );
  }

  of(mention: Mention): SkillUsage | undefined {
    const skill = this.trace(mention);
    if (skill && !this.all.has(skill)) this.all.set(skill, emptyUsage(skill));
    return skill ? this.all.get(skill) : undefined;
  }
}

function countUses(store: Database, rows: Rows, scope: Scope, { since, until }: Period): void {
  for (const group of store.prepare(USES).iterate({ ...scope, start: since, step: (until - since) / TREND_PARTS })) {
    const row = rows.of(group);
    if (!row) continue;
    const { host, route, part, uses } = group as { host: Origin; route: Route; part: number; uses: number };
    const latest = isoTime(group.latest);
    if (latest > (row.lastUsed ?? '')) row.lastUsed = latest;
    row.uses += uses;
    row.failures += group.failures;
    row.trend[part] = (row.trend[part] ?? 0) + uses;
    row.hosts[host] = (row.hosts[host] ?? 0) + uses;
    row.routes[route] = (row.routes[route] ?? 0) + uses;
  }
}

function countOffers(store: Database, rows: Rows, scope: Scope): void {
  for (const group of store.prepare(OFFERS).iterate(scope)) {
    const row = rows.of(group);
    if (row) row.offered += group.offered;
  }
  const taken = new Map<SkillUsage, Set<string>>();
  for (const group of store.prepare(FOLLOWED).iterate(scope)) {
    const row = rows.of({ skill: group.offered, host: group.host, project: group.project });
    if (!row || row.name !== rows.of(group)?.name) continue;
    const offers = taken.get(row) ?? new Set();
    for (const id of group.offers.split(',')) offers.add(id);
    taken.set(row, offers);
    row.taken = offers.size;
  }
}

function summarise(
  context: Context,
  store: Database,
  scan: Scan,
  rows: Rows,
  filter: UsageFilter,
  asked: Period,
): UsageReport {
  const known = knownProjects(store).filter((project) => !isWithin(scan.privacy.excluded, project));
  const named = filter.project === undefined ? undefined : projectsToReport(context, filter.project, known);
  const projects = JSON.stringify(known.filter((project) => !named || isWithin(named, project)));
  const scope = { ...asked, host: filter.host ?? null, projects };
  const { conversations, first, last } = store.prepare(EXTENT).get(scope);
  const until = Math.min(asked.until, endOfDay(Math.max(context.now(), last ?? 0)));
  const period = { since: Math.min(asked.since || (first ?? until), until - (asked.since ? 1 : DAY_MS)), until };
  countUses(store, rows, scope, period);
  countOffers(store, rows, scope);
  return {
    skills: [...rows.all.values()].sort((a, b) => b.uses - a.uses || b.offered - a.offered),
    period: { since: isoTime(period.since), until: isoTime(period.until) },
    conversations,
    transcripts: scan.hosts,
    newBytes: scan.newBytes,
    diagnostics: scan.diagnostics,
  };
}

/** The report, and the stamps of all that it rests on besides the transcripts and the stored counts. */
export async function computeReport(
  context: Context,
  options: UsageFilter & ScanOptions,
  asked: Period,
): Promise<{ report: UsageReport; stamped: Stamped[] }> {
  const files = watchedFiles();
  files.watch(statePath(context, FORGOTTEN));
  let rows: Rows;
  let stamped: Stamped[] = [];
  const meanwhile = (): void => {
    const library = loadLibrary(context);
    const costs = standingCosts(library.skills, { context, files, projectFolders: projectFolders(context) });
    rows = new Rows(library, tracerOf(context, library), costs);
    for (const host of Object.values(HOSTS)) files.watch(host.home(context));
    stamped = [...library.stamped, packStamps([...files.stamps])];
  };
  const report = await withUsage(context, { ...options, meanwhile }, (store, scan) =>
    summarise(context, store, scan, rows, options, asked),
  );
  return { report, stamped };
}

/** A report without costs for each of the periods, from one look at the transcripts. */
export function reportPeriods(
  context: Context,
  library: Library,
  periods: readonly Period[],
  options: ScanOptions,
): Promise<UsageReport[]> {
  const trace = tracerOf(context, library);
  return withUsage(context, options, (store, scan) =>
    periods.map((period) => summarise(context, store, scan, new Rows(library, trace), {}, period)),
  );
}
