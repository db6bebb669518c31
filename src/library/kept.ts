// What was worked out from this working folder's skills is kept for as long as all that it rests on stays the same.
import { areUnchanged, type Stamped } from '../files/stamp-many.js';
import { readCache, writeCache } from '../store/cache.js';
import type { Context } from '../store/context.js';
import { prepareForEdit } from '../store/engine.js';
import { hashName } from '../text/hash.js';
import { projectFolders } from './project.js';
import { whereabouts } from './whereabouts.js';

interface Kept<Value> {
  value: Value;
  /** The paths that it rests on, stamped before they were read. */
  stamped: Stamped[];
}

/** Past this many skills, keeping a copy of all that is known of them costs more than it saves. */
export const MAX_KEPT_SKILLS = 20_000;

interface Keeper<Value> {
  /** Where it finds the value out of date, it also sets the engine for the work that follows. */
  recall: () => Kept<Value> | undefined;
  /** What `recall` found out of date. */
  stale?: Value;
  keep: (kept: Kept<Value>) => void;
}

/** One place in the cache. `basis` stands for what the value rests on besides its paths: by default, where the project begins. */
export function keeperOf<Value>(
  context: Context,
  kind: string,
  basis: string = projectFolders(context).join('\0'),
): Keeper<Value> {
  const name = `${kind}-${hashName([whereabouts(context), context.cwd, ...context.roots].join('\0'))}`;
  return {
    recall() {
      const stored = readCache<Kept<Value> & { basis: string }>(context, name);
      if (!stored || (stored.basis === basis && stored.stamped.every(areUnchanged))) return stored;
      this.stale = stored.value;
      prepareForEdit();
      return undefined;
    },
    keep: (kept) => writeCache(context, name, { ...kept, basis }),
  };
}

/** The kept value, or else the one that `work` gives, which may build on the last. That is kept only if `basis` and its `stamped` are both known. */
export async function recallOr<Value>(
  context: Context,
  kind: string,
  basis: string | undefined,
  work: (stale?: Value) => Promise<{ value: Value; stamped?: Stamped[] }>,
): Promise<Value> {
  const keeper = basis === undefined ? undefined : keeperOf<Value>(context, kind, basis);
  const kept = keeper?.recall();
  if (kept) return kept.value;
  const { value, stamped } = await work(keeper?.stale);
  if (stamped) keeper?.keep({ value, stamped });
  return value;
}
