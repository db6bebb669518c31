import type { Dialect } from '../hosts/dialects.js';
import type { Fields } from '../hosts/records.js';
import type { Context } from '../store/context.js';
import { appendNotes, type Note, type NotedSkill, notesFile, type PromptNote, readNotes } from './notes.js';

/** One hook event: who sent it, and in which conversation. */
export interface Occasion {
  context: Context;
  dialect: Dialect;
  conversation: Conversation;
  bySubagent: boolean;
  /** The event as the host sent it. */
  sent?: Fields;
}

/** A prompt that asked for work, with its follow-ups. */
export interface Task extends Pick<PromptNote, 'terms' | 'matches' | 'binds'> {
  /** The skills that it has had at hand, whether loaded in it or before. */
  skills: NotedSkill[];
  marks: Note['kind'][];
  /** For each call that was denied, the model's reply that made it, where that is known. */
  denials: (string | undefined)[];
}

export const isAmong = (skills: readonly NotedSkill[], { likeness }: NotedSkill): boolean =>
  skills.some((other) => other.likeness === likeness);

const without = (skills: readonly NotedSkill[], skill: NotedSkill): NotedSkill[] =>
  skills.filter((other) => !isAmong([skill], other));

/** Where a conversation stands, by its notes. One without a file remembers nothing, and so is never gated. */
export class Conversation {
  task?: Task;
  /** The latest prompt. */
  prompt?: PromptNote;
  /** The latest prompt that brought up a subject. */
  subject?: PromptNote;
  /** The skills whose text the agent has. */
  loaded: NotedSkill[] = [];
  /** Those too whose text a compaction took. */
  used: NotedSkill[] = [];
  isMemoryShown = false;
  hasRecommended = false;
  private readonly unsaved: Note[] = [];

  constructor(readonly file?: string) {
    for (const note of file ? readNotes(file) : []) this.take(note);
  }

  static of(context: Context, { host }: Dialect, id: string | undefined): Conversation {
    return new Conversation(id ? notesFile(context, host, id) : undefined);
  }

  /** The task that the agent is working on, which it is not while it answers a simple prompt. */
  get activeTask(): Task | undefined {
    return this.prompt?.as === 'simple' ? undefined : this.task;
  }

  note(note: Note): void {
    this.take(note);
    this.unsaved.push(note);
  }

  save(): void {
    if (this.file && this.unsaved.length > 0) appendNotes(this.file, this.unsaved.splice(0));
  }

  private take(note: Note): void {
    if (note.kind === 'prompt') this.takePrompt(note);
    else if (note.kind === 'loaded') this.takeLoad(note.skill, note.bySubagent);
    else if (note.kind === 'load-failed') this.dropLoad(note.skill);
    else if (note.kind === 'denied') this.task?.denials.push(note.reply);
    else if (note.kind === 'memory-shown') this.isMemoryShown = true;
    else if (note.kind === 'recommended') this.hasRecommended = true;
    else if (note.kind === 'compacted') this.loaded = [];
    else if (note.kind === 'cleared') this.clear();
    else this.task?.marks.push(note.kind);
  }

  private takePrompt(note: PromptNote): void {
    const { as, terms, matches, binds } = note;
    this.prompt = note;
    if (as !== 'follow-up' && terms.length > 0) this.subject = note;
    if (as === 'task')
      this.task = { terms, matches: [...matches], binds, skills: [...this.loaded], marks: [], denials: [] };
    if (as === 'follow-up') this.task?.matches.push(...matches);
  }

  private takeLoad(skill: NotedSkill, bySubagent = false): void {
    this.task?.skills.push(skill);
    if (bySubagent) return;
    this.loaded.push(skill);
    this.used = [...without(this.used, skill), skill];
  }

  private dropLoad(skill: NotedSkill): void {
    this.loaded = without(this.loaded, skill);
    this.used = without(this.used, skill);
    if (this.task) this.task.skills = without(this.task.skills, skill);
  }

  private clear(): void {
    this.task = this.prompt = this.subject = undefined;
    this.isMemoryShown = this.hasRecommended = false;
    this.loaded = [];
    this.used = [];
  }
}
