import { type Answer, commandIn, requestIn } from '../hosts/dialects.js';
import type { OpenIndex } from '../routing/index/snapshot.js';
import { labelOf, MAX_OFFER_LENGTH } from '../routing/offer.js';
import { termsToStore } from '../routing/ranker/query.js';
import { type Fit, findFit, indexForPrompt, offerOf } from '../routing/suggest.js';
import { worksIn } from '../settings/pause.js';
import { resolvePath } from '../store/context.js';
import { count } from '../text/format.js';
import { isWithin } from '../transcripts/privacy.js';
import { Conversation, isAmong, type Occasion } from './conversation.js';
import { correctionIn } from './correction.js';
import { mayBind, noted } from './identify.js';
import { changesSubject, kindOf, readRulings, SURE } from './kind.js';
import { memoryOf, memoryPointer } from './memory.js';
import { type PromptKind, soundsLikeFailure } from './prompt-kind.js';
import { recommendOnce } from './recommend.js';
import { orderToLoad, skillsTyped, type Typed } from './typed.js';

/** What was made of a prompt. */
interface Reading extends Fit {
  kind: PromptKind;
  terms: string[];
  index: OpenIndex;
}

async function read({ context, dialect, conversation }: Occasion, index: OpenIndex, request: string): Promise<Reading> {
  const { task } = conversation;
  const terms = termsToStore(request);
  const kind = kindOf(request, terms, { rulings: readRulings(context), hasTask: task !== undefined });
  const fit = await findFit(context, dialect, index, request, { lastTask: kind === 'task' ? undefined : task?.terms });
  const earlier = task?.matches.map(({ name }) => name) ?? [];
  const isNew = kind === 'follow-up' && changesSubject(terms, { ...fit, best: fit.skills[0]?.name }, earlier);
  return { ...fit, terms, kind: isNew ? 'task' : kind };
}

/** Nothing that the user says in such a project is kept. */
function isExcluded({ context }: Occasion, { snapshot }: OpenIndex): boolean {
  const { exclude } = snapshot.settings.transcripts;
  if (exclude.length === 0) return false;
  const patterns = exclude.map((typed) =>
    typed.startsWith('*') ? typed : resolvePath({ ...context, cwd: context.userHome }, typed),
  );
  return worksIn(context, exclude) || isWithin(patterns, context.cwd);
}

/** A skill that the user `named` passes the gate like a match. */
function notePrompt(
  occasion: Occasion,
  { kind, terms, skills, confidence, index }: Reading,
  named: Reading['skills'] = [],
): void {
  const [best] = skills;
  occasion.conversation.note({
    kind: 'prompt',
    as: kind,
    folder: occasion.context.cwd,
    terms: isExcluded(occasion, index) ? [] : terms,
    matches: [...named, ...skills].map(noted),
    binds: best !== undefined && confidence >= SURE && mayBind(occasion.context, index, best),
  });
}

/** Notes the typed skills that the host loads, and gives the orders to load the others. */
function takeTyped(occasion: Occasion, index: OpenIndex, { loaded, awaited }: Typed): string[] {
  for (const skill of loaded) occasion.conversation.note({ kind: 'loaded', skill });
  return awaited.map((skill) => orderToLoad(occasion, index, skill));
}

/** A command that the user typed is their own choice of skill, and nothing of ours gates it. */
function onCommand(occasion: Occasion, index: OpenIndex, typed: Typed, prompt: string): Answer {
  const isSkill = typed.loaded.length + typed.awaited.length > 0;
  const terms = isSkill ? termsToStore(prompt) : [];
  notePrompt(occasion, { kind: isSkill ? 'task' : 'simple', terms, skills: [], confidence: 0, index });
  return { context: takeTyped(occasion, index, typed).join('\n') || undefined };
}

/** The memory files to point to: none after the conversation's first task. */
function memoryToShow({ context, dialect, conversation }: Occasion, { kind, index }: Reading): string[] {
  if (kind !== 'task' || conversation.isMemoryShown || !index.snapshot.settings.gate.memory) return [];
  // What the user wrote for other agents is not for a chat group.
  if (dialect.hearsStrangers) return [];
  const { unloaded } = memoryOf(context, dialect.host);
  if (unloaded.length > 0) conversation.note({ kind: 'memory-shown' });
  return unloaded;
}

function summaryOf({ skills, index }: Reading, memory: readonly string[]): string {
  const checked = `memory checked (${memory.length > 0 ? `${count(memory.length, 'file')} to read` : 'nothing new'})`;
  const parts = [
    index.snapshot.settings.gate.memory ? checked : 'memory not checked',
    `${count(skills.length, 'skill')} matched`,
    `chosen: ${skills[0] ? labelOf(skills[0].name) : 'none'}`,
  ];
  return `Skillwright: ${parts.join('; ')}.`;
}

/** The task for which the catalogue should be searched: one that nothing fits, or one whose skill has failed. */
function unservedTask({ task }: Conversation, { kind, skills }: Reading, request: string): string | undefined {
  const hasUsedMatch = task?.matches.some((match) => isAmong(task.skills, match));
  if (task && hasUsedMatch && soundsLikeFailure(request)) return task.terms.join(' ');
  return kind === 'task' && skills.length === 0 ? request : undefined;
}

async function onRequest(occasion: Occasion, index: OpenIndex, typed: Typed, request: string): Promise<Answer> {
  const { context, dialect, conversation, bySubagent } = occasion;
  const correction = await correctionIn(occasion, index, request);
  const reading: Reading = correction ? { ...correction, kind: 'task' } : await read(occasion, index, request);
  const unserved = bySubagent || typed.awaited[0] ? undefined : unservedTask(conversation, reading, request);
  notePrompt(occasion, reading, typed.awaited);
  if (correction) conversation.note({ kind: 'corrected' });
  const orders = takeTyped(occasion, index, typed);

  const memory = bySubagent ? [] : memoryToShow(occasion, reading);
  const closing = [...orders, unserved && recommendOnce(occasion, index, unserved), memoryPointer(memory)].filter(
    Boolean,
  );
  const limit = MAX_OFFER_LENGTH - closing.reduce((sum, part = '') => sum + part.length + 1, 0);
  const loaded = [...conversation.loaded, ...typed.awaited.map(noted)];
  const offer = offerOf(context, dialect, reading.index, reading.skills, {
    limit,
    isNew: (skill) => !isAmong(loaded, noted(skill)),
  });
  if (reading.index !== index) reading.index.close();
  const hasSummary = index.snapshot.settings.gate.summary && reading.kind === 'task' && !bySubagent;
  return {
    context: [offer, ...closing].filter(Boolean).join('\n') || undefined,
    notice: hasSummary ? summaryOf(reading, memory) : undefined,
  };
}

export async function onPrompt(given: Occasion, prompt: string): Promise<Answer | undefined> {
  // What an agent asks of its subagent is part of the task, and gets only an offer.
  const occasion = given.bySubagent ? { ...given, conversation: new Conversation() } : given;
  const { context, dialect, bySubagent } = occasion;
  const [command, request] = [commandIn(prompt), requestIn(prompt)];
  const index = command || request ? await indexForPrompt(context, dialect) : undefined;
  if (!index) return undefined;
  try {
    const typed = bySubagent ? { loaded: [], awaited: [] } : skillsTyped(occasion, index, request ?? prompt, command);
    return request ? await onRequest(occasion, index, typed, request) : onCommand(occasion, index, typed, prompt);
  } finally {
    index.close();
  }
}
