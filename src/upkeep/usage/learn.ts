// Teaches the router what the transcripts show: which skill followed which prompt, and which offers came to nothing.

import { isWithin } from '../../files/recorded.js';
import { requestIn } from '../../hosts/dialects.js';
import type { TranscriptEvent } from '../../hosts/events.js';
import { loadLibrary } from '../../library/library.js';
import { type RefreshOptions, refreshIndex } from '../../routing/index/refresh.js';
import type { OpenIndex } from '../../routing/index/snapshot.js';
import type { Example, Verdict } from '../../routing/learning/example.js';
import { addObserved, exampleOf } from '../../routing/learning/examples.js';
import { termsToStore } from '../../routing/ranker/query.js';
import { rankSkills } from '../../routing/route.js';
import type { Context } from '../../store/context.js';
import { hashName } from '../../text/hash.js';
import { readHistory } from '../../transcripts/history.js';
import { type Task, tasksOf } from '../../transcripts/tasks.js';
import { SkillDirectory } from './identify.js';

/** Skills that are loaded later in a long task follow from the work, not from the prompt. */
const FIRST_LOADS = 2;
/** One word does not say what kind of prompt it was. */
const LEAST_TERMS = 2;
const MAX_RIVALS = 3;

function loadsIn(events: readonly TranscriptEvent[], directory: SkillDirectory): { name: string; byUser: boolean }[] {
  return events.flatMap((event) => {
    if (event.kind !== 'use') return [];
    const name = directory.nameOf({ ...event.conversation, ...event });
    return name === undefined ? [] : [{ name, byUser: event.route === 'typed' || event.route === 'command' }];
  });
}

/** `loaded` are the skills that the conversation has had so far, which it need not load again. It adds to them. */
function verdictsOf({ events }: Task, directory: SkillDirectory, loaded: Set<string>): Map<string, Verdict> {
  const [skill] = events.find((event) => event.kind === 'offer')?.skills ?? [];
  const offeredFirst = skill && directory.nameOf({ ...events[0].conversation, skill });
  const verdicts = new Map<string, Verdict>();
  for (const { name, byUser } of loadsIn(events, directory)) {
    loaded.add(name);
    if (verdicts.size < FIRST_LOADS && !verdicts.has(name))
      verdicts.set(name, name === offeredFirst && !byUser ? 'taken' : 'chosen');
  }
  const wasAnswered =
    events.some(({ kind }) => kind === 'reply' || kind === 'call' || kind === 'tokens') &&
    !events.some(({ kind }) => kind === 'cancel' || kind === 'error');
  if (offeredFirst !== undefined && wasAnswered && !loaded.has(offeredFirst)) verdicts.set(offeredFirst, 'ignored');
  return verdicts;
}

/** The skills that words alone put above this one. Whatever else is known is left out, so that a second reading agrees. */
function rivalsOf({ snapshot, segments }: OpenIndex, request: string, skill: string): string[] {
  const { matches } = rankSkills({ snapshot: { ...snapshot, stack: [] }, segments }, request, { limit: MAX_RIVALS });
  const names = matches.map(({ item }) => item.skill.name);
  return names.includes(skill) ? names.slice(0, names.indexOf(skill)) : names;
}

/**
 * The one folder by which an example can later be excluded or forgotten, whether the user names the project or the
 * folder that the agent had moved to. There is none if neither lies in the other.
 */
function innermostFolder({ conversation: { project }, cwd = project }: TranscriptEvent): string | undefined {
  if (cwd === project || isWithin([project], cwd)) return cwd;
  return isWithin([cwd], project) ? project : undefined;
}

function examplesOf(index: OpenIndex, prompt: NonNullable<Task['prompt']>, verdicts: Map<string, Verdict>): Example[] {
  const { id, at, text, conversation } = prompt;
  // What follows a skill's typed name is the task that it was chosen for.
  const request = requestIn(text.replace(/^\s*[/$][\w:.-]+\s/, '')) ?? '';
  const terms = termsToStore(request);
  const project = innermostFolder(prompt);
  if (terms.length < LEAST_TERMS || project === undefined) return [];
  const seen = { terms, at, project, prompts: [hashName(`${conversation.host} ${id}`)] };
  return Array.from(verdicts, ([skill, verdict]) => {
    const rivals = verdict === 'chosen' ? rivalsOf(index, request, skill) : [];
    const passedOver = rivals.filter((rival) => (verdicts.get(rival) ?? 'ignored') === 'ignored');
    return exampleOf({ skill, verdict, passedOver, ...seen });
  });
}

/** Learns from the transcripts that have changed since that time. Reading one again changes nothing. */
export async function learnFromUse(context: Context, changedSince: number, options: RefreshOptions): Promise<void> {
  const index = await refreshIndex(context, options);
  const directory = new SkillDirectory(context, loadLibrary(context).skills);
  const examples: Example[] = [];
  let conversation: unknown;
  let loaded = new Set<string>();
  for (const task of tasksOf(readHistory(context, { changedSince, texts: ['prompt'] }).events)) {
    if (task.events[0].conversation !== conversation) [conversation, loaded] = [task.events[0].conversation, new Set()];
    const verdicts = verdictsOf(task, directory, loaded);
    if (task.prompt && verdicts.size > 0) examples.push(...examplesOf(index, task.prompt, verdicts));
  }
  index.close();
  await addObserved(context, examples);
}
