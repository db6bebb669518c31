import path from 'node:path';
import type * as z from 'zod';
import { readData } from '../files/parse.js';
import { realPath } from '../files/paths.js';
import { checkSize } from '../files/read.js';
import { replaceFile } from '../files/replace.js';
import { jsonText } from '../text/format.js';
import type { Context } from './context.js';
import { SkillwrightError } from './errors.js';
import { lockPath } from './home.js';
import { withLock } from './lock.js';
import { validate } from './schema.js';

/** A durable JSON file in our home. Its schema gives the empty state for `{}`. */
export interface StateFile<Schema extends z.ZodType> {
  name: string;
  version: number;
  schema: Schema;
}

const MAX_STATE_BYTES = 256 * 2 ** 20;

export function statePath(context: Context, file: { name: string }): string {
  return path.join(context.home, file.name);
}

/** Refuses data that a later release wrote, which this one might misread or damage. */
export function refuseNewer(source: string, found: unknown, known: number): void {
  if (typeof found !== 'number' || found <= known) return;
  throw new SkillwrightError({
    code: 'newer_format',
    kind: 'blocked',
    message: `${source} has format version ${found}, and this Skillwright reads up to ${known}.`,
    hint: 'Upgrade Skillwright.',
  });
}

/** A missing file is the empty state. One that cannot be read is an error, never an empty state. */
export function readState<Schema extends z.ZodType>(context: Context, file: StateFile<Schema>): z.output<Schema> {
  const source = statePath(context, file);
  const details = { code: 'unreadable_state', hint: 'Repair the file, or move it away to start afresh.' };
  const data = readData(source, 'json', MAX_STATE_BYTES);
  if (data && data.version === undefined) {
    throw new SkillwrightError({ ...details, message: `${source} is empty or has no format version.` });
  }
  const { version, ...state } = data ?? {};
  refuseNewer(source, version, file.version);
  return validate(file.schema, state, { ...details, source });
}

/** Reads the state, lets `change` edit it in place, and stores it, all under a lock. Returns what `change` returns. */
export function updateState<Schema extends z.ZodType<object>, Result>(
  context: Context,
  file: StateFile<Schema>,
  change: (state: z.output<Schema>) => Result | Promise<Result>,
): Promise<Result> {
  return withLock(lockPath(context, file.name), async () => {
    const state = readState(context, file);
    const result = await change(state);
    const text = jsonText({ version: file.version, ...state });
    // What could not be read again must not take the place of what can.
    checkSize(`The new ${statePath(context, file)}`, Buffer.byteLength(text), MAX_STATE_BYTES);
    writePrivate(statePath(context, file), text);
    return result;
  });
}

/** Writes a durable file of ours: whole or not at all, flushed to disk, and readable by the user alone. */
export function writePrivate(file: string, content: string | Uint8Array): void {
  // People keep such files in a repository, and link to them.
  replaceFile(realPath(file) ?? file, [content], { flush: true });
}
