// What the hook knows of each conversation: one append-only file each, so that parallel hooks need no lock.
import fs from 'node:fs';
import path from 'node:path';
import { namesIn } from '../files/folders.js';
import type { Context } from '../store/context.js';
import { isMissing } from '../store/errors.js';
import { hashName } from '../text/hash.js';
import type { PromptKind } from './prompt-kind.js';

/** A skill as the notes know it. Two with one `likeness` count as one skill, and two that only share a name do not. */
export interface NotedSkill {
  id: string;
  name: string;
  likeness: string;
}

export interface PromptNote {
  kind: 'prompt';
  as: PromptKind;
  /** The working folder. */
  folder: string;
  /** What `termsToStore` gave. */
  terms: string[];
  /** The skills that fitted, best first. */
  matches: NotedSkill[];
  /** Whether the gate may hold up this task. */
  binds?: boolean;
}

/** Each of these happens at most a few times in a task, and has nothing more to say. */
type Mark = 'let-go' | 'declined' | 'searched' | 'asked-to-search' | 'corrected';
/** These hold for the conversation. */
type Milestone = 'memory-shown' | 'recommended' | 'compacted' | 'cleared';

export type Note =
  | PromptNote
  | { kind: 'loaded' | 'load-failed'; skill: NotedSkill; bySubagent?: boolean }
  /** `reply` tells the model's reply that made the call from its others. */
  | { kind: 'denied'; reply?: string }
  | { kind: Mark | Milestone };

export const KEPT_DAYS = 7;
/** The format's version is in the name, so that no release reads another's notes. */
const ENDING = '.v2.jsonl';
const TASK_START = '{"kind":"prompt","as":"task"';
const PROMPT_START = '{"kind":"prompt"';

export const notesFolder = ({ home }: Context): string => path.join(home, 'conversations');

export function notesFile(context: Context, host: string, conversation: string): string {
  return path.join(notesFolder(context), `${host}-${hashName(conversation)}${ENDING}`);
}

/** The latest first. */
export function allNotesFiles(context: Context): string[] {
  const folder = notesFolder(context);
  return namesIn(folder)
    .filter((name) => name.endsWith(ENDING))
    .map((name) => path.join(folder, name))
    .map((file) => ({ file, changed: fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.changed - a.changed)
    .map(({ file }) => file);
}

function parsed(line: string): Note[] {
  try {
    return line.startsWith('{"kind"') ? [JSON.parse(line)] : [];
  } catch {
    // A hook was stopped in the middle of this line.
    return [];
  }
}

/** The prompts before the latest task are passed over, which keeps a long conversation quick. */
export function readNotes(file: string): Note[] {
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : [];
  const start = lines.findLastIndex((line) => line.startsWith(TASK_START));
  return lines.filter((line, place) => place >= start || !line.startsWith(PROMPT_START)).flatMap(parsed);
}

/** One write, which begins its own line whatever came before. A prompt's note must begin with `kind` and `as`. */
export function appendNotes(file: string, notes: readonly Note[]): void {
  const text = notes.map((note) => `\n${JSON.stringify(note)}`).join('');
  const append = (): void => fs.writeFileSync(file, text, { flag: 'a', mode: 0o600, encoding: 'utf8' });
  try {
    append();
  } catch (error) {
    if (!isMissing(error)) throw error;
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    append();
  }
}
