import fs from 'node:fs';
import path from 'node:path';
import { MISSING, stampOf, type Watched } from '../../files/stamp.js';
import type { Library } from '../../library/library.js';
import { type Scan, scanShelves } from '../../library/scan.js';
import { unpackStamps } from '../../library/stamps.js';
import { surveyLibrary } from '../../library/survey.js';
import { OPENAI_FILE } from '../../skill/names.js';
import type { Context, Progress } from '../../store/context.js';
import { type Diagnostic, systemCode } from '../../store/errors.js';
import { cachePath, lockPath } from '../../store/home.js';
import { withLock } from '../../store/lock.js';
import { pruneCache } from '../../store/prune.js';
import { readJsonCache, writeJsonCache } from '../../store/quick-cache.js';
import { sum } from '../../text/tally.js';
import { refreshExamples } from '../learning/compile.js';
import { EXAMPLES_SHELF } from '../learning/example.js';
import { chosenModel, type Model } from '../meaning/model.js';
import { type EmbedOptions, refreshMeaning } from '../meaning/refresh.js';
import { commonTableName } from '../meaning/table.js';
import type { Segment } from '../ranker/segment.js';
import { indexInMemory } from '../ranker/segment-builder.js';
import { stackOf } from '../stack.js';
import { removeDamaged } from './damage.js';
import type { Entry } from './entry.js';
import { lagName, withLag } from './lag.js';
import { isUnedited } from './open.js';
import { type OpenIndex, type Snapshot, snapshotName, sweepName } from './snapshot.js';
import { type OpenSegment, openShelf } from './stored.js';
import { applyDifference, compare, type Difference, isWritable, readAdditions } from './update.js';

/** Past this many skills, only a thorough refresh reads the whole index to look for damage. */
const MAX_ALWAYS_CHECKED = 5000;

export interface RefreshOptions extends EmbedOptions {
  /** Look inside every skill's folder, however large the library. */
  thorough?: boolean;
  /** How long to wait for another process that is indexing. */
  waitMs?: number;
  /** One that was loaded a moment ago, which spares looking again. A few edits then wait beside the stored index. */
  library?: Library;
}

export interface RefreshedIndex extends OpenIndex {
  model?: Model;
  diagnostics: Diagnostic[];
  /** What the disk answered where it refused to store a part. The index is whole all the same, in memory. */
  refusals: unknown[];
}

const PATIENCE_MS = 600_000;
/** Up to this many skills, each one's file is watched too, so that an edit shows on the very next prompt. */
const MAX_WATCHED_SKILLS = 200;
/** Up to this many paths, a conversation's start looks at each itself, which is quicker than waiting for a refresh. */
const MAX_SWEPT_PATHS = 30_000;

/** Gives undefined where the disk is full, or the cache is deleted meanwhile, and notes why. */
async function unlessRefused<Result>(
  refusals: unknown[],
  store: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await store();
  } catch (error) {
    if (!systemCode(error)) throw error;
    return void refusals.push(error);
  }
}

/** The stored index with what it lacks made up in memory, which is nothing once it has been updated. */
function overlay(scan: Scan, { segments, pending }: Difference, progress?: Progress): Segment<Entry>[] {
  return [
    ...segments.map(({ open, removed }) => open.segment.without(removed)),
    ...indexInMemory(readAdditions(scan, pending, progress)),
  ];
}

/** What the refreshes of the shelves share. */
interface Round {
  opened: OpenSegment[];
  refusals: unknown[];
  mayLag: boolean;
  /** Some shelf's stored index was left out of date. */
  isLagging: boolean;
}

async function refreshShelf(
  context: Context,
  scan: Scan,
  round: Round,
  { progress, waitMs = PATIENCE_MS }: RefreshOptions,
): Promise<Segment<Entry>[]> {
  const { opened, refusals } = round;
  const look = (): { open: OpenSegment[]; isWhole: boolean } => {
    const shelf = openShelf(context, scan.shelf.name);
    opened.push(...shelf.open);
    return shelf;
  };
  const before = look();
  const difference = compare(scan, before.open);
  if ((difference.isEmpty && before.isWhole) || !isWritable(context)) return overlay(scan, difference, progress);
  const lagging = round.mayLag && before.isWhole && withLag(context, scan, before.open);
  if (lagging) {
    round.isLagging = true;
    return lagging;
  }

  const update = (): Segment<Entry>[] => {
    const { open } = look();
    const isSame =
      JSON.stringify(open.map(({ stored }) => stored)) === JSON.stringify(before.open.map(({ stored }) => stored));
    applyDifference(context, scan, isSame ? difference : compare(scan, open), progress);
    const after = look();
    // The cache may be deleted at any moment, even now.
    return after.isWhole ? after.open.map(({ segment }) => segment) : overlay(scan, difference, progress);
  };
  const lock = lockPath(context, `index-${scan.shelf.project === undefined ? 'user' : 'project'}`);
  return (await unlessRefused(refusals, () => withLock(lock, update, waitMs))) ?? overlay(scan, difference, progress);
}

/** A missing path is watched through its highest missing folder, which many of them share. */
function fewest(watched: Watched): Watched {
  const highestMissing = (file: string): string => {
    const parent = path.dirname(file);
    return parent === file || fs.existsSync(parent) ? file : highestMissing(parent);
  };
  return [...new Map(watched.map(([file, stamp]) => [stamp === MISSING ? highestMissing(file) : file, stamp]))];
}

function watchedOf(context: Context, scan: Scan): Watched {
  const lag = cachePath(context, lagName(scan));
  if (scan.stamps.length > MAX_WATCHED_SKILLS) return [...scan.outer, [lag, stampOf(lag)]];
  return [
    ...scan.outer,
    ...Array.from(scan.stamps, (stamp, position): Watched => {
      const { file, openAiStamp = MISSING } = scan.at(position);
      const own: Watched = [[file, stamp]];
      return openAiStamp === MISSING ? own : [...own, [path.join(path.dirname(file), OPENAI_FILE), openAiStamp]];
    }).flat(),
  ];
}

function storeSnapshot(context: Context, snapshot: Snapshot): void {
  const name = snapshotName(context);
  if (JSON.stringify(readJsonCache(context, name)) === JSON.stringify(snapshot) || !isWritable(context)) return;
  writeJsonCache(context, name, snapshot);
  pruneCache(context, [...snapshot.shelves, EXAMPLES_SHELF, commonTableName(snapshot.model ?? '')]);
}

function noteSweep(context: Context, { watched }: Snapshot, scans: readonly Scan[]): void {
  const stamped = scans.flatMap((scan) => scan.stamped);
  if (sum(stamped.map(({ stamps }) => stamps.length)) > MAX_SWEPT_PATHS || isUnedited(context)) return;
  writeJsonCache(context, sweepName(context), { watched: [...watched, ...stamped.flatMap(unpackStamps)] });
}

/** Brings the index up to date with the disk, reading only the skills that changed, and opens it. */
export async function refreshIndex(context: Context, options: RefreshOptions = {}): Promise<RefreshedIndex> {
  const { library, thorough = false } = options;
  const survey = library?.survey ?? surveyLibrary(context, { afresh: thorough });
  const scans = library?.scans ?? scanShelves(context, survey.shelves, { thorough });
  const checked = scans.filter(({ keys }) => thorough || keys.length <= MAX_ALWAYS_CHECKED);
  for (const name of [...checked.map(({ shelf }) => shelf.name), EXAMPLES_SHELF]) removeDamaged(context, name);
  // A model's vectors are kept by stored segment.
  const mayLag = library !== undefined && !chosenModel(context, survey.settings);
  const round: Round = { opened: [], refusals: [], mayLag, isLagging: false };
  const { opened, refusals } = round;
  const segments: Segment<Entry>[] = [];
  for (const scan of scans) segments.push(...(await refreshShelf(context, scan, round, options)));
  const learned = await refreshExamples(context, survey.settings, segments);
  const { model, vectors, ...meaning } = await refreshMeaning(context, survey.settings, segments, options);

  const watched = [
    ...survey.watched,
    ...learned.watched,
    ...meaning.watched,
    ...scans.flatMap((scan) => watchedOf(context, scan)),
  ];
  const snapshot: Snapshot = {
    watched: round.isLagging ? watched : fewest(watched),
    shelves: survey.shelves.map(({ name }) => name),
    hasExamples: learned.segments.length > 0,
    stack: stackOf(context),
    model: model?.key,
    policy: survey.policy,
    settings: survey.settings,
  };
  // A snapshot vouches for the stored shelves, so it is not written over ones that are out of date.
  if (refusals.length === 0 && !round.isLagging)
    await unlessRefused(refusals, () => {
      storeSnapshot(context, snapshot);
      if (thorough && isWritable(context)) noteSweep(context, snapshot, scans);
    });
  const close = (): void => {
    for (const one of opened.splice(0)) one.close();
    learned.close();
    vectors?.close();
  };
  return {
    snapshot,
    segments,
    examples: learned.segments,
    model,
    vectors,
    close,
    refusals,
    diagnostics: [survey, ...scans, learned, meaning].flatMap((part) => part.diagnostics),
  };
}
