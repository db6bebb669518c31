import path from 'node:path';
import * as z from 'zod';
import type { Context } from '../store/context.js';
import { readState, writePrivate } from '../store/state.js';
import { CHANGE_VERSION, changeSchema } from './change.js';
import { allIds, isFinished, recordName } from './folders.js';

const recordSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** ISO 8601. */
  time: z.string(),
  paths: z.array(z.string()),
  ...changeSchema.pick({ undoes: true, undoesParts: true, spares: true, copies: true }).shape,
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

/** The changes that stand and revert some part of this one, or that very part. */
export function partUndoers(history: readonly HistoryEntry[], id: string, part?: string): HistoryEntry[] {
  return history.filter(
    ({ undoesParts, undoneBy }) =>
      !undoneBy && undoesParts?.some((one) => one.change === id && (part ?? one.part) === one.part),
  );
}

/** The id of the change by which that part of a change stands reverted, alone or with the rest. */
export function undoerOf(history: readonly HistoryEntry[], id: string, part: string): string | undefined {
  const isWhole = ({ undoes, undoneBy, spares }: HistoryEntry): boolean =>
    undoes === id && !undoneBy && !spares?.includes(part);
  return (partUndoers(history, id, part)[0] ?? history.find(isWhole))?.id;
}
