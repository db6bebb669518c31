// Where the text of a mined draft has gone. It has the words and commands of the conversations that it came from.
import fs from 'node:fs';
import path from 'node:path';
import { undoFile } from '../changes/folders.js';
import { readHistory } from '../changes/history.js';
import { readChange } from '../changes/saved.js';
import { namesIn } from '../files/folders.js';
import { isInside } from '../files/paths.js';
import type { Context } from '../store/context.js';
import { inOurHome } from '../workspace/workspace.js';

export interface DraftPlace {
  name: string;
  workspace: string;
}

export interface Copies {
  /** Those that are ours to erase. */
  ours: string[];
  /** The user's own, and what `undo` needs in order to bring those back. */
  theirs: string[];
}

/** The candidates made from a draft, by `improve` or from lessons, and the record of their edits. */
const DERIVED = /^(?:(?:candidate|lesson-\w+)-\d+|attempts\.json)$/;

export const draftFolder = ({ name, workspace }: DraftPlace): string => path.join(workspace, 'draft', name);

/** The history knows the install of a draft by this. */
export const installTitle = (name: string, isProven: boolean): string =>
  `Install ${name} (${isProven ? 'proven' : 'only drafted, not proven'})`;

function inWorkspace(context: Context, draft: DraftPlace): Copies {
  const derived = namesIn(draft.workspace).filter((name) => DERIVED.test(name));
  const all = [draftFolder(draft), ...derived.map((name) => path.join(draft.workspace, name))];
  return isInside(inOurHome(context, ''), draft.workspace) ? { ours: all, theirs: [] } : { ours: [], theirs: all };
}

/** Where a change put what it took from the folder. */
function takenBy(context: Context, id: string, folder: string): string[] {
  return readChange(undoFile(context, id)).steps.flatMap((step) => {
    if (step.kind === 'move') return isInside(folder, step.to) ? step.path : [];
    return step.kind === 'file' && isInside(folder, step.path) ? undoFile(context, id) : [];
  });
}

/** Once it is installed it is the user's skill, wherever it is moved, unless the install is undone. */
function installed(context: Context, { name }: DraftPlace): Copies[] {
  const history = readHistory(context);
  const titles = [true, false].map((isProven) => installTitle(name, isProven));
  return history.flatMap(({ title, paths: [target], undoneBy }, place) => {
    if (!titles.includes(title) || target === undefined) return [];
    const later = history.slice(0, place).filter(({ paths }) => paths.some((file) => isInside(target, file)));
    const taken = later.flatMap(({ id }) => takenBy(context, id, target));
    return undoneBy
      ? { ours: takenBy(context, undoneBy, target), theirs: taken }
      : { ours: [], theirs: [target, ...taken] };
  });
}

/** Only those that are there. */
export function copiesOf(context: Context, drafts: readonly DraftPlace[]): Copies {
  const all = drafts.flatMap((draft) => [inWorkspace(context, draft), ...installed(context, draft)]);
  const present = (side: keyof Copies): string[] =>
    [...new Set(all.flatMap((copies) => copies[side]))].filter((file) => fs.existsSync(file));
  const ours = present('ours');
  return { ours, theirs: present('theirs').filter((file) => !ours.includes(file)) };
}
