// Reads the history into what mining needs of each task.
import { stripVTControlCharacters } from 'node:util';
import type { Conversation, Origin, TranscriptEvent } from '../../hosts/events.js';
import { loadSettings } from '../../settings/load.js';
import { isProtectedJob } from '../../settings/protection.js';
import type { Context } from '../../store/context.js';
import type { Diagnostic } from '../../store/errors.js';
import { environmentRedactor } from '../../text/environment.js';
import { oneLine, shorten } from '../../text/format.js';
import { hashText } from '../../text/hash.js';
import { groupBy } from '../../text/tally.js';
import { type HistoryOptions, readHistory } from '../../transcripts/history.js';
import type { Period } from '../../transcripts/period.js';
import { type Task, tasksOf } from '../../transcripts/tasks.js';
import { readJobs } from '../../upkeep/gc/jobs.js';
import type { Blanking } from '../home-paths.js';
import { seenFrom, withoutPrivate } from '../private-text.js';
import { Unions } from '../sets.js';
import { topicsOf } from '../wording.js';
import type { Reach } from './reach.js';
import { type Step, stepsOf, withTrialsAsRoutine } from './steps.js';
import { generaliseSubjects } from './subjects.js';

/** One request, and what the agent did about it. */
export interface Work {
  /** Digits only: it is stored as a key, and the redactor would blank the value of one that ended in `pwd`. */
  id: string;
  host: Origin;
  project: string;
  /** The user's home folder. */
  userHome: string;
  conversation: string;
  /** The same for a conversation, its forks and its subagents. */
  family: string;
  at: number;
  prompt: string;
  topics: string[];
  steps: Step[];
  /** The names of the installed skills that it loaded, in order. */
  skills: string[];
  calls: number;
  seconds: number;
}

export interface WorkHistory {
  /** Oldest first. Each ran a tool or loaded a skill. */
  works: Work[];
  /** The ids of the tasks that were read, with those of protected jobs. */
  read: string[];
  counts: { tasks: number; withTools: number; protected: number };
  diagnostics: Diagnostic[];
}

const MAX_PROMPT_LENGTH = 1000;
const MAX_STEPS = 100;
/** A longer pause is a person away from the desk. */
const MAX_PAUSE_MS = 300_000;
const GO_AHEAD =
  /^(?:(?:y|yes|yep|yeah|ok|okay|sure|please|go|ahead|on|do|it|that|continue|proceed|try|again|retry|looks|sounds|good|lgtm|好的?|是的?|可以|行|继续|重试|吧)[\s\p{P}]*){1,5}$/iu;

const keyOf = (host: Origin, id: string): string => `${host} ${id}`;

/** A host names the job that a conversation ran for. A crontab does not, but its line holds the prompt. */
function protectedJobTest(context: Context): (conversation: Conversation, prompt: string) => boolean {
  const settings = loadSettings(context);
  const jobs =
    settings.protected.jobs.length > 0 ? readJobs(context).jobs.filter((job) => isProtectedJob(settings, job)) : [];
  return ({ job: id, headless }, prompt) =>
    id === undefined
      ? headless === true && prompt !== '' && jobs.some(({ text }) => oneLine(text).includes(prompt))
      : jobs.some((job) => job.id === id) || isProtectedJob(settings, { id, name: id, source: '' });
}

function workOf(
  { prompt: asked, events }: Task,
  reach: Reach,
  userHome: string,
  clean: (text: string) => string,
): Work {
  const [{ id, at, conversation }] = events;
  const { host, project } = conversation;
  const calls = events
    .filter((event) => event.kind === 'call')
    .map((call) => ({
      ...call,
      target: clean(call.target),
      output: call.output && clean(call.output),
      folder: call.cwd === project ? undefined : call.cwd,
    }));
  const skills = events.flatMap((event) => {
    const skill = event.kind === 'use' ? reach.identify({ ...conversation, ...event }) : undefined;
    return skill ? [skill.name] : [];
  });
  const pauseBefore = (event: TranscriptEvent, place: number): number =>
    Math.min(MAX_PAUSE_MS, Math.max(0, event.at - (events[place - 1] ?? event).at));
  const prompt = shorten(clean(asked?.text ?? ''), MAX_PROMPT_LENGTH);
  return {
    ...{
      id: String(hashText(keyOf(host, id))),
      host,
      project,
      userHome,
      conversation: keyOf(host, conversation.id),
      family: '',
      at,
    },
    ...{ prompt, topics: [], steps: calls.flatMap(stepsOf).slice(0, MAX_STEPS), skills, calls: calls.length },
    seconds: events.reduce((sum, event, place) => sum + pauseBefore(event, place), 0) / 1000,
  };
}

function absorb(work: Work, { steps, skills, calls, seconds }: Work): void {
  work.steps = [...work.steps, ...steps].slice(0, MAX_STEPS);
  work.skills.push(...skills);
  work.calls += calls;
  work.seconds += seconds;
}

/** What a subagent did belongs to the request that its parent was working on. */
function creditParents(works: readonly Work[], delegated: readonly [parent: string, work: Work][]): void {
  const byConversation = groupBy(works, ({ conversation }) => conversation);
  for (const [parent, work] of delegated) {
    const request = byConversation.get(parent)?.findLast(({ at }) => at <= work.at);
    if (request) absorb(request, work);
  }
}

export function readWork(context: Context, reach: Reach, options: HistoryOptions & Period): WorkHistory {
  const history = readHistory(context, {
    ...options,
    changedSince: options.since,
    texts: ['prompt', 'input', 'output'],
  });
  const isProtected = protectedJobTest(context);
  const withoutKeys = environmentRedactor(context.env);
  const clean = (text: string): string => withoutKeys(stripVTControlCharacters(text));
  const [all, delegated]: [Work[], [string, Work][]] = [[], []];
  const [families, conversations, barred] = [new Unions(), new Set<Conversation>(), new Set<string>()];
  for (const task of tasksOf(history.events)) {
    const [{ at, conversation }] = task.events;
    if (at < options.since || at >= options.until) continue;
    const work = workOf(task, reach, context.userHome, clean);
    const last = all.at(-1);
    conversations.add(conversation);
    if (isProtected(conversation, work.prompt)) barred.add(work.conversation);
    if (conversation.parent?.link === 'subagent') delegated.push([keyOf(work.host, conversation.parent.id), work]);
    else if (last?.conversation === work.conversation && (!work.prompt || GO_AHEAD.test(work.prompt)))
      absorb(last, work);
    else all.push(work);
  }
  for (const { host, id, parent } of conversations) if (parent) families.join(keyOf(host, id), keyOf(host, parent.id));
  creditParents(all, delegated);

  const barredFamilies = new Set([...barred].map((key) => families.rootOf(key)));
  for (const work of all) work.family = families.rootOf(work.conversation);
  const active = all.filter(({ calls, skills }) => calls > 0 || skills.length > 0);
  const works = active.filter(({ family }) => !barredFamilies.has(family)).sort((a, b) => a.at - b.at);
  for (const work of works) {
    work.topics = topicsOf(work.prompt);
    work.steps = withTrialsAsRoutine(work.steps);
  }
  generaliseSubjects(works);
  const counts = { tasks: all.length, withTools: active.length, protected: active.length - works.length };
  return { works, read: all.map(({ id }) => id), counts, diagnostics: history.diagnostics() };
}

/** A text of the task as it may be stored. */
export const blanked = (work: Work, text: string, blanking?: Blanking): string =>
  withoutPrivate(seenFrom(work, text), [], blanking);

const FORMS = { command: 'command', edit: 'path', tool: 'prose' } as const;

/** The same for one of its steps. */
export const blankedStep = (work: Work, { kind, text }: Step, blanking?: Blanking): string =>
  blanked(work, text, { ...blanking, form: FORMS[kind] });

export const conversationsIn = (works: readonly Work[]): number => new Set(works.map(({ family }) => family)).size;
