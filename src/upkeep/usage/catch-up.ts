import type { RefreshOptions } from '../../routing/index/refresh.js';
import { LEARNED } from '../../routing/learning/examples.js';
import { loadSettings } from '../../settings/load.js';
import { startChore } from '../../store/background.js';
import type { Context } from '../../store/context.js';
import { type Diagnostic, diagnose, explain } from '../../store/errors.js';
import { lockPath } from '../../store/home.js';
import { withLock } from '../../store/lock.js';
import { readJsonCache, writeJsonCache } from '../../store/quick-cache.js';
import { statePath } from '../../store/state.js';
import { findSources } from '../../transcripts/sources.js';

/** In the cache: when the transcripts were last learned from. */
const LAST_LESSON = 'learned-until';
/** Reading more than this would hold up an answer. */
const MAX_BYTES_AT_ONCE = 16 * 2 ** 20;
/** File times run behind the clock by up to a tick. */
const TICK_MS = 20;

/** Lets the router learn from new transcripts. More than `maxBytes` of them are left to a background process. */
export async function learnWhatIsNew(
  context: Context,
  options: RefreshOptions = {},
  maxBytes = Number.POSITIVE_INFINITY,
): Promise<void> {
  if (!loadSettings(context).routing.learn) return;
  const [since, until] = [readJsonCache<{ until: number }>(context, LAST_LESSON)?.until ?? 0, context.now() - TICK_MS];
  const unread = findSources(context, {}).sources.filter(({ changed }) => changed >= since);
  if (unread.length === 0) return;
  if (unread.reduce((sum, { size }) => sum + size, 0) > maxBytes) return startChore(context, 'learn');
  const { learnFromUse } = await import('./learn.js');
  await withLock(lockPath(context, 'learn'), () => learnFromUse(context, since, options), 0);
  writeJsonCache(context, LAST_LESSON, { until });
}

/** The same before a question is answered, which no trouble here may stop. */
export async function catchUp(context: Context, options: RefreshOptions): Promise<Diagnostic[]> {
  try {
    await learnWhatIsNew(context, options, MAX_BYTES_AT_ONCE);
    return [];
  } catch (error) {
    // Another process is at it, or a sandbox keeps us from writing.
    return ['locked', 'file_error', 'not_found'].includes(explain(error).code)
      ? []
      : [diagnose(statePath(context, LEARNED), error)];
  }
}
