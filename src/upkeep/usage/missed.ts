import { isWithin } from '../../files/recorded.js';
import { requestIn } from '../../hosts/dialects.js';
import type { Origin, TranscriptEvent } from '../../hosts/events.js';
import { loadLibrary } from '../../library/library.js';
import { type Match, openRouter } from '../../routing/router.js';
import type { Context } from '../../store/context.js';
import type { Diagnostic } from '../../store/errors.js';
import { shorten } from '../../text/format.js';
import { isoTime } from '../../text/time.js';
import { readHistory } from '../../transcripts/history.js';
import { parsePeriod } from '../../transcripts/period.js';
import { type Task, tasksOf } from '../../transcripts/tasks.js';
import { projectsToReport, type UsageFilter } from './filter.js';
import { SkillDirectory } from './identify.js';
import { outOfReachTest } from './reach.js';
import { type ScanOptions, withUsage } from './scan.js';
import { knownProjects } from './store.js';

/** A task that a skill fits, in which no fitting skill was loaded. */
export interface Miss {
  /** ISO 8601. */
  at: string;
  host: Origin;
  project: string;
  conversation: string;
  prompt: string;
  skill: string;
  skillId: string;
  score: number;
  why: string;
  /** Whether our hook offered that skill at the time. */
  offered: boolean;
}

const MAX_PROMPT_LENGTH = 500;
const MAX_ROUTES_REMEMBERED = 10_000;

function missOf({ events }: Task, prompt: string, best: Match): Miss {
  const [{ at, conversation }] = events;
  const { host, project, id } = conversation;
  const offered = events.some((event) => event.kind === 'offer' && event.skills.includes(best.name));
  const match = { skill: best.name, skillId: best.id, score: best.score, why: best.why };
  return {
    at: isoTime(at),
    host,
    project,
    conversation: id,
    prompt: shorten(prompt, MAX_PROMPT_LENGTH),
    ...match,
    offered,
  };
}

/** When each skill was first loaded in each conversation. A subagent works for the conversation that started it. */
class Loads {
  private readonly times = new Map<string, number>();

  constructor(private readonly directory: SkillDirectory) {}

  note(event: TranscriptEvent): void {
    if (event.kind !== 'use') return;
    const { id, parent } = event.conversation;
    for (const skill of this.directory.candidates({ ...event.conversation, ...event })) {
      const key = `${parent?.link === 'subagent' ? parent.id : id} ${skill.id}`;
      this.times.set(key, Math.min(event.at, this.times.get(key) ?? event.at));
    }
  }

  /** Whether the skill was loaded by the time of this event. A fork has what its original had. */
  has(skillId: string, { conversation, at }: Pick<TranscriptEvent, 'conversation' | 'at'>): boolean {
    return [conversation.id, conversation.parent?.id].some(
      (id) => (this.times.get(`${id} ${skillId}`) ?? at + 1) <= at,
    );
  }
}

/** Routes past prompts over today's library. Prompts are never stored, so it sees only transcripts that still exist. */
export async function findMissed(
  context: Context,
  options: UsageFilter & ScanOptions = {},
): Promise<{ missed: Miss[]; tasks: number; diagnostics: Diagnostic[] }> {
  const { since, until } = parsePeriod(options, context.now());
  const typed = options.project;
  const projects = await withUsage(context, options, (store) =>
    typed === undefined ? undefined : projectsToReport(context, typed, knownProjects(store)),
  );
  const router = await openRouter(context);
  const { skills } = loadLibrary(context);
  const loads = new Loads(new SkillDirectory(context, skills));
  const byId = new Map(skills.map((skill) => [skill.id, skill]));
  const isOutOfReach = outOfReachTest(context);
  const history = readHistory(context, { ...options, changedSince: since, texts: ['prompt'] });
  const routes = new Map<string, Match[]>();
  const fitting = (request: string, host: Origin): Match[] => {
    if (routes.size > MAX_ROUTES_REMEMBERED) routes.clear();
    const key = `${host} ${request}`;
    const matches =
      routes.get(key) ??
      router.route(request, { host: host === 'other' ? undefined : host }).matches.filter(({ offered }) => offered);
    routes.set(key, matches);
    return matches;
  };

  let tasks = 0;
  const suspects: { miss: Miss; skillIds: string[]; end: Pick<TranscriptEvent, 'conversation' | 'at'> }[] = [];
  for (const task of tasksOf(history.events)) {
    for (const event of task.events) loads.note(event);
    const [{ at, conversation }] = task.events;
    if (!task.prompt || at < since || at >= until || (projects && !isWithin(projects, conversation.project))) continue;
    tasks += 1;
    const request = requestIn(task.prompt.text);
    const wasAtHand = ({ id }: Match): boolean => !isOutOfReach(byId.get(id)?.scope, conversation.project);
    const matches = request ? fitting(request, conversation.host).filter(wasAtHand) : [];
    const end = { conversation, at: task.events.reduce((latest, event) => Math.max(latest, event.at), at) };
    if (matches[0])
      suspects.push({ miss: missOf(task, task.prompt.text, matches[0]), skillIds: matches.map(({ id }) => id), end });
  }
  router.close();
  // Only now, since a subagent's transcript may be read after its parent's.
  const missed = suspects
    .filter(({ skillIds, end }) => !skillIds.some((id) => loads.has(id, end)))
    .map(({ miss }) => miss);
  return {
    missed: missed.sort((a, b) => Date.parse(b.at) - Date.parse(a.at)),
    tasks,
    diagnostics: history.diagnostics(),
  };
}
