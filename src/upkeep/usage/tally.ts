import type { SkillLoad, TranscriptEvent } from '../../hosts/events.js';
import { hashName } from '../../text/hash.js';
import { hasDrifted, type Reading, unreadable } from '../../transcripts/health.js';
import { hasLoaded } from '../../transcripts/loads.js';
import { type Admitter, admitter, guardsProjects, type Privacy } from '../../transcripts/privacy.js';
import { type Bookmark, canResume, newBookmark, readSource } from '../../transcripts/read-source.js';
import type { Source } from '../../transcripts/sources.js';
import type { Facts, SpanFact, UseFact } from './facts.js';

/** What has happened since the last prompt. */
interface Turn {
  conversation: string;
  offer: string;
  loaded: string[];
  latest?: UseFact;
}

/** Where the tally of a source stopped. */
export interface Place {
  bookmark: Bookmark;
  turn: Turn;
}

export interface Tally {
  facts: Facts;
  reading: Reading;
  /** Absent where it would name a project that must leave no trace. The source is then read again if it changes. */
  place?: Place;
}

const newTurn = (conversation = ''): Turn => ({ conversation, offer: '', loaded: [] });

const idOf = ({ id, conversation }: TranscriptEvent): string => hashName(`${conversation.host} ${id}`);

function useOf(event: TranscriptEvent, { skill, folder = '', route }: SkillLoad, { offer }: Turn): UseFact {
  const { host, project } = event.conversation;
  return { id: idOf(event), at: event.at, host, project, skill, folder, route, offer, failures: 0, refused: 0 };
}

function count(event: TranscriptEvent, turn: Turn, { uses, offers }: Facts): void {
  if (event.kind === 'offer') {
    const { host, project } = event.conversation;
    turn.offer = idOf(event);
    for (const skill of event.skills) offers.push({ id: turn.offer, at: event.at, host, project, skill });
  } else if (event.kind === 'use') {
    const name = event.skill.slice(event.skill.lastIndexOf(':') + 1);
    // Agents read a long file in pages, and read what the user has just loaded for them.
    if (event.route === 'read' && turn.loaded.includes(name)) return;
    turn.loaded.push(name);
    turn.latest = useOf(event, event, turn);
    uses.push(turn.latest);
  } else if (event.kind === 'call') {
    const loaded = event.loads.flatMap((load) => (hasLoaded(load, event.outcome) ? load.skill : []));
    for (const load of event.loads)
      if (!loaded.includes(load.skill)) uses.push({ ...useOf(event, load, turn), refused: 1 });
    if (!turn.latest || event.outcome !== 'failed') return;
    turn.latest.failures += 1;
    if (uses.at(-1) !== turn.latest) uses.push(turn.latest);
  }
}

/** `project` is as much of the conversation's own as may be stored. */
function widen(
  spans: Map<string, SpanFact>,
  { conversation, at }: TranscriptEvent,
  sight: SpanFact['sight'],
  project: string,
): void {
  const { host } = conversation;
  const key = `${host} ${conversation.id} ${sight} ${conversation.project}`;
  const span = spans.get(key) ?? { id: hashName(key), host, project, first: at, last: at, sight };
  spans.set(key, span);
  span.first = Math.min(span.first, at);
  span.last = Math.max(span.last, at);
}

export interface TallyJob {
  source: Source;
  /** Where the last scan stopped. */
  place?: Place;
}

/** An admitter remembers each project, which many sources share. */
const admitters = new WeakMap<Privacy, Admitter>();

/** Counts what is new in one source. Trouble with it is a value, and what was counted before the trouble stands. */
export function tallySource(
  { source, place: earlier }: TallyJob,
  { privacy, skim }: { privacy: Privacy; skim: boolean },
): Tally {
  const admit = admitters.get(privacy) ?? admitter(privacy);
  admitters.set(privacy, admit);
  const followsMoves = guardsProjects(privacy);
  const facts: Facts = { uses: [], offers: [], spans: [] };
  const spans = new Map<string, SpanFact>();
  let place: Place = { bookmark: newBookmark(), turn: newTurn() };
  let trouble: Reading['trouble'];
  try {
    if (earlier && canResume(source, earlier.bookmark)) place = earlier;
    for (const event of readSource(source, { texts: [], skim, followsMoves }, place.bookmark)) {
      const { conversation } = event;
      if (event.kind === 'prompt' || conversation.id !== place.turn.conversation) place.turn = newTurn(conversation.id);
      const { project } = conversation;
      const admission = admit(project, event.at, event.cwd);
      if (admission === 'excluded')
        widen(spans, event, 'excluded', admit(project, event.at) === 'admitted' ? project : '');
      if (admission !== 'admitted') continue;
      widen(spans, event, 'read', project);
      // A call that still waits for its result comes again in the next scan, so it must leave the turn as it is.
      const isWaiting = place.bookmark.assembly.pending.some(({ call }) => call.id === event.id);
      count(event, isWaiting ? structuredClone(place.turn) : place.turn, facts);
    }
  } catch (error) {
    trouble = unreadable(source.file, error);
  }
  // A database's conversations are read again from their start, so no turn goes on.
  if (source.container === 'database') place.turn = newTurn();
  const { health, conversation, at, cwd, pending } = place.bookmark.assembly;
  const isOpenIn = (folder?: string): boolean =>
    !conversation || admit(conversation.project, at, folder) === 'admitted';
  const sight = (trouble || hasDrifted(health)) && isOpenIn() ? 'unclear' : undefined;
  const { file, host, changed } = source;
  facts.spans = [...spans.values()];
  if (sight) facts.spans.push({ id: source.id, host, project: '', first: changed, last: changed, sight });
  const mayBeKept = isOpenIn(cwd) && pending.every(({ call }) => isOpenIn(call.cwd));
  return { facts, reading: { file, host, health, trouble }, place: mayBeKept ? place : undefined };
}
