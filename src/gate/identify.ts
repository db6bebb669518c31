// Which skill of the index an agent or a user means.

import path from 'node:path';
import { realPath } from '../files/paths.js';
import type { SkillLoad } from '../hosts/events.js';
import { clashWinner } from '../library/clash.js';
import { likenessOf } from '../library/likeness.js';
import { isOfferable, switchState } from '../library/policy.js';
import { type IndexedSkill, nameLabel, pathLabel } from '../routing/index/entry.js';
import { isAsIndexed } from '../routing/index/open.js';
import type { OpenIndex } from '../routing/index/snapshot.js';
import { skillsLabelled } from '../routing/suggest.js';
import { worksIn } from '../settings/pause.js';
import type { Context } from '../store/context.js';
import type { Occasion } from './conversation.js';
import type { NotedSkill, PromptNote } from './notes.js';
import { pathOf } from './paths.js';

/** An id is a name, a hyphen and this many characters. */
const ID_ENDING_LENGTH = 7;

export function skillsNamed(index: OpenIndex, name: string): IndexedSkill[] {
  return skillsLabelled(index, nameLabel(name));
}

/** The skills that a note names, as far as they may still be offered. */
export function stillOfferable(
  { dialect }: Occasion,
  index: OpenIndex,
  matches: PromptNote['matches'],
): IndexedSkill[] {
  return [...new Map(matches.map(({ id, name }) => [id, name]))]
    .flatMap(([id, name]) => skillsNamed(index, name).filter((skill) => skill.id === id))
    .filter((skill) => isAsIndexed(skill) && isOfferable(index.snapshot.policy, skill, dialect.host));
}

/** A stranger's project must not be able to force its instructions on the agent. */
export function mayBind(context: Context, { snapshot }: OpenIndex, { scope }: IndexedSkill): boolean {
  return scope !== 'project' || worksIn(context, snapshot.settings.gate.trustedProjects);
}

export const noted = (skill: IndexedSkill): NotedSkill => ({
  id: skill.id,
  name: skill.name,
  likeness: likenessOf(skill),
});

/** Of the skills with that name, the one that the host's own loader would take, if it is known to take one. */
function takenByHost({ dialect: { host } }: Occasion, index: OpenIndex, name: string): IndexedSkill | undefined {
  const isLoadable = (skill: IndexedSkill): boolean =>
    skill.hosts.some((seen) => seen.host === host && seen.name === name && seen.state === 'listed') &&
    switchState(index.snapshot.policy, skill, host) !== 'off';
  const copies = skillsNamed(index, name).filter(isLoadable);
  return copies.length > 1 ? clashWinner(host, copies) : copies[0];
}

/** The skill that is loaded. Undefined if it is none of the user's. */
export function skillLoaded(
  occasion: Occasion,
  index: OpenIndex,
  { skill, folder }: Pick<SkillLoad, 'skill' | 'folder'>,
): NotedSkill | undefined {
  const { context, conversation } = occasion;
  const known = (one: IndexedSkill | undefined): NotedSkill | undefined => one && noted(one);
  if (folder !== undefined) {
    const place = realPath(pathOf(context, folder));
    return place === undefined ? undefined : known(skillsLabelled(index, pathLabel(path.join(place, 'SKILL.md')))[0]);
  }
  const typed = skill.trim().replace(/^[/$]/, '');
  const wanted = typed.toLowerCase();
  const matches = conversation.prompt?.matches.concat(conversation.task?.matches ?? []) ?? [];
  return (
    known(takenByHost(occasion, index, typed)) ??
    matches.find(({ id, name }) => id === wanted || name.toLowerCase() === wanted) ??
    known(skillsNamed(index, typed)[0]) ??
    known(skillsNamed(index, wanted.slice(0, -ID_ENDING_LENGTH)).find(({ id }) => id === wanted)) ??
    // A plugin's skill answers to its own name too.
    matches.find(({ name }) => name.toLowerCase().endsWith(`:${wanted}`))
  );
}
