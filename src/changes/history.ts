import path from 'node:path';
import * as z from 'zod';
import type { Context } from '../store/context.js';
import { readState, writePrivate } from '../store/state.js';
import { CHANGE_VERSION, partSchema } from './change.js';
import { allIds, isFinished, recordName } from './folders.js';

const recordSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** ISO 8601. */
  time: z.string(),
  paths: z.array(z.string()),
  undoes: z.string().optional(),
  undoesParts: z.array(partSchema).optional(),
});

export type ChangeRecord = z.output<typeof recordSchema>;
export type HistoryEntry = ChangeRecord & { /** The id of the change that reverted it. */ undoneBy?: string };

export function writeRecord(context: Context, details: Omit<ChangeRecord, 'time'>): ChangeRecord {
  const record = { ...details, time: new Date(context.now()).toISOString() };
  writePrivate(path.join(context.home, recordName(record.id)), JSON.stringify({ version: CHANGE_VERSION, ...record }));
  return record;
}

/** Every change that was applied, the newest first. */
export function readHistory(context: Context): HistoryEntry[] {
  const undoneBy = new Map<string, string>();
  return allIds(context)
    .filter((id) => isFinished(context, id))
    .map((id) => {
      const record = readState(context, { name: recordName(id), version: CHANGE_VERSION, schema: recordSchema });
      if (record.undoes && !undoneBy.has(id)) undoneBy.set(record.undoes, id);
      return { ...record, undoneBy: undoneBy.get(id) };
    });
}

/** The changes that reverted some part of this one, or that very part, whether or not they stand. */
export function partUndoers(history: readonly HistoryEntry[], id: string, part?: string): HistoryEntry[] {
  return history.filter(({ undoesParts }) =>
    undoesParts?.some((one) => one.change === id && (part ?? one.part) === one.part),
  );
}

/** The id of the change by which that part of a change stands reverted, alone or with the rest. */
export function undoerOf(history: readonly HistoryEntry[], id: string, part: string): string | undefined {
  const partial = partUndoers(history, id, part);
  const standing = partial.find(({ undoneBy }) => !undoneBy);
  if (standing) return standing.id;
  const whole = history.find(({ undoes, undoneBy }) => undoes === id && !undoneBy);
  // An undo of the whole passes over a part that was back at the time.
  const touched = new Set(whole?.paths);
  return partial.every(({ paths }) => paths.every((file) => touched.has(file))) ? whole?.id : undefined;
}
