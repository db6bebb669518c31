import type { Conversation, Happening, SkillLoad, TranscriptEvent } from '../hosts/events.js';
import type { Fields } from '../hosts/records.js';
import { type Entry, type Memory, NEW_BOOKKEEPING, type TranscriptFormat } from '../hosts/transcript.js';
import { offeredNames } from '../routing/offer.js';
import { type Health, noHealth } from './health.js';
import { hasLoaded, judgedByOutput, skillsLoadedBy, within } from './loads.js';
import { safeInput, safeLoad, safeName, safeText } from './safe.js';

/** The kinds of text that events can carry. System, developer and reasoning text is never among them. */
export type TextKind = 'prompt' | 'reply' | 'input' | 'output';

type CallEvent = Extract<Happening, { kind: 'call' }> & Pick<TranscriptEvent, 'id' | 'at' | 'cwd'>;

/** How far the assembly of one transcript has come. It is plain data, so that a later scan can go on from it. */
export interface Assembly {
  memory: Memory;
  conversation?: Conversation;
  at: number;
  cwd?: string;
  /** Calls that wait for their result. */
  pending: { callId: string; call: CallEvent }[];
  /** Whether a skill was offered or used since the last prompt. */
  isTurnOfInterest: boolean;
  health: Health;
}

export const newAssembly = (health: Health = noHealth()): Assembly => ({
  memory: {},
  at: 0,
  pending: [],
  isTurnOfInterest: false,
  health,
});

const MAX_PENDING = 200;

/** Turns one transcript's records into events: pairs calls with results, finds uses and offers, and redacts. */
export class Assembler {
  private events: TranscriptEvent[] = [];

  constructor(
    private readonly format: TranscriptFormat,
    private readonly file: string,
    private readonly texts: readonly TextKind[],
    readonly state: Assembly,
  ) {}

  /** Whether the next record matters whatever it holds: the format is not yet proven, or a load is under way. */
  get needsEveryRecord(): boolean {
    const { health, memory, pending } = this.state;
    return !health.isAnswered || memory.held !== undefined || pending.some(({ call }) => call.loads.length > 0);
  }

  /** The events that a record completes. Undefined stands for a record that could not be parsed. */
  take(record: Fields | undefined): TranscriptEvent[] {
    const { state } = this;
    const decoded = record && this.format.decode(record, state.memory, this.file);
    if (!decoded) state.health.unknown += 1;
    else if (decoded === NEW_BOOKKEEPING) state.health.harmless += 1;
    else if (decoded.entries.length > 0) state.health.understood += 1;
    state.at = decoded?.at ?? state.at;
    if (decoded?.cwd && decoded.cwd !== state.cwd) state.cwd = safeName(decoded.cwd);
    for (const entry of decoded?.entries ?? []) this.accept(entry, decoded?.id ?? '');
    return this.drain();
  }

  /** The calls that have no result so far. They stay pending, since the host may still be writing. */
  unanswered(): TranscriptEvent[] {
    for (const { call } of this.state.pending) this.emitCall({ ...call });
    return this.drain();
  }

  private drain(): TranscriptEvent[] {
    const { events } = this;
    this.events = [];
    return events;
  }

  private accept(entry: Entry, id: string): void {
    const { at } = this.state;
    if (entry.kind === 'conversation') this.enter(entry);
    else if (entry.kind === 'call') this.begin(entry, id);
    else if (entry.kind === 'result') this.settle(entry, id);
    else if (entry.kind === 'context') this.offer(offeredNames(entry.text), id);
    else if (entry.kind === 'offer') this.offer(entry.skills, id);
    else if (entry.kind === 'use') this.emitUse(safeLoad(entry), id, at);
    else if (entry.kind === 'prompt' || entry.kind === 'reply') this.say(entry.kind, entry.text, id);
    else if (entry.kind === 'misread') this.misread();
    else this.emit(entry, id, at);
  }

  private misread(): void {
    this.state.health.misread += 1;
    this.state.health.unknown += 1;
  }

  private offer(names: readonly string[], id: string): void {
    if (names.length > 0) this.emit({ kind: 'offer', skills: names.map(safeName) }, id, this.state.at);
  }

  private say(kind: 'prompt' | 'reply', text: string, id: string): void {
    if (!text) return;
    if (kind === 'prompt') this.endTurn();
    this.emit({ kind, text: this.text(kind, text) }, id, this.state.at);
  }

  private enter({ kind: _, host = this.format.host, ...known }: Extract<Entry, { kind: 'conversation' }>): void {
    const conversation = { host, ...known, id: safeName(known.id), project: safeName(known.project) };
    if (this.state.conversation?.id === conversation.id) Object.assign(this.state.conversation, conversation);
    else this.state.conversation = conversation;
  }

  private begin(entry: Extract<Entry, { kind: 'call' }>, recordId: string): void {
    const { at, conversation, pending } = this.state;
    const { callId, action, folder } = entry;
    const here = this.state.cwd ?? conversation?.project ?? '';
    const cwd = folder && folder !== here ? safeName(within(here, folder)) : here;
    const call: CallEvent = {
      kind: 'call',
      id: `${recordId} ${callId}`,
      at,
      cwd,
      tool: safeName(entry.tool),
      action,
      target: this.text('input', entry.target),
      input: this.texts.includes('input') ? safeInput(entry.input) : undefined,
      loads: skillsLoadedBy(entry, cwd).map(safeLoad),
      outcome: 'unknown',
    };
    const oldest = pending.push({ callId, call }) > MAX_PENDING ? pending.shift() : undefined;
    if (oldest) this.emitCall(oldest.call);
  }

  private settle({ callId, outcome, output = '' }: Extract<Entry, { kind: 'result' }>, id: string): void {
    const { at, pending } = this.state;
    const place = pending.findLastIndex((waiting) => waiting.callId === callId);
    const [waiting] = place < 0 ? [] : pending.splice(place, 1);
    const result = { outcome, output: this.text('output', output) || undefined };
    if (waiting?.call.action === 'shell' && waiting.call.loads.length > 0)
      waiting.call.loads = judgedByOutput(waiting.call.loads, output);
    if (waiting) this.emitCall(Object.assign(waiting.call, result));
    // A failure counts even where its call was passed over.
    else if (outcome === 'failed')
      this.emit({ kind: 'call', tool: '', action: 'other', target: '', loads: [], ...result }, id, at);
  }

  private endTurn(): void {
    for (const { call } of this.state.pending.splice(0)) this.emitCall(call);
    this.state.isTurnOfInterest = false;
  }

  private emitCall(call: CallEvent): void {
    this.emit(call, call.id, call.at, call.cwd);
    for (const load of call.loads) if (hasLoaded(load, call.outcome)) this.emitUse(load, call.id, call.at, call.cwd);
  }

  private emitUse({ skill, route, folder }: SkillLoad, id: string, at: number, cwd?: string): void {
    this.emit({ kind: 'use', skill, route, folder }, id, at, cwd);
  }

  /** It takes the object over: a copy of every event would cost more than parsing it. */
  private emit(happening: Happening, id: string, at: number, cwd = this.state.cwd): void {
    const { state } = this;
    // An event without a time cannot be placed, so it counts as not understood.
    if (at === 0) {
      state.health.unknown += 1;
      return;
    }
    if (happening.kind === 'use' || happening.kind === 'offer') state.isTurnOfInterest = true;
    if (happening.kind !== 'prompt' && happening.kind !== 'offer') state.health.isAnswered = true;
    state.conversation ??= { host: this.format.host, id: '', project: '' };
    this.events.push(Object.assign(happening, { id, at, cwd, conversation: state.conversation }));
  }

  private text(kind: TextKind, text: string): string {
    return this.texts.includes(kind) ? safeText(text) : '';
  }
}
