import { appendEvents } from '../../ledger/append.js';
import type { Context, Progress } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import type { Database } from '../../store/sqlite.js';
import { sum } from '../../text/tally.js';
import { ensureWorkspace, type Workspace } from '../../workspace/workspace.js';
import { Extraction } from '../extract/extraction.js';
import { portablePaths } from '../portable.js';
import { contentOf, readSources } from '../registry.js';
import { absolutePath, existingPath, underAny } from '../walk.js';
import { readCorpusIfAny, writeCorpus } from './database.js';
import { Ingest } from './ingest.js';
import { type Plan, planBuild, type Root, readRoots, readStamps, recordPlan } from './plan.js';
import { countsOf, type FileReport, type FileStatus, pagesAwaitingOcr, reportFiles } from './report.js';
import { CorpusWriter } from './writer.js';

export interface BuildOptions {
  /** No file is begun after so many seconds. */
  seconds?: number;
  /** How many bytes of new and changed files to read. */
  maxBytes?: number;
  /** Try again the files that were refused or failed. */
  retry?: boolean;
  dryRun?: boolean;
  progress?: Progress;
}

export interface BuildReport {
  /** Every file under the paths that were built. Under `dryRun`, those that would be read are `queued`. */
  files: FileReport[];
  counts: Record<FileStatus, number>;
  extracted: number;
  removed: string[];
  /** Folders that were passed over, such as `.git`. */
  leftOut: string[];
  pagesAwaitingOcr: number;
}

/** The roots to keep, and those of them to look at now: the named ones, or with none named, all and every source. */
function chooseRoots(
  context: Context,
  workspace: Workspace,
  named: readonly string[],
  database?: Database,
): [Root[], string[]] {
  const known = database ? readRoots(database) : [];
  if (named.length > 0) {
    const knownPaths = new Set(known.map(({ path }) => path));
    const added = named.filter((path) => !knownPaths.has(path));
    const roots = [...known, ...added.map((path) => ({ path, registered: false }))];
    return [roots, [...named]];
  }
  const sources = readSources(context, workspace).flatMap((source): Root[] => {
    const path = contentOf(workspace, source);
    return path ? [{ path, url: source.snapshot?.finalUrl, registered: true }] : [];
  });
  const roots = [...sources, ...known.filter(({ registered }) => !registered)];
  if (roots.length > 0 || known.length > 0) return [roots, roots.map(({ path }) => path)];
  throw new SkillwrightError({
    code: 'no_sources',
    message: 'There is nothing to build from.',
    hint: 'Name files or folders: skillwright corpus build PATH',
  });
}

function reportAway(path: string): FileReport {
  return {
    path,
    status: 'failed',
    bytes: 0,
    code: 'source_away',
    message: `${path} cannot be reached, so what was read from it is kept.`,
    hint: 'If it has moved, build its new place. Then, or if it is gone for good, drop it with `skillwright corpus remove PATH`.',
  };
}

function reportOf(known: FileReport[], plan: Plan, extracted: number, database?: Database): BuildReport {
  const files = [...known, ...plan.away.map(reportAway)];
  const pages = database ? sum(pagesAwaitingOcr(database).map(({ pages }) => pages.length)) : 0;
  return {
    files,
    counts: countsOf(files),
    extracted,
    removed: plan.gone,
    leftOut: plan.leftOut,
    pagesAwaitingOcr: pages,
  };
}

/** Brings the corpus up to date with the files at these paths, reading only what has changed. */
export async function buildCorpus(
  context: Context,
  workspace: Workspace,
  paths: readonly string[],
  { seconds, maxBytes, retry = false, dryRun, progress }: BuildOptions = {},
): Promise<BuildReport> {
  const notAfter = seconds === undefined ? undefined : Date.now() + seconds * 1000;
  const named = paths.map((typed) => existingPath(context, typed));
  const isNamed = underAny(named);
  const isChosen = ({ path }: FileReport): boolean => named.length === 0 || isNamed(path);
  const extraction = new Extraction(context, workspace);
  const survey = (database?: Database): { roots: Root[]; plan: Plan } => {
    const [roots, chosen] = chooseRoots(context, workspace, named, database);
    const stamps = database ? readStamps(database, extraction.policy, retry) : new Map();
    return { roots, plan: planBuild(chosen, stamps, named.length === 0) };
  };

  if (dryRun) {
    const preview = (database?: Database): BuildReport => {
      const { plan } = survey(database);
      const touched = new Set([...plan.gone, ...plan.pending.map(({ path }) => path)]);
      const kept = (database ? reportFiles(database) : []).filter((file) => isChosen(file) && !touched.has(file.path));
      const queued = plan.pending.map(({ path, bytes }): FileReport => ({ path, bytes, status: 'queued' }));
      return reportOf([...kept, ...queued], plan, 0, database);
    };
    return readCorpusIfAny(workspace, preview) ?? preview();
  }

  const report = await writeCorpus(ensureWorkspace(workspace), async (database) => {
    // A first build is sure to have work, and a thread takes as long to start as the folders take to list.
    if (readRoots(database).length === 0) extraction.warmUp();
    const { roots, plan } = survey(database);
    const writer = new CorpusWriter(database);
    const ingest = new Ingest(writer, extraction, { notAfter, maxBytes });
    recordPlan(database, plan, roots, extraction.policy);
    writer.commit();
    await ingest.run(
      plan.pending.filter(({ trouble }) => !trouble),
      progress,
    );
    // The report needs the memory that the threads hold.
    extraction.close();
    if (plan.pending.length + plan.gone.length > 0) writer.sweep();
    writer.commit();
    writer.mergeIfGrown();
    return reportOf(reportFiles(database).filter(isChosen), plan, ingest.extracted, database);
  }).finally(() => extraction.close());
  const { counts, extracted, removed } = report;
  if (extracted + removed.length > 0) {
    const data = { counts, extracted, removed: removed.length };
    await appendEvents(context, workspace.folder, [{ type: 'corpus.built', data }]);
  }
  return report;
}

/** Takes the files at or below these paths out of the corpus, and gives their paths. The originals stay. */
export async function removeFromCorpus(
  context: Context,
  workspace: Workspace,
  paths: readonly string[],
  { dryRun }: Pick<BuildOptions, 'dryRun'> = {},
): Promise<string[]> {
  const named = paths.map((typed) => absolutePath(context, typed));
  const isNamed = underAny(named);
  const isChosen = ({ path }: { path: string }): boolean => isNamed(path);
  const chosen = (database: Database): string[] =>
    reportFiles(database)
      .filter(isChosen)
      .map(({ path }) => path);
  const removed = readCorpusIfAny(workspace, chosen);
  if (dryRun || !removed) return removed ?? [];
  await writeCorpus(workspace, (database) => {
    const [dropRoot, dropFile] = ['roots', 'files'].map((table) =>
      database.prepare(`DELETE FROM ${table} WHERE path = ?`),
    );
    for (const { path } of readRoots(database).filter(isChosen)) dropRoot?.run(path);
    for (const path of removed) dropFile?.run(path);
    new CorpusWriter(database).sweep();
  });
  await appendEvents(context, workspace.folder, [
    {
      type: 'corpus.removed',
      data: { paths: named.map(portablePaths(context, workspace).record), files: removed.length },
    },
  ]);
  return removed;
}
