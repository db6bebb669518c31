// The hook's path: it reads the stored index and leaves all indexing to a background process, so that it stays small.

import fs from 'node:fs';
import path from 'node:path';
import { isInside } from '../files/paths.js';
import { isUnchanged } from '../files/stamp.js';
import type { Dialect } from '../hosts/dialects.js';
import { clashWinner } from '../library/clash.js';
import { switchState } from '../library/policy.js';
import { pauseOf } from '../settings/pause.js';
import { runInBackground, startChore } from '../store/background.js';
import type { Context } from '../store/context.js';
import { type IndexedSkill, nameLabel } from './index/entry.js';
import { isAsIndexed, isUnedited, openStoredIndex } from './index/open.js';
import type { OpenIndex } from './index/snapshot.js';
import { companionsOf } from './map/companions.js';
import { claimMap, isMapDue, isQuickToMap } from './map/due.js';
import { formatOffer, type Offered, quote } from './offer.js';
import { itemsLabelled } from './ranker/segment.js';
import { rankSkills } from './route.js';

/** How long each event waits for a refresh, which then goes on in the background. */
const WAIT_MS = { start: 700, prompt: 2500 };

/** How many doubtful matches are offered when the user insists that there is one. */
const INSISTED_MATCHES = 3;

/** The skills that fit a prompt, best first. */
export interface Fit {
  skills: IndexedSkill[];
  confidence: number;
}

const isPaused = (context: Context, { snapshot }: OpenIndex): boolean =>
  Boolean(pauseOf(context, snapshot.settings.hooks));

export function isConnected(context: Context, { host }: Dialect): boolean {
  return fs.existsSync(path.join(context.home, 'connected', host));
}

export function skillsLabelled({ segments }: OpenIndex, label: string): IndexedSkill[] {
  return itemsLabelled(segments, label).flatMap(({ skill }) => skill ?? []);
}

/** The name by which the host's own loader would get this very skill, if there is one. */
function nativeName(index: OpenIndex, skill: IndexedSkill, { host }: Dialect): string | undefined {
  const listedAs = (copy: IndexedSkill): string | undefined =>
    copy.hosts.find((seen) => seen.host === host && seen.state === 'listed')?.name;
  const name = listedAs(skill);
  if (name === undefined || switchState(index.snapshot.policy, skill, host) !== 'on') return undefined;
  const copies = skillsLabelled(index, nameLabel(name)).filter((copy) => listedAs(copy) === name);
  return copies.length < 2 || (clashWinner(host, copies) ?? skill).path === skill.path ? name : undefined;
}

export function howToLoad(context: Context, index: OpenIndex, skill: IndexedSkill, dialect: Dialect): string {
  const name = nativeName(index, skill, dialect);
  if (name !== undefined && dialect.skillTool) return `Load: ${dialect.skillTool} ${quote(name)}`;
  // The user may have switched the server off, and one that was started in another folder lacks this project's skills.
  return name === undefined && !dialect.mayLackServer && isConnected(context, dialect)
    ? `Load: skillwright MCP tool load_skill, skill ${quote(skill.id)}, or else read ${quote(skill.path)}`
    : `Load: read ${quote(skill.path)}`;
}

/** Brings the index up to date as a conversation starts. Says whether the hooks are at work here. */
export async function prepareIndex(context: Context, { host }: Dialect): Promise<boolean> {
  const index = openStoredIndex(context);
  if (index?.isCurrent && isPaused(context, index)) return false;
  // With no skill or setting changed, a refresh has only chores left, and the first prompt needs none of them.
  const isReady = index?.isCurrent && !isMapDue(context) && isUnedited(context);
  await runInBackground(context, 'refresh', [host], isReady ? 0 : WAIT_MS.start);
  const refreshed = isReady ? index : openStoredIndex(context);
  return !refreshed || !isPaused(context, refreshed);
}

/** Has the index brought up to date and searched for damage, and waits as long as a prompt may. */
export function awaitRefresh(context: Context, { host }: Dialect): Promise<void> {
  return runInBackground(context, 'refresh', [host], WAIT_MS.prompt);
}

async function reopened(context: Context, dialect: Dialect): Promise<OpenIndex | undefined> {
  await awaitRefresh(context, dialect);
  return openStoredIndex(context);
}

/** The index for a prompt, refreshed if anything has changed. Undefined while the hooks are paused. The caller closes it. */
export async function indexForPrompt(context: Context, dialect: Dialect): Promise<OpenIndex | undefined> {
  const stored = openStoredIndex(context);
  if (!stored?.isCurrent) stored?.close();
  const index = stored?.isCurrent ? stored : await reopened(context, dialect);
  if (!index || isPaused(context, index)) return void index?.close();
  // A command that refreshes the index leaves the map alone.
  if (!isMapDue(context) || !claimMap(context)) return index;
  if (isQuickToMap(index)) await runInBackground(context, 'refresh-map', [], WAIT_MS.prompt);
  else await startChore(context, 'refresh-map');
  return index;
}

/** The index for a tool call, which waits only for changed settings. Undefined while paused, or if they are not known. */
export async function indexForTool(context: Context, dialect: Dialect): Promise<OpenIndex | undefined> {
  const settings = path.join(context.home, 'config.yaml');
  const knowsSettings = (index: OpenIndex | undefined): index is OpenIndex =>
    index !== undefined && isUnchanged(index.snapshot.watched.filter(([file]) => isInside(file, settings)));
  const stored = openStoredIndex(context);
  const index = knowsSettings(stored) ? stored : await reopened(context, dialect);
  return knowsSettings(index) && !isPaused(context, index) ? index : undefined;
}

/** What fits the prompt, and the index that says so: a newer one, for the caller to close, if a match has been edited. */
export async function findFit(
  context: Context,
  dialect: Dialect,
  index: OpenIndex,
  prompt: string,
  { lastTask, isInsisted = false }: { lastTask?: readonly string[]; isInsisted?: boolean } = {},
): Promise<Fit & { index: OpenIndex }> {
  const choose = (from: OpenIndex, isBarred?: (skill: IndexedSkill) => boolean): Fit & { index: OpenIndex } => {
    const { matches, confidence } = rankSkills(from, prompt, { host: dialect.host, lastTask }, isBarred);
    const fitting = matches.filter(({ offered }, place) => offered || (isInsisted && place < INSISTED_MATCHES));
    return { index: from, confidence, skills: fitting.map(({ item }) => item.skill) };
  };
  const fit = choose(index);
  if (fit.skills.every(isAsIndexed)) return fit;
  // The refresh may still be running, and a skill that has changed or gone is not offered on old knowledge.
  return choose((await reopened(context, dialect)) ?? index, (skill) => !isAsIndexed(skill));
}

/** The offer of these skills, with the steps around the first. What the agent has already is left out. */
export function offerOf(
  context: Context,
  dialect: Dialect,
  index: OpenIndex,
  skills: readonly IndexedSkill[],
  { limit, isNew }: { limit: number; isNew: (skill: IndexedSkill) => boolean },
): string | undefined {
  const offered = (skill: IndexedSkill): Offered => ({ ...skill, how: howToLoad(context, index, skill, dialect) });
  const fresh = skills.filter(isNew);
  if (!fresh[0]) return undefined;
  const { prerequisites, next } = companionsOf(context, index, fresh[0], dialect.host);
  return formatOffer(fresh.map(offered), limit, {
    prerequisites: prerequisites.filter(isNew).map(offered),
    next: next && isNew(next) ? offered(next) : undefined,
  });
}
