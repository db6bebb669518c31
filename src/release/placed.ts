// What `install` or `publish` last put in a folder. It tells the package's files from those of the user and the skill.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { Renames } from '../changes/renames.js';
import { stepsTo } from '../files/route.js';
import type { Context } from '../store/context.js';
import { readState, statePath } from '../store/state.js';
import { hashName } from '../text/hash.js';
import { privacyByName } from './refusals/names.js';

const schema = z.object({
  files: z.array(z.object({ path: z.string(), sha256: z.string(), executable: z.boolean().optional() })).default([]),
  /** Files and folders of the user's that `publish` has asked about, and takes for no edit from then on. */
  accepted: z.array(z.string()).default([]),
  /** When the files were put there. Earlier renames of that folder were of another skill. */
  at: z.number().optional(),
});

export type Placed = z.output<typeof schema>;

/** `folder` is a real path. */
export const placedFile = (folder: string) => ({
  name: path.join('placed', `${hashName(folder)}.json`),
  version: 1,
  schema,
});

/** A renamed skill has the note of its earlier folder, until it gets a later one. */
export function presentNote(context: Context, folder: string): ReturnType<typeof placedFile> {
  const renames = new Renames(context);
  const earlier = renames.former.filter(({ folders }) => folders.includes(folder)).map((from) => from.folder);
  if (earlier.length === 0) return placedFile(folder);
  const notes = [...new Set([folder, ...earlier])]
    .filter((place) => fs.existsSync(statePath(context, placedFile(place))))
    .map((place) => ({ folder: place, at: readState(context, placedFile(place)).at }));
  return placedFile(renames.followRecords(notes).get(folder)?.folder ?? folder);
}

/** It lists no files where we never put any. */
export const readPlaced = (context: Context, folder: string): Placed =>
  readState(context, presentNote(context, folder));

/** Tells what is known to be the user's: what no package may hold, and what was accepted. A folder may end in `/`. */
export function usersOwn({ files, accepted }: Placed, isPrivate: (inner: string) => unknown = privacyByName) {
  const ours = new Set(files.flatMap((file) => stepsTo(file.path)));
  return (inner: string): boolean =>
    !ours.has(inner.replace(/\/$/, '')) &&
    (!!isPrivate(inner) || stepsTo(inner).some((step) => accepted.includes(step)));
}
