// Which cases are held out, and how often they have been used to judge a candidate.
import * as z from 'zod';
import { appendEvents } from '../ledger/append.js';
import { readLedger } from '../ledger/read.js';
import { SPLITS, type Split } from '../skill/cases/case.js';
import type { FrozenCase } from '../skill/cases/frozen.js';
import type { Context } from '../store/context.js';
import { readState, updateState } from '../store/state.js';
import { oneLine } from '../text/format.js';
import { hashName } from '../text/hash.js';
import { mean } from '../text/tally.js';
import type { Workspace } from '../workspace/workspace.js';

export type SplitCase = FrozenCase & { split: Split };

interface Look {
  /** The same look taken again, as when an eval resumes, tells nothing new. */
  id: string;
  cases: string[];
}

const SPLIT_FILE = {
  name: 'split.json',
  version: 1,
  schema: z.object({ cases: z.record(z.string(), z.enum(SPLITS)).default({}) }),
};
const LOOK_EVENT = 'eval.held-out-used';

/** A case is known by what it asks, so a new id or an edited check moves it nowhere, and copies stay together. */
const keyOf = ({ kind, prompt, inputs }: FrozenCase): string =>
  hashName([kind, oneLine(prompt), ...inputs.files.map(({ path }) => path)].join('\0'));

const inWorkspace = (context: Context, { folder }: Workspace): Context => ({ ...context, home: folder });

/**
 * Gives every case its side. The author's word comes first, then the side that it had before. New cases are dealt
 * out, type by type, towards the wanted share. One that cannot be run is not held out, where it would bar a verdict.
 */
export function splitCases(
  context: Context,
  workspace: Workspace,
  cases: readonly FrozenCase[],
  share: number,
): SplitCase[] {
  const sides = new Map(Object.entries(readState(inWorkspace(context, workspace), SPLIT_FILE).cases));
  for (const one of cases) if (one.split) sides.set(keyOf(one), one.split);
  for (const kind of ['behaviour', 'trigger']) {
    const keyed = cases.filter((one) => one.kind === kind && !one.unsupported).map((one) => ({ key: keyOf(one), one }));
    const settled = keyed.flatMap(({ key }) => sides.get(key) ?? []);
    let [held, all] = [settled.filter((side) => side === 'held-out').length, settled.length];
    const ordered = keyed.map(({ key, one }) => ({ key, order: `${one.shouldTrigger} ${one.type} ${key}` }));
    for (const { key } of ordered.sort((a, b) => (a.order < b.order ? -1 : 1))) {
      if (sides.has(key)) continue;
      const isHeld = held < share * ++all;
      held += Number(isHeld);
      sides.set(key, isHeld ? 'held-out' : 'development');
    }
  }
  return cases.map((one) => ({ ...one, split: one.split ?? sides.get(keyOf(one)) ?? 'development' }));
}

export function rememberSplit(context: Context, workspace: Workspace, cases: readonly SplitCase[]): Promise<void> {
  return updateState(inWorkspace(context, workspace), SPLIT_FILE, (state) => {
    for (const one of cases) if (!one.unsupported) state.cases[keyOf(one)] = one.split;
  });
}

/** Records a look at the held-out cases, and says which use of them it is, on average, from 1. */
export async function countUse(
  context: Context,
  { folder }: Workspace,
  id: string,
  cases: readonly SplitCase[],
): Promise<number> {
  const keys = cases.filter(({ split }) => split === 'held-out').map(keyOf);
  const looks = readLedger<Look>(folder, LOOK_EVENT).map(({ data }) => data);
  const place = looks.findIndex((look) => look.id === id);
  if (place < 0 && keys.length > 0)
    await appendEvents(context, folder, [{ type: LOOK_EVENT, data: { id, cases: keys } }]);
  const earlier = (place < 0 ? looks : looks.slice(0, place)).map((look) => new Set(look.cases));
  return 1 + Math.ceil(mean(keys.map((key) => earlier.filter((seen) => seen.has(key)).length)));
}
