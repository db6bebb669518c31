// Where the text of a mined draft has gone. It has the words and commands of the conversations that it came from.
import fs from 'node:fs';
import path from 'node:path';
import { undoFile } from '../changes/folders.js';
import { type HistoryEntry, readHistory } from '../changes/history.js';
import { readChange } from '../changes/saved.js';
import { namesIn } from '../files/folders.js';
import { isInside } from '../files/paths.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';
import { inOurHome } from '../workspace/in-home.js';
import { workspaceAt } from '../workspace/workspace.js';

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

/** Whether the workspace now serves a skill that the user put in the draft's place, whose candidates these may be. */
function servesAnother(workspace: string, installs: readonly HistoryEntry[]): boolean {
  const skill = attempt([], workspace, () => workspaceAt(workspace).skill);
  return skill !== undefined && fs.existsSync(skill) && installs.every(({ undoneBy }) => undoneBy);
}

function inWorkspace(context: Context, draft: DraftPlace, installs: readonly HistoryEntry[]): Copies {
  const { workspace } = draft;
  const derived = namesIn(workspace).flatMap((name) => (DERIVED.test(name) ? path.join(workspace, name) : []));
  const all = [draftFolder(draft), ...derived];
  if (!isInside(inOurHome(context, ''), workspace)) return { ours: [], theirs: all };
  return servesAnother(workspace, installs)
    ? { ours: [draftFolder(draft)], theirs: derived }
    : { ours: all, theirs: [] };
}

/** Where a change put what it took from the folder. */
function takenBy(context: Context, id: string, folder: string): string[] {
  return readChange(undoFile(context, id)).steps.flatMap((step) => {
    if (step.kind === 'move') return isInside(folder, step.to) ? step.path : [];
    return step.kind === 'file' && isInside(folder, step.path) ? undoFile(context, id) : [];
  });
}

/** Once it is installed it is the user's skill, wherever it is moved, unless the install is undone. */
function installed(context: Context, history: readonly HistoryEntry[], install: HistoryEntry): Copies {
  const {
    paths: [target = ''],
    undoneBy,
  } = install;
  const later = history
    .slice(0, history.indexOf(install))
    .filter(({ paths }) => paths.some((file) => isInside(target, file)));
  const taken = later.flatMap(({ id }) => takenBy(context, id, target));
  return undoneBy
    ? { ours: takenBy(context, undoneBy, target), theirs: taken }
    : { ours: [], theirs: [target, ...taken] };
}

/** Only those that are there. */
export function copiesOf(context: Context, drafts: readonly DraftPlace[]): Copies {
  const history = drafts.length > 0 ? readHistory(context) : [];
  const all = drafts.flatMap((draft) => {
    const installs = history.filter(({ copies }) => copies === draftFolder(draft));
    return [inWorkspace(context, draft, installs), ...installs.map((install) => installed(context, history, install))];
  });
  const present = (side: keyof Copies): string[] =>
    [...new Set(all.flatMap((copies) => copies[side]))].filter((file) => fs.existsSync(file));
  const ours = present('ours');
  return { ours, theirs: present('theirs').filter((file) => !ours.includes(file)) };
}
