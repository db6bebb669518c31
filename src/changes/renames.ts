// The skills that changes have renamed, so that what is kept under an earlier name or folder still finds them.

import * as z from 'zod';
import type { Context } from '../store/context.js';
import { readState, type StateFile, updateState } from '../store/state.js';
import { groupBy } from '../text/tally.js';
import { RENAMES_FILE } from './folders.js';

const naming = z.strictObject({ name: z.string(), folder: z.string() });
export const renamesSchema = z.array(z.strictObject({ from: naming, to: naming }));
export type Rename = z.output<typeof renamesSchema>[number];

const schema = z.object({
  changes: z.array(z.object({ id: z.number(), at: z.number(), renames: renamesSchema })).default([]),
});

/** Oldest first. An undo is one more rename, so that what was kept in between goes back with the skill. */
export const RENAMES: StateFile<typeof schema> = { ...RENAMES_FILE, version: 1, schema };

/** A change that was taken back half-way leaves its id to the next, which drops what that had noted. */
export async function noteRenames(context: Context, id: number, renames?: Rename[]): Promise<void> {
  if (!renames && readState(context, RENAMES).changes.at(-1)?.id !== id) return;
  await updateState(context, RENAMES, ({ changes }) => {
    if (changes.at(-1)?.id === id) changes.pop();
    if (renames) changes.push({ id, at: context.now(), renames });
  });
}

/**
 * Gives a way to follow a name, a folder or whatever else `keyOf` makes of them. It lists the key and all that it has
 * become since a time, the latest last. The earlier ones stay in the list, since another skill may still answer to them.
 */
export function followerOf(
  context: Context,
  keyOf: (skill: Rename['from']) => string,
): (key: string, since?: number) => string[] {
  const changes = readState(context, RENAMES).changes.map(({ at, renames }) => ({
    at,
    byKey: groupBy(renames, ({ from }) => keyOf(from)),
  }));
  return (key, since = 0) =>
    changes.reduce(
      (keys, { at, byKey }) => {
        const later = at < since ? [] : keys.flatMap((one) => byKey.get(one) ?? []).map(({ to }) => keyOf(to));
        return [...keys.filter((one) => !later.includes(one)), ...new Set(later)];
      },
      [key],
    );
}
