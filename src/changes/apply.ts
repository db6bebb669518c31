import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isInside } from '../files/paths.js';
import { refuseProtected } from '../settings/protection.js';
import type { Context } from '../store/context.js';
import type { Change } from './change.js';
import { readIfPresent, sameBytes } from './content.js';
import { missingFolders, removeEmptyFolders } from './disk.js';
import { folderOf, nextId, undoFile } from './folders.js';
import { type ChangeRecord, writeRecord } from './history.js';
import { type Operation, resolveSteps } from './operations.js';
import { busyFile, inverseOf, perform } from './perform.js';
import { pathsOf, rollBack, withChangeLock } from './recover.js';
import { noteRenames } from './renames.js';
import { writeChange } from './saved.js';

/** Long enough for a host that read a file just before our rename to have written its stale copy back. */
const READ_BACK_MS = 25;
const MAX_READ_BACKS = 40;

/** One change on its way to the disk. The way back is always written down before the first file is touched. */
class Transaction {
  private readonly tidy: string[];

  constructor(
    private readonly context: Context,
    private readonly id: string,
    private readonly change: Change,
    private readonly operations: Operation[],
  ) {
    const made = operations.flatMap(({ step }) => pathsOf(step)).flatMap(missingFolders);
    this.tidy = [...new Set([...made, ...(change.tidy ?? [])])];
  }

  async run(): Promise<void> {
    this.writeUndo();
    for (const [place, operation] of this.operations.entries()) this.perform(operation, place);
    await this.readBack();
  }

  private shelf(place: number): string {
    return path.join(folderOf(this.context, this.id), String(place));
  }

  private writeUndo(): void {
    const steps = this.operations.map((operation, place) => inverseOf(operation, this.shelf(place))).reverse();
    const { title } = this.change;
    const renames = this.change.renames?.map(({ from, to }) => ({ from: to, to: from }));
    writeChange(undoFile(this.context, this.id), { title, steps: steps.flat(), tidy: this.tidy, renames });
  }

  private perform(operation: Operation, place: number): void {
    perform(this.context, operation, this.shelf(place), (outcome) => {
      this.operations[place] = outcome;
      this.writeUndo();
    });
  }

  /** Whether the config file that the operation wrote has since been written by someone else. */
  private isOverwritten({ kind, step }: Operation): boolean {
    if (kind !== 'rewrite' || step.kind !== 'config') return false;
    const last = this.operations.findLast((other) => pathsOf(other.step).some((file) => isInside(file, step.path)));
    return last?.kind === 'rewrite' && !sameBytes(last.after, readIfPresent(step.path));
  }

  /** Puts back the entries that a running host wrote over, until they stay. */
  private async readBack(): Promise<void> {
    if (!this.operations.some(({ step }) => step.kind === 'config')) return;
    for (let round = 1; ; round++) {
      await sleep(READ_BACK_MS);
      let lost: string | undefined;
      for (const [place, operation] of this.operations.entries()) {
        const [again] = this.isOverwritten(operation) ? resolveSteps([operation.step]) : [];
        if (!again) continue;
        lost = again.step.path;
        this.operations[place] = again;
        this.writeUndo();
        this.perform(again, place);
      }
      if (!lost) return;
      if (round === MAX_READ_BACKS) throw busyFile(lost);
    }
  }
}

/** As `applyChange`, for a caller inside `withChangeLock`. */
export async function applyUnderLock(context: Context, change: Change): Promise<ChangeRecord | undefined> {
  const { title, steps, tidy = [], undoes, undoesParts, spares, copies, renames } = change;
  const operations = resolveSteps(steps);
  if (operations.length === 0 && !undoes) return undefined;
  const paths = [...new Set(operations.flatMap(({ step }) => pathsOf(step)))];
  refuseProtected(context, paths);
  const id = nextId(context);
  let record: ChangeRecord;
  try {
    await new Transaction(context, id, change, operations).run();
    await noteRenames(context, Number(id), renames);
    record = writeRecord(context, { id, title, paths, undoes, undoesParts, spares, copies });
  } catch (error) {
    rollBack(context, id);
    throw error;
  }
  removeEmptyFolders(tidy);
  return record;
}

/**
 * Applies the change wholly or not at all. Returns its entry in the history, or undefined if it had nothing to do.
 * Given a function, it plans under the lock, so that no other change comes between.
 */
export function applyChange(context: Context, plan: Change | (() => Change)): Promise<ChangeRecord | undefined> {
  return withChangeLock(context, () => applyUnderLock(context, typeof plan === 'function' ? plan() : plan));
}
