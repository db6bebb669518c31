import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import type { Change } from './change.js';
import { readHistory, undoFile } from './history.js';
import { readChange } from './saved.js';

/** The change that reverts the one with this id, or else the last that still stands. */
export function planUndo(context: Context, id?: string): Change {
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
  return { ...readChange(undoFile(context, entry.id)), title, undoes: entry.id };
}
