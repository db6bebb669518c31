// The prompts that an improvement may learn from. Held-out cases never leave this file.

import { rememberSplit, type SplitCase, splitCases } from '../../evals/split.js';
import { isInside } from '../../files/paths.js';
import { requestIn } from '../../hosts/dialects.js';
import type { Library } from '../../library/library.js';
import { loadSettings } from '../../settings/load.js';
import { loadCases } from '../../skill/cases/frozen.js';
import type { Context } from '../../store/context.js';
import { environmentRedactor } from '../../text/environment.js';
import { oneLine, shorten } from '../../text/format.js';
import { DAY_MS } from '../../text/time.js';
import { readHistory } from '../../transcripts/history.js';
import { tasksOf } from '../../transcripts/tasks.js';
import { SkillDirectory } from '../../upkeep/usage/identify.js';
import { ensureWorkspace } from '../../workspace/workspace.js';
import { seenFrom, withoutPrivate } from '../private-text.js';
import { topicsOf } from '../wording.js';
import type { Subject } from './candidate.js';

export interface Development {
  cases: SplitCase[];
  heldOut: number;
  /** Whether a prompt is that of a held-out case. */
  isHeldOut: (prompt: string) => boolean;
}

/** A prompt that should bring the skill into use. A private one is the user's own, and must not be copied into a skill. */
export interface Wanted {
  prompt: string;
  isPrivate: boolean;
}

const HISTORY_DAYS = 90;
const MAX_REAL_PROMPTS = 100;
const MAX_PROMPT_LENGTH = 1000;

/** The split is recorded first, so that no case that was learned from can later be held out. */
export async function developmentOf(
  context: Context,
  { folder, skill, workspace }: Subject,
  dryRun = false,
): Promise<Development> {
  const all = splitCases(
    context,
    workspace,
    loadCases(folder, skill.name, workspace),
    loadSettings(context).eval.heldOut,
  );
  if (!dryRun && all.length > 0) await rememberSplit(context, ensureWorkspace(workspace), all);
  // A mined case has lost the addresses and paths that its prompt still has in the transcript.
  const keyOf = (prompt: string): string => oneLine(withoutPrivate(prompt));
  const held = new Set(all.filter(({ split }) => split === 'held-out').map(({ prompt }) => keyOf(prompt)));
  const isHeldOut = (prompt: string): boolean => held.has(keyOf(prompt));
  return { cases: all.filter(({ prompt }) => !isHeldOut(prompt)), heldOut: held.size, isHeldOut };
}

/** Recent prompts after which an agent loaded each skill, by the skill's id. */
export function realPrompts(context: Context, { skills }: Library): Map<string, string[]> {
  const directory = new SkillDirectory(context, skills);
  const since = context.now() - HISTORY_DAYS * DAY_MS;
  const withoutKeys = environmentRedactor(context.env);
  const prompts = new Map<string, string[]>();
  for (const { prompt, events } of tasksOf(readHistory(context, { changedSince: since, texts: ['prompt'] }).events)) {
    const use = events.find((event) => event.kind === 'use');
    const request = use && prompt && prompt.at >= since ? requestIn(prompt.text) : undefined;
    const skill = use && request ? directory.identify({ ...use.conversation, ...use }) : undefined;
    if (typeof skill !== 'object' || !request || topicsOf(request).length < 2) continue;
    const place = { project: events[0].conversation.project, userHome: context.userHome };
    const kept = seenFrom(place, shorten(withoutKeys(request), MAX_PROMPT_LENGTH));
    prompts.set(skill.id, [...(prompts.get(skill.id) ?? []), kept].slice(-MAX_REAL_PROMPTS));
  }
  return prompts;
}

export function wantedPrompts(
  { workspace }: Subject,
  { cases, isHeldOut }: Development,
  real: readonly string[],
): Wanted[] {
  const own = cases
    .filter(({ shouldTrigger }) => shouldTrigger === true)
    .map(({ prompt, source }) => ({ prompt, isPrivate: isInside(workspace.folder, source) }));
  const seen = real.filter((prompt) => !isHeldOut(prompt)).map((prompt) => ({ prompt, isPrivate: true }));
  return [...new Map([...seen, ...own].map((one) => [oneLine(one.prompt), one])).values()];
}
