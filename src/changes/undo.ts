import { shortPath } from '../files/paths.js';
import type { Context } from '../store/context.js';
import { explain, SkillwrightError } from '../store/errors.js';
import { firstFewOf } from '../text/format.js';
import type { Change, Edit, Step } from './change.js';
import { undoFile } from './folders.js';
import { type HistoryEntry, partUndoers, readHistory } from './history.js';
import { missingFor, resolveSteps } from './operations.js';
import { readChange } from './saved.js';
import { withEdits } from './steps.js';

/** Where the conflict is with a later change of ours, the way out is to undo that one. */
function refuseIfBuiltOn({ steps }: Change, entry: HistoryEntry, newer: readonly HistoryEntry[]): void {
  const touched = new Set(entry.paths);
  const later = newer.filter(
    ({ undoneBy, undoes, paths }) => !undoneBy && !undoes && paths.some((file) => touched.has(file)),
  );
  try {
    if (later.length > 0) resolveSteps(steps);
  } catch (error) {
    const { code, message, kind } = explain(error);
    const culprit = later.find(({ paths }) => paths.some((file) => message.startsWith(`${file} `)));
    if (!culprit) throw error;
    throw new SkillwrightError({ code, kind, message, hint: `Undo change ${culprit.id} (${culprit.title}) first.` });
  }
}

export interface Undo {
  change: Change;
  /** What the change wrote that is no longer there, and so is not taken back. */
  missing: string[];
  /** The same in words. */
  notes: string[];
}

function missingNotes(context: Context, missing: readonly string[]): string[] {
  if (missing.length === 0) return [];
  return [
    `Not found, and so not taken back: ${firstFewOf(missing.map((file) => shortPath(context, file)))}.`,
    'Whatever you renamed or moved stays where it now is.',
  ];
}

/** Leaves out the moves and edits that these changes have taken back already. */
function withoutParts(context: Context, steps: Step[], standing: readonly HistoryEntry[]): Step[] {
  if (standing.length === 0) return steps;
  const moved = new Set(standing.flatMap(({ paths }) => paths));
  const keyOf = (file: string, { at }: Edit): string => JSON.stringify([file, at]);
  const edited = new Set(
    standing
      .flatMap(({ id }) => readChange(undoFile(context, id)).steps)
      .flatMap((step) => (step.kind === 'config' ? step.edits.map((edit) => keyOf(step.path, edit)) : [])),
  );
  return steps.flatMap((step) => {
    if (step.kind === 'config') return withEdits(step, (edit) => !edited.has(keyOf(step.path, edit)));
    return step.kind === 'move' && moved.has(step.path) ? [] : [step];
  });
}

/** The change that reverts the one with this id, or else the last that still stands. */
export function planUndo(context: Context, id?: string): Undo {
  const history = readHistory(context);
  const entry = history.find((entry) => (id === undefined ? !entry.undoneBy && !entry.undoes : entry.id === id));
  const hint = 'Run `skillwright history` to see the changes.';
  if (!entry) {
    const message = id === undefined ? 'There is no change to undo.' : `There is no change "${id}".`;
    throw new SkillwrightError({ code: 'change_not_found', message, hint });
  }
  if (entry.undoneBy) {
    const message = `Change ${entry.id} was already undone, by change ${entry.undoneBy}.`;
    throw new SkillwrightError({ code: 'already_undone', message, hint });
  }
  const title = `Undo change ${entry.id} (${entry.title})`;
  const whole = readChange(undoFile(context, entry.id));
  const undoers = partUndoers(history, entry.id);
  const steps = withoutParts(context, whole.steps, undoers);
  const spares = undoers
    .flatMap(({ undoesParts = [] }) => undoesParts)
    .flatMap(({ change, part }) => (change === entry.id ? part : []));
  const change = { ...whole, title, steps, undoes: entry.id, ...(spares.length > 0 && { spares }) };
  refuseIfBuiltOn(change, entry, history.slice(0, history.indexOf(entry)));
  const missing = missingFor(change.steps);
  return { change, missing, notes: missingNotes(context, missing) };
}
