// The skills that the user types as `/name` or `$name`. A host loads only some of them by itself.

import { isExplicitOnly, refusalOf, switchState } from '../library/policy.js';
import type { IndexedSkill } from '../routing/index/entry.js';
import type { OpenIndex } from '../routing/index/snapshot.js';
import { labelOf, quote } from '../routing/offer.js';
import { howToLoad } from '../routing/suggest.js';
import type { Occasion } from './conversation.js';
import { skillLoaded, skillsNamed } from './identify.js';
import type { NotedSkill } from './notes.js';

export interface Typed {
  /** Those that the host loads. */
  loaded: NotedSkill[];
  /** Those that the agent will have only if it is told to load them. */
  awaited: IndexedSkill[];
}

const MAX_AWAITED = 3;

function copiesInHost({ dialect }: Occasion, index: OpenIndex, name: string): IndexedSkill[] {
  return skillsNamed(index, name).filter(({ hosts }) => hosts.some(({ host }) => host === dialect.host));
}

function isLoadedByHost(occasion: Occasion, index: OpenIndex, name: string, isMention: boolean): boolean {
  const { host, expandsMentions = false, runsHiddenCommands = false } = occasion.dialect;
  const states = copiesInHost(occasion, index, name).map((copy) => switchState(index.snapshot.policy, copy, host));
  // Where the host does not expand a mention, the agent finds the name in its list.
  if (isMention) return states.includes('on') || (expandsMentions && states.includes('manual'));
  // A command that is no skill of the host may be one of its own, such as `/review`.
  return runsHiddenCommands || !states.includes('hidden');
}

/** `command` is the one that opens the prompt, if any does. */
export function skillsTyped(occasion: Occasion, index: OpenIndex, prompt: string, command?: string): Typed {
  const { host, expandsMentions } = occasion.dialect;
  const typed: Typed = { loaded: [], awaited: [] };
  const mentions = (expandsMentions && prompt.includes('$') && prompt.match(/(?<!\S)\$[a-z](?:[\w:-]*\w)?/g)) || [];
  for (const word of command ? [command, ...mentions] : mentions) {
    const meant = skillLoaded(occasion, index, { skill: word });
    if (!meant || typed.awaited.some((skill) => skill.name === meant.name)) continue;
    const { name } = meant;
    if (isLoadedByHost(occasion, index, name, word.startsWith('$'))) {
      typed.loaded.push(meant);
      continue;
    }
    const own = copiesInHost(occasion, index, name);
    const skill = (own[0] ? own : skillsNamed(index, name)).find(
      (copy) => !refusalOf(index.snapshot.policy, copy, host),
    );
    if (skill && typed.awaited.length < MAX_AWAITED) typed.awaited.push(skill);
  }
  return typed;
}

/** Tells the agent to load a skill that the user named. */
export function orderToLoad({ context, dialect }: Occasion, index: OpenIndex, skill: IndexedSkill): string {
  // The loaders that an offer names refuse a skill that only the user may start.
  const how = isExplicitOnly(index.snapshot.policy, skill, dialect.host)
    ? `Load: read ${quote(skill.path)}`
    : howToLoad(context, index, skill, dialect);
  return `Skillwright: the user asked for the skill ${labelOf(skill.name)}, which has not been loaded for you. Load it before you start. ${how}`;
}
