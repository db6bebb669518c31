import path from 'node:path';
import * as z from 'zod';
import { sha256 } from '../files/digest.js';
import { readData } from '../files/parse.js';
import { checkSize } from '../files/read.js';
import type { TreeFile } from '../files/tree.js';
import { readLedger } from '../ledger/read.js';
import type { FetchPolicy } from '../network/fetch.js';
import type { Context } from '../store/context.js';
import { validate } from '../store/schema.js';
import { refuseNewer, writePrivate } from '../store/state.js';
import type { Workspace } from '../workspace/workspace.js';
import { isUrl, portablePaths } from './portable.js';
import { absolutePath } from './walk.js';

/** What one URL gave at one moment. */
export interface Snapshot {
  requestedUrl: string;
  finalUrl: string;
  /** ISO 8601, in UTC. */
  fetchedAt: string;
  status: number;
  contentType: string;
  bytes: number;
  sha256: string;
  redirects: string[];
  address: string;
  policy: FetchPolicy;
  /** The body, from the workspace, with `/`. */
  file: string;
}

export interface Source {
  /** It stays the same when the location is added again, and when it moves with the workspace. */
  id: string;
  /** A `locator` is a URL that was not fetched. It has no content, so it is never evidence. */
  kind: 'file' | 'folder' | 'snapshot' | 'locator';
  /** An absolute path, or a URL. */
  location: string;
  /** The tree digest of its inventory. */
  digest?: string;
  files: number;
  bytes: number;
  snapshot?: Snapshot;
}

export type InventoryFile = Pick<TreeFile, 'path' | 'bytes' | 'sha256'>;

export const SOURCE_ADDED = 'source.added';
export const SOURCE_REMOVED = 'source.removed';

const VERSION = 1;
const ID_LENGTH = 10;
const MAX_RECORD_BYTES = 256 * 2 ** 20;
const inventorySchema = z.object({
  files: z.array(z.object({ path: z.string(), bytes: z.number(), sha256: z.string() })),
});

/** The workspace's sources, each as it was last added. */
export function readSources(context: Context, workspace: Workspace): Source[] {
  const { find } = portablePaths(context, workspace);
  const sources = new Map<string, Source>();
  for (const { type, data } of readLedger<Source>(workspace.folder, 'source.')) {
    if (type === SOURCE_ADDED) sources.set(data.id, { ...data, location: find(data.location) });
    if (type === SOURCE_REMOVED) sources.delete(data.id);
  }
  return [...sources.values()];
}

/** The id of a source, a unit or a skill, which follows from where it lies. */
export const sourceId = (location: string): string => sha256(location).slice(0, ID_LENGTH);

/** The source with that id, path or URL. */
export function findSource(context: Context, workspace: Workspace, typed: string): Source | undefined {
  const location = isUrl(typed) ? (URL.parse(typed)?.href ?? typed) : absolutePath(context, typed);
  const isMeant = (source: Source): boolean =>
    source.id === typed ||
    [source.location, source.snapshot?.finalUrl].includes(location) ||
    // A URL is stored without its secrets.
    (isUrl(location) && source.id === sourceId(location));
  return readSources(context, workspace).find(isMeant);
}

/** The file or folder that holds a source's content. A locator has none. */
export function contentOf({ folder }: Workspace, { kind, location, snapshot }: Source): string | undefined {
  if (snapshot) return path.join(folder, snapshot.file);
  return kind === 'locator' ? undefined : location;
}

function recordFile({ folder }: Workspace, name: string): string {
  return path.join(folder, 'sources', name);
}

/** Keeps what is too large for the ledger, as a JSON file in the workspace's `sources` folder. */
export function writeRecord(workspace: Workspace, name: string, record: object): void {
  const [file, text] = [recordFile(workspace, name), `${JSON.stringify({ version: VERSION, ...record })}\n`];
  checkSize(`The new ${file}`, Buffer.byteLength(text), MAX_RECORD_BYTES);
  writePrivate(file, text);
}

/** `hint` says how to make the record again. One that is missing is as wrong as `schema` finds `undefined`. */
export function readRecord<Schema extends z.ZodType>(
  workspace: Workspace,
  name: string,
  schema: Schema,
  hint: string,
): z.output<Schema> {
  const source = recordFile(workspace, name);
  const data = readData(source, 'json', MAX_RECORD_BYTES);
  refuseNewer(source, data?.version, VERSION);
  return validate(schema, data, { source, code: 'unreadable_state', hint });
}

export const inventoryName = (digest: string): string => `inventories/${digest}.json`;

/** The source's files as they were when it was added. */
export function readInventory(workspace: Workspace, { digest, location }: Source): InventoryFile[] {
  if (digest === undefined) return [];
  return readRecord(workspace, inventoryName(digest), inventorySchema, `Add ${location} again.`).files;
}
