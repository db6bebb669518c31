// The hook's path: it reads the stored index and leaves all indexing to a background process, so that it stays small.
import fs from 'node:fs';
import path from 'node:path';
import { isInside } from '../files/paths.js';
import type { Dialect } from '../hosts/dialects.js';
import { clashWinner } from '../library/clash.js';
import { switchState } from '../library/policy.js';
import { runInBackground } from '../store/background.js';
import { type Context, resolvePath } from '../store/context.js';
import { type IndexedSkill, nameLabel } from './index/entry.js';
import { isAsIndexed, openStoredIndex } from './index/open.js';
import type { OpenIndex } from './index/snapshot.js';
import { formatOffer, quote } from './offer.js';
import { rankSkills } from './route.js';

/** How long each event waits for a refresh, which then goes on in the background. */
const WAIT_MS = { start: 700, prompt: 2500 };

function isPaused(context: Context, { snapshot }: OpenIndex): boolean {
  const { paused, pausedIn } = snapshot.settings.hooks;
  return (
    paused ||
    pausedIn.some((folder) => isInside(resolvePath({ ...context, cwd: context.userHome }, folder), context.cwd))
  );
}

/** The name by which the host's own loader would get this very skill, if there is one. */
function nativeName({ segments, snapshot }: OpenIndex, skill: IndexedSkill, { host }: Dialect): string | undefined {
  const listedAs = (copy: IndexedSkill): string | undefined =>
    copy.hosts.find((seen) => seen.host === host && seen.state === 'listed')?.name;
  const name = listedAs(skill);
  if (name === undefined || switchState(snapshot.policy, skill, host) !== 'on') return undefined;
  const copies = segments
    .flatMap((segment) =>
      segment.labelled(nameLabel(name)).flatMap((document) => segment.record(document)[0].skill ?? []),
    )
    .filter((copy) => listedAs(copy) === name);
  return copies.length < 2 || (clashWinner(host, copies) ?? skill).path === skill.path ? name : undefined;
}

function howToLoad(context: Context, index: OpenIndex, skill: IndexedSkill, dialect: Dialect): string {
  const name = nativeName(index, skill, dialect);
  if (name !== undefined && dialect.skillTool) return `Load: ${dialect.skillTool} ${quote(name)}`;
  const isServed = name === undefined && fs.existsSync(path.join(context.home, 'connected', dialect.host));
  return isServed
    ? `Load: skillwright MCP tool load_skill, skill ${quote(skill.id)}`
    : `Load: read ${quote(skill.path)}`;
}

/** Brings the index up to date as a conversation starts. */
export async function prepareIndex(context: Context, { host }: Dialect): Promise<void> {
  const index = openStoredIndex(context);
  if (index?.isCurrent && isPaused(context, index)) return;
  await runInBackground(context, 'refresh', [host], WAIT_MS.start);
}

/** The offer for a prompt, or undefined where nothing fits. */
export async function suggest(context: Context, dialect: Dialect, prompt: string): Promise<string | undefined> {
  const choose = (index: OpenIndex, isBarred?: (skill: IndexedSkill) => boolean): IndexedSkill[] => {
    if (isPaused(context, index)) return [];
    return rankSkills(index, prompt, { host: dialect.host }, isBarred).matches.flatMap(({ item, offered }) =>
      offered ? [item.skill] : [],
    );
  };
  let index = openStoredIndex(context);
  let skills = index?.isCurrent ? choose(index) : undefined;
  if (!skills?.every(isAsIndexed)) {
    await runInBackground(context, 'refresh', [dialect.host], WAIT_MS.prompt);
    index = openStoredIndex(context);
    // The refresh may still be running, and a skill that has changed or gone is not offered on old knowledge.
    skills = index && choose(index, (skill) => !isAsIndexed(skill));
  }
  const open = index;
  return (
    open && formatOffer(skills?.map((skill) => ({ ...skill, how: howToLoad(context, open, skill, dialect) })) ?? [])
  );
}
