import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '../files/digest.js';
import { digestOfFiles } from '../files/tree.js';
import { appendEvents } from '../ledger/append.js';
import { parseWebAddress } from '../network/address-policy.js';
import type { Permission } from '../settings/permissions.js';
import type { Context } from '../store/context.js';
import { type Diagnostic, diagnose, type ErrorKind, explain, SkillwrightError } from '../store/errors.js';
import { writePrivate } from '../store/state.js';
import { redact } from '../text/redact.js';
import { ensureWorkspace, type Workspace } from '../workspace/workspace.js';
import { type Bounds, DEFAULT_BOUNDS, takeInventory } from './inventory.js';
import { isUrl, portablePaths } from './portable.js';
import {
  findSource,
  type InventoryFile,
  inventoryName,
  readSources,
  SOURCE_ADDED,
  SOURCE_REMOVED,
  type Source,
  sourceId,
  writeRecord,
} from './registry.js';
import { snapshotOf } from './snapshot.js';
import { existingPath } from './walk.js';

export interface AddOptions extends Bounds {
  allow: readonly Permission[];
  /** False notes a URL as a locator only. */
  fetch?: boolean;
  /** The time limit for each URL. */
  seconds?: number;
  dryRun?: boolean;
}

export interface Added {
  sources: (Source & { inventory: InventoryFile[]; leftOut: string[] })[];
  /** What was refused, inside a folder or as a whole. */
  refused: (Diagnostic & { kind: ErrorKind })[];
}

type Taken = Added['sources'][number] & { body?: Buffer; refused?: Diagnostic[] };

/** Gives the id of the source at a path, which a known one keeps wherever it has moved. */
function idFinder(context: Context, workspace: Workspace): (location: string) => string {
  const known = new Map(readSources(context, workspace).map(({ id, location }) => [location, id]));
  const paths = portablePaths(context, workspace);
  return (location) => known.get(location) ?? sourceId(paths.record(location));
}

function takePath(location: string, idOf: (location: string) => string, options: AddOptions): Taken {
  const { maxFiles = DEFAULT_BOUNDS.maxFiles, maxBytes = DEFAULT_BOUNDS.maxBytes } = options;
  const { digest, files, bytes, leftOut, refused } = takeInventory(location, { maxFiles, maxBytes });
  const kind = fs.statSync(location).isDirectory() ? 'folder' : 'file';
  const inventory = files.map(({ path, bytes, sha256 }) => ({ path, bytes, sha256 }));
  return { id: idOf(location), kind, location, digest, files: files.length, bytes, inventory, leftOut, refused };
}

function locatorOf(typed: string): Taken {
  const { href } = parseWebAddress(typed);
  return {
    id: sourceId(href),
    kind: 'locator',
    location: redact(href),
    files: 0,
    bytes: 0,
    inventory: [],
    leftOut: [],
  };
}

async function takeUrl(context: Context, typed: string, options: AddOptions): Promise<Taken> {
  const { allow, maxBytes, seconds: maxSeconds, fetch = true, dryRun } = options;
  const locator = locatorOf(typed);
  if (!fetch || dryRun) return locator;
  const { safeFetch } = await import('../network/fetch.js');
  const reply = await safeFetch(context, typed, { allow, maxBytes, maxSeconds });
  const snapshot = snapshotOf(context, reply);
  const { bytes, file } = snapshot;
  const inventory = [{ path: path.posix.basename(file), bytes, sha256: sha256(reply.body) }];
  return {
    ...locator,
    kind: 'snapshot',
    digest: digestOfFiles(inventory),
    files: 1,
    bytes,
    snapshot,
    inventory,
    body: reply.body,
  };
}

async function record(context: Context, workspace: Workspace, taken: readonly Taken[]): Promise<void> {
  ensureWorkspace(workspace);
  for (const { digest, inventory, snapshot, body } of taken) {
    if (digest) writeRecord(workspace, inventoryName(digest), { files: inventory });
    if (snapshot && body) writePrivate(path.join(workspace.folder, snapshot.file), body);
  }
  const paths = portablePaths(context, workspace);
  await appendEvents(context, workspace.folder, () => {
    const known = new Map(readSources(context, workspace).map((source) => [source.id, source]));
    // A locator never takes the place of a snapshot.
    const isNews = ({ id, kind, digest }: Source): boolean =>
      !known.has(id) || kind === 'snapshot' || (kind !== 'locator' && known.get(id)?.digest !== digest);
    return taken.filter(isNews).map(({ inventory, leftOut, body, refused, ...data }) => ({
      type: SOURCE_ADDED,
      data: { ...data, location: paths.record(data.location) },
    }));
  });
}

/** Records files, folders and URLs as they are now. A URL that may not be fetched is noted as a locator. */
export async function addSources(
  context: Context,
  workspace: Workspace,
  locations: readonly string[],
  options: AddOptions,
): Promise<Added> {
  const idOf = idFinder(context, workspace);
  const taken: Taken[] = [];
  const refused: Added['refused'] = [];
  for (const typed of new Set(locations)) {
    try {
      const source = isUrl(typed)
        ? await takeUrl(context, typed, options)
        : takePath(existingPath(context, typed), idOf, options);
      taken.push(source);
      for (const refusal of source.refused ?? []) refused.push({ ...refusal, kind: 'problem' });
    } catch (thrown) {
      const error = explain(thrown);
      if (error.code === 'network_not_allowed') taken.push(locatorOf(typed));
      else if (locations.length === 1) throw error;
      refused.push({ ...diagnose(redact(typed), error), kind: error.kind });
    }
  }
  if (!options.dryRun && taken.length > 0) await record(context, workspace, taken);
  return { sources: taken.map(({ body, refused, ...source }) => source), refused };
}

/** Takes a source off the list. The ledger keeps that it was there. */
export async function removeSource(
  context: Context,
  workspace: Workspace,
  typed: string,
  { dryRun = false } = {},
): Promise<Source> {
  const source = findSource(context, workspace, typed);
  if (!source) {
    const message = `${redact(typed)} is not among the sources.`;
    throw new SkillwrightError({ code: 'source_not_found', message, hint: 'See them with `skillwright source list`.' });
  }
  const data = { id: source.id, location: portablePaths(context, workspace).record(source.location) };
  if (!dryRun) await appendEvents(context, workspace.folder, [{ type: SOURCE_REMOVED, data }]);
  return source;
}
