// Cuts transcripts into tasks as the gate would, and keeps of each only what the agent was seen to do.
import { isChanging, isDecline, isSearch } from '../../gate/effects.js';
import { changesSubject, kindOf, type Ruling } from '../../gate/kind.js';
import { requestIn } from '../../hosts/dialects.js';
import type { Conversation, SkillLoad, TranscriptEvent } from '../../hosts/events.js';
import { termsToStore } from '../../routing/ranker/query.js';
import { type Task, tasksOf } from '../../transcripts/tasks.js';
import type { Ranker, Ranks } from './ranking.js';
import { type Recommendation, recommendationsIn } from './recommendations.js';

/** One task, with its follow-ups and its subagents. */
export interface Work {
  conversation: Conversation;
  at: number;
  prompt: string;
  terms: string[];
  /** Of the prompt and each follow-up, over today's library. */
  routes: Ranks[];
  /** The names that our hook offered at the time. */
  offered: string[];
  loads: (SkillLoad & { at: number; failed: boolean })[];
  /** The files, and commands that may name files, with which the agent read a memory file. */
  reads: string[];
  hasSearched: boolean;
  hasDeclined: boolean;
  firstChangeAt?: number;
  recommendations: Recommendation[];
  /** The work before it in its conversation, simple prompts included. */
  previous?: Work;
  isSimple: boolean;
}

const MAY_NAME_MEMORY = /\.md\b|\.cursorrules/i;
const MAX_READ_LENGTH = 1000;
const MAX_PROMPT_LENGTH = 500;

function observeCall(work: Work, call: Extract<TranscriptEvent, { kind: 'call' }>): void {
  const { at, action, target, outcome, loads } = call;
  if (outcome === 'failed' && action !== 'shell')
    work.loads.push(...loads.map((load) => ({ ...load, at, failed: true })));
  if (outcome === 'failed' || outcome === 'denied') return;
  work.hasSearched ||= isSearch(call);
  work.hasDeclined ||= isDecline(call);
  if (isChanging(call.conversation.host, call)) work.firstChangeAt = Math.min(at, work.firstChangeAt ?? at);
  else if (MAY_NAME_MEMORY.test(target)) work.reads.push(target.slice(0, MAX_READ_LENGTH).replaceAll('\\', '/'));
}

function observe(work: Work, events: readonly TranscriptEvent[]): void {
  for (const event of events) {
    if (event.kind === 'call') observeCall(work, event);
    else if (event.kind === 'offer') work.offered.push(...event.skills);
    else if (event.kind === 'use') work.loads.push({ ...event, failed: false });
    else if (event.kind === 'reply') work.recommendations.push(...recommendationsIn(event.text));
  }
}

function newWork({ events: [{ conversation, at }] }: Task, prompt: string, more: Partial<Work> = {}): Work {
  const seen = { offered: [], loads: [], reads: [], hasSearched: false, hasDeclined: false, recommendations: [] };
  const text = prompt.slice(0, MAX_PROMPT_LENGTH);
  return { conversation, at, prompt: text, terms: [], routes: [], isSimple: false, ...seen, ...more };
}

export function* ancestry(work: Work | undefined): Generator<Work> {
  for (let earlier = work; earlier; earlier = earlier.previous) yield earlier;
}

function latestTask(work: Work | undefined, before = Number.POSITIVE_INFINITY): Work | undefined {
  for (const earlier of ancestry(work)) if (!earlier.isSimple && earlier.at <= before) return earlier;
  return undefined;
}

/** The work that a prompt begins or carries on. */
function workFor(turn: Task, text: string, previous: Work | undefined, rank: Ranker, rulings: readonly Ruling[]): Work {
  const request = requestIn(text);
  const task = latestTask(previous);
  if (request === undefined) {
    const isSimple = !turn.events.some((event) => event.kind === 'use' && event.route === 'typed');
    return newWork(turn, text, { previous, isSimple });
  }
  const terms = termsToStore(request);
  const kind = kindOf(request, terms, { rulings, hasTask: task !== undefined });
  if (kind === 'simple') return newWork(turn, text, { previous, isSimple: true });
  const { host, project } = turn.events[0].conversation;
  const lastTask = kind === 'task' ? undefined : task?.terms;
  const route = rank(request, project, { host: host === 'other' ? undefined : host, lastTask });
  const best = route.matches.find(({ offered }) => offered)?.name;
  const earlier = task?.routes.flatMap(({ matches }) => matches.flatMap(({ name, offered }) => (offered ? name : [])));
  if (kind === 'task' || !task || changesSubject(terms, { best, confidence: route.confidence }, earlier ?? []))
    return newWork(turn, text, { previous, terms, routes: [route] });
  task.routes.push(route);
  return task;
}

/** The tasks in the events, oldest first. */
export function workIn(events: Iterable<TranscriptEvent>, rank: Ranker, rulings: readonly Ruling[]): Work[] {
  const latest = new Map<string, Work>();
  const all = new Set<Work>();
  const delegated: [parent: string, seen: Work][] = [];
  for (const turn of tasksOf(events)) {
    const { host, id, parent } = turn.events[0].conversation;
    if (parent?.link === 'subagent' || !turn.prompt) {
      const seen = newWork(turn, '');
      observe(seen, turn.events);
      delegated.push([`${host} ${parent?.link === 'subagent' ? parent.id : id}`, seen]);
      continue;
    }
    const previous = latest.get(`${host} ${id}`) ?? latest.get(`${host} ${parent?.id}`);
    const work = workFor(turn, turn.prompt.text, previous, rank, rulings);
    observe(work, turn.events);
    latest.set(`${host} ${id}`, all.has(work) ? (previous ?? work) : work);
    all.add(work);
  }
  // Only now, since a subagent's transcript may be read before its parent's.
  for (const [key, { at, loads, reads, hasSearched, hasDeclined }] of delegated) {
    const task = latestTask(latest.get(key), at);
    if (!task) continue;
    task.loads.push(...loads);
    task.reads.push(...reads);
    task.hasSearched ||= hasSearched;
    task.hasDeclined ||= hasDeclined;
  }
  return [...all].filter((work) => !work.isSimple || work.recommendations.length > 0).sort((a, b) => a.at - b.at);
}
