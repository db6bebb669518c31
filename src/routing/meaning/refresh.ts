import { stampOf, type Watched } from '../../files/stamp.js';
import type { Settings } from '../../settings/schema.js';
import { currentFailures, type Failure, recordFailure, recordRun } from '../../store/activity.js';
import { startChore } from '../../store/background.js';
import type { Context, Progress } from '../../store/context.js';
import { type Diagnostic, diagnose, explain } from '../../store/errors.js';
import { cachePath, lockPath } from '../../store/home.js';
import { withLock } from '../../store/lock.js';
import type { Entry } from '../index/entry.js';
import { isWritable } from '../index/update.js';
import type { Segment } from '../ranker/segment.js';
import { chosenModel, findModel, type Model } from './model.js';
import { runtimeName } from './runtime.js';
import { commonTableFile, openVectors, segmentTableFile, type Vectors } from './table.js';
import { removeDamagedTable } from './table-store.js';

export interface EmbedOptions {
  progress?: Progress;
  /** With a model, wait for this many new skills to be embedded. More are left to a background process. */
  embedUpTo?: number;
}

export interface Meaning {
  model?: Model;
  vectors?: Vectors;
  watched: Watched;
  diagnostics: Diagnostic[];
}

const TURN_MS = 1000;
const RETRY_MS = 600_000;

/** Whose trace in the activity folder says how embedding last went. */
const ACTOR = 'embed';

/** Says whether the work was done, which it is not while another process is embedding. */
async function unlessBusy(context: Context, work: () => Promise<void>, waitMs: number): Promise<boolean> {
  try {
    await withLock(lockPath(context, 'embed'), work, waitMs);
    return true;
  } catch (error) {
    if (explain(error).code === 'locked') return false;
    throw error;
  }
}

/** Why this model lately could not be run, unless it has run since. */
export function embeddingFailure(context: Context, { name }: Model): Failure | undefined {
  return currentFailures(context).find(({ actor, message }) => actor === ACTOR && message.includes(name));
}

async function embedNow(
  context: Context,
  model: Model,
  segments: readonly Segment<Entry>[],
  progress?: Progress,
): Promise<void> {
  const { embedIndex } = await import('./embed.js');
  const embed = async (): Promise<void> => {
    try {
      await embedIndex(context, model, segments, progress);
      recordRun(context, ACTOR);
    } catch (error) {
      recordFailure(context, ACTOR, error);
      throw error;
    }
  };
  while (!(await unlessBusy(context, embed, TURN_MS)))
    progress?.('Waiting for another process to embed the skills', 0, 1);
}

/** Starts the background process, unless one is at work or has just failed. */
async function embedLater(context: Context, model: Model): Promise<void> {
  if (context.now() - Date.parse(embeddingFailure(context, model)?.at ?? '') < RETRY_MS) return;
  await unlessBusy(context, () => startChore(context, 'embed', context.roots), 0);
}

function unstored(context: Context, { name, folder }: Model): Diagnostic {
  return {
    code: 'file_error',
    path: folder,
    message: `${cachePath(context)} cannot be written, so skills that ${name} has yet to read are routed by words alone.`,
    hint: 'Free some disk space, or check the permissions of that folder.',
  };
}

/** Opens the vectors of the chosen model, if there is one, and sees to those that are missing. No trouble stops routing. */
export async function refreshMeaning(
  context: Context,
  settings: Settings,
  segments: readonly Segment<Entry>[],
  { progress, embedUpTo = -1 }: EmbedOptions,
): Promise<Meaning> {
  const choice = chosenModel(context, settings);
  if (!choice) return { watched: [], diagnostics: [] };
  const watched: Watched = [[choice.folder, stampOf(choice.folder)]];
  try {
    const model = findModel(choice);
    runtimeName();
    const tables = segments.flatMap((segment) => segmentTableFile(segment, model.key) ?? []);
    for (const file of [commonTableFile(context, model.key), ...tables]) removeDamagedTable(file);
    const vectors = openVectors(context, segments, model.key);
    const lacking = segments.filter((_, place) => !vectors?.tables[place]);
    if (lacking.length === 0) return { model, vectors, watched, diagnostics: [] };
    // A segment lives in memory only where the disk has refused it.
    if (lacking.some(({ file }) => !file) || !isWritable(context))
      return { model, vectors, watched, diagnostics: [unstored(context, model)] };
    vectors?.close();
    if (lacking.reduce((sum, { size }) => sum + size, 0) > embedUpTo) await embedLater(context, model);
    else await embedNow(context, model, segments, progress);
    return { model, vectors: openVectors(context, segments, model.key), watched, diagnostics: [] };
  } catch (error) {
    return { watched, diagnostics: [diagnose(choice.folder, error)] };
  }
}
