import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { namesIn } from '../files/folders.js';
import { readData } from '../files/parse.js';
import { isInside, realPath } from '../files/paths.js';
import { readText } from '../files/read.js';
import { isTemporary } from '../files/replace.js';
import { routeFrom } from '../files/spelling.js';
import { attempt } from '../store/attempt.js';
import { type Context, resolvePath } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { validate } from '../store/schema.js';
import { refuseNewer, writePrivate } from '../store/state.js';
import { hashName } from '../text/hash.js';
import { FOLDER_IN_HOME, inOurHome } from './in-home.js';
import { isSameFolder, likenessOf, likenessSchema } from './likeness.js';
import { holdsSkill, WORKSPACE_MARKER } from './marker.js';

/** Where the work on a skill is kept. It may not exist yet: `ensureWorkspace` makes it. Its ledger lies in `folder`. */
export interface Workspace {
  folder: string;
  /** The folder of the skill that it serves, if it serves one yet. */
  skill?: string;
}

const VERSION = 1;
const SUFFIX = '-workspace';
/** For what is gathered before there is a skill. `new` takes either; any skill beside it takes the first. */
export const EARLY_WORKSPACES = { requirements: `next-skill${SUFFIX}`, sources: `sources${SUFFIX}` };
export const PROGRESS_FILE = 'PROGRESS.md';
const LEDGER_FILE = 'ledger.jsonl';
const IGNORE_FILE = '.gitignore';
const IGNORE_ALL = '*\n';
/** For a folder that the user keeps other things in: only what may quote their sources or their prompts. */
const IGNORE_PRIVATE = `${[
  IGNORE_FILE,
  PROGRESS_FILE,
  LEDGER_FILE,
  'ledger.head.json',
  'handoffs/*.v[0-9].md',
  'handoffs/overflow-*.json',
  'corpus/corpus.db*',
  'sources/snapshots/',
  'requests/*.txt',
  'evals/mined.json',
  'iteration-[0-9]*/',
  'tests/*.log',
]
  .map((pattern) => `/${pattern}`)
  .join('\n')}\n`;
const MAX_MARKER_BYTES = 64 * 1024;
const MAX_IGNORE_BYTES = 2 ** 20;
const markerSchema = z.object({
  /** The path starts from the workspace, so that the two can move together. */
  skill: z.string().optional(),
  /** In our home, where the skill moves alone: what it was like at the last write. */
  likeness: likenessSchema.optional(),
});
type Marker = z.output<typeof markerSchema>;

export function isWorkspace(folder: string): boolean {
  return fs.existsSync(path.join(folder, WORKSPACE_MARKER));
}

/** With the skill's whole path. */
function readMarker(folder: string): Marker {
  const source = path.join(folder, WORKSPACE_MARKER);
  const data = readData(source, 'json', MAX_MARKER_BYTES) ?? {};
  refuseNewer(source, data.version, VERSION);
  const marker = validate(markerSchema, data, { source, code: 'unreadable_state', hint: 'Empty that file.' });
  return { ...marker, skill: marker.skill === undefined ? undefined : path.resolve(folder, marker.skill) };
}

/** Whether the skill that a marker recorded has left its place, and is now the one in this folder. */
function hasMovedTo(folder: string, { skill, likeness }: Marker): boolean {
  if (!likeness || skill === undefined || holdsSkill(skill)) return false;
  const now = likenessOf(folder);
  return now !== undefined && (isSameFolder(now, likeness) || now.text === likeness.text);
}

/**
 * The workspace in `folder`, made or not. `skill` is whom it will serve if it serves nobody yet, or if its own has moved there.
 * The skill whose name it bears goes before the one that it recorded, so that the two can be renamed or copied together.
 */
export function workspaceAt(folder: string, skill?: string): Workspace {
  const marker = readMarker(folder);
  const namesake = folder.slice(0, -SUFFIX.length);
  if (folder.endsWith(SUFFIX) && holdsSkill(namesake)) return { folder, skill: namesake };
  // Its own drafts and candidates may have the skill's text.
  const hasMoved = skill !== undefined && !isInside(folder, skill) && hasMovedTo(skill, marker);
  return { folder, skill: hasMoved ? skill : (marker.skill ?? skill) };
}

export function besideSkill(skillFolder: string): string {
  return skillFolder + SUFFIX;
}

/**
 * The skill's workspace in our home, or where a new one would go. It is named for the path that the skill first had, and
 * stays there when the skill moves, since lessons, proposals and drafts point to it.
 */
export function homeWorkspaceOf(context: Context, skill: string): string {
  const servedBy = (folder: string): string | undefined => attempt([], folder, () => workspaceAt(folder, skill).skill);
  const usual = inOurHome(context, hashName(skill));
  // One that cannot be read is still the skill's, so that its fault is reported.
  if (isWorkspace(usual) && (servedBy(usual) ?? skill) === skill) return usual;
  const all = namesIn(inOurHome(context, '')).map((name) => inOurHome(context, name));
  const followed = all.sort().find((folder) => isWorkspace(folder) && servedBy(folder) === skill);
  let free = usual;
  for (let copy = 2; isWorkspace(free); copy++) free = `${usual}-${copy}`;
  return followed ?? free;
}

/** A repository that only happens to be named like a workspace is the user's. */
const isNamedAsOurs = (folder: string): boolean => folder.endsWith(SUFFIX) && !fs.existsSync(path.join(folder, '.git'));

/** What a folder would lose by becoming a workspace. One that has a ledger was a workspace before. */
function harmTo(folder: string): string | undefined {
  const has = (name: string): boolean => fs.existsSync(path.join(folder, name));
  const hasOwnRules = (): boolean =>
    has(IGNORE_FILE) &&
    ![IGNORE_ALL, IGNORE_PRIVATE].includes(readText(path.join(folder, IGNORE_FILE), MAX_IGNORE_BYTES));
  if (isWorkspace(folder) || has(LEDGER_FILE)) return undefined;
  if (holdsSkill(folder)) return 'is a skill, and as a workspace it would no longer count as one';
  if (has(PROGRESS_FILE)) return `has a ${PROGRESS_FILE} of its own, which a workspace would replace`;
  if (!isNamedAsOurs(folder) && hasOwnRules())
    return `has a ${IGNORE_FILE} of its own, so a workspace could not keep its private text out of git`;
  return undefined;
}

/** Whether a folder that only has the name of a skill's workspace is in another use. */
export function isInOtherUse(folder: string): boolean {
  return harmTo(folder) !== undefined || (!isNamedAsOurs(folder) && !fs.existsSync(path.join(folder, LEDGER_FILE)));
}

/** Throws if the folder is in a use that a workspace would spoil. */
export function refuseOccupied({ folder }: Workspace): void {
  const harm = harmTo(folder);
  if (harm === undefined) return;
  throw new SkillwrightError({
    code: 'workspace_occupied',
    message: `${folder} ${harm}.`,
    hint: 'Name another folder with --workspace; a missing one is made.',
  });
}

function writeMarker(folder: string, { skill, likeness }: Marker): void {
  const marker = { version: VERSION, skill: skill && routeFrom(folder, skill), likeness };
  writePrivate(path.join(folder, WORKSPACE_MARKER), `${JSON.stringify(marker)}\n`);
}

/** A workspace in our home notes where its skill is now, and what it is like. */
function keepTrack(workspace: Workspace): Workspace {
  const { folder, skill } = workspace;
  if (skill === undefined || path.basename(path.dirname(folder)) !== FOLDER_IN_HOME) return workspace;
  const now = { skill, likeness: likenessOf(skill) };
  if (now.likeness && !isDeepStrictEqual(now, readMarker(folder))) writeMarker(folder, now);
  return workspace;
}

/** Makes the workspace if it is missing. Call it before the first write, and never under `--dry-run`. */
export function ensureWorkspace(workspace: Workspace): Workspace {
  const { folder, skill } = workspace;
  if (isWorkspace(folder) && (skill === undefined || workspaceAt(folder).skill)) return keepTrack(workspace);
  refuseOccupied(workspace);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  // A folder that the user already keeps other things in is not ours to hide from git.
  const isOurs = isNamedAsOurs(folder) || fs.readdirSync(folder).every(isTemporary);
  const ignore = path.join(folder, IGNORE_FILE);
  if (!fs.existsSync(ignore)) writePrivate(ignore, isOurs ? IGNORE_ALL : IGNORE_PRIVATE);
  writeMarker(folder, { skill });
  return keepTrack(workspace);
}

/** The workspace that `--workspace` names. */
export function namedWorkspace(context: Context, typed: string, skill?: string): Workspace {
  const folder = resolvePath(context, typed);
  if (fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new SkillwrightError({
      code: 'not_a_folder',
      message: `${folder} is a file, so it cannot be a workspace.`,
      hint: 'Name a folder with --workspace; a missing one is made.',
    });
  }
  return workspaceAt(realPath(folder) ?? folder, skill);
}
