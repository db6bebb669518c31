// The skills that changes have renamed, so that what is kept under an earlier name or folder still finds them.

import * as z from 'zod';
import type { Context } from '../store/context.js';
import { readState, type StateFile, updateState } from '../store/state.js';
import { groupBy } from '../text/tally.js';
import { holdsSkill } from '../workspace/marker.js';
import { RENAMES_FILE } from './renames-file.js';

const naming = z.strictObject({ name: z.string(), folder: z.string() });
export const renamesSchema = z.array(z.strictObject({ from: naming, to: naming }));
export type Rename = z.output<typeof renamesSchema>[number];

const schema = z.object({
  changes: z.array(z.object({ id: z.number(), at: z.number(), renames: renamesSchema })).default([]),
});

/** Oldest first. An undo is one more rename, so that what was kept in between goes back with the skill. */
const RENAMES: StateFile<typeof schema> = { name: RENAMES_FILE, version: 1, schema };

/** A change that was taken back half-way leaves its id to the next, which drops what that had noted. */
export async function noteRenames(context: Context, id: number, renames?: Rename[]): Promise<void> {
  if (!renames && readState(context, RENAMES).changes.at(-1)?.id !== id) return;
  await updateState(context, RENAMES, ({ changes }) => {
    if (changes.at(-1)?.id === id) changes.pop();
    if (renames) changes.push({ id, at: context.now(), renames });
  });
}

type Naming = Rename['from'];

/** Lists a key and all that it has become since a time, the latest last. */
export type Follower = (key: string, since?: number) => string[];

/** What was noted of a folder. Without `at`, it counts as older than every rename. */
export interface FolderRecord {
  folder: string;
  at?: number;
}

/** The renames so far, read once and only when first asked about. */
export class Renames {
  private known?: z.output<typeof schema>['changes'];
  private readonly foldersOf = this.followerOf(({ folder }) => folder);

  constructor(private readonly context: Context) {}

  private get changes() {
    this.known ??= readState(this.context, RENAMES).changes;
    return this.known;
  }

  /**
   * Follows a name, a folder or whatever else `keyOf` makes of them. The earlier keys stay in the list, since another
   * skill may still answer to them.
   */
  followerOf(keyOf: (skill: Naming) => string): Follower {
    let changes: { at: number; byKey: Map<string, Rename[]> }[] | undefined;
    return (key, since = 0) => {
      changes ??= this.changes.map(({ at, renames }) => ({ at, byKey: groupBy(renames, ({ from }) => keyOf(from)) }));
      return changes.reduce(
        (keys, { at, byKey }) => {
          const later = at < since ? [] : keys.flatMap((one) => byKey.get(one) ?? []).map(({ to }) => keyOf(to));
          return [...keys.filter((one) => !later.includes(one)), ...new Set(later)];
        },
        [key],
      );
    };
  }

  /** Where the skill of this folder is now, or was last. A folder that holds a skill is not followed. */
  presentFolder(folder: string, since?: number): string {
    if (holdsSkill(folder)) return folder;
    const folders = this.foldersOf(folder, since);
    return folders.findLast(holdsSkill) ?? folders.at(-1) ?? folder;
  }

  /** Where the one skill that lay in a folder at that time has gone. Later skills of that folder go their own ways. */
  private movedSince(folder: string, since: number): string {
    return this.changes.reduce(
      (present, { at, renames }) =>
        (at >= since && renames.find(({ from }) => from.folder === present)?.to.folder) || present,
      folder,
    );
  }

  /**
   * Records that were made of folders, by where their skills lie now. A folder that holds a skill is not followed. Of
   * several that meet in one folder the latest counts, and among equals the folder's own.
   */
  followRecords<One extends FolderRecord>(records: readonly One[]): Map<string, One> {
    const followed = new Map<string, One>();
    for (const record of records) {
      const { folder, at = 0 } = record;
      const present = holdsSkill(folder) ? folder : this.movedSince(folder, at);
      const rival = followed.get(present);
      const lead = at - (rival?.at ?? 0);
      if (!rival || lead > 0 || (lead === 0 && folder === present)) followed.set(present, record);
    }
    return followed;
  }

  /** Each name and folder that a skill has given up, the latest first, with the folders that it has had since. */
  get former(): (Naming & { folders: string[] })[] {
    return this.changes
      .flatMap(({ at, renames }) =>
        renames.map(({ from, to }) => ({ ...from, folders: this.foldersOf(to.folder, at) })),
      )
      .reverse();
  }
}

export const followerOf = (context: Context, keyOf: (skill: Naming) => string): Follower =>
  new Renames(context).followerOf(keyOf);
