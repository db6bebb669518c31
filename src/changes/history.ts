// Each change has a numbered folder: undo.json, written before anything is touched, and record.json, written last.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import type { Context } from '../store/context.js';
import { readState, writePrivate } from '../store/state.js';
import { CHANGE_VERSION } from './change.js';

const recordSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** ISO 8601. */
  time: z.string(),
  paths: z.array(z.string()),
  undoes: z.string().optional(),
});

export type ChangeRecord = z.output<typeof recordSchema>;
export type HistoryEntry = ChangeRecord & { /** The id of the change that reverted it. */ undoneBy?: string };

export const folderOf = (context: Context, id: string): string => path.join(context.home, 'changes', id);
export const undoFile = (context: Context, id: string): string => path.join(folderOf(context, id), 'undo.json');
const recordName = (id: string): string => path.join('changes', id, 'record.json');
const isFinished = (context: Context, id: string): boolean => fs.existsSync(path.join(context.home, recordName(id)));

/** The newest first. */
function allIds(context: Context): string[] {
  const folder = folderOf(context, '');
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  return names.filter((name) => /^\d+$/.test(name)).sort((a, b) => Number(b) - Number(a));
}

export function nextId(context: Context): string {
  return String(Number(allIds(context)[0] ?? 0) + 1);
}

/** The change that is being applied, or whose process was killed. */
export function unfinishedId(context: Context): string | undefined {
  const [newest] = allIds(context);
  return newest && !isFinished(context, newest) ? newest : undefined;
}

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
