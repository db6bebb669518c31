import path from 'node:path';
import type { SwitchState } from '../hosts/config.js';
import type { HostId } from '../hosts/host.js';
import { fitsPattern } from '../text/glob.js';
import type { Skill } from './skill.js';

type State = SwitchState | 'hidden';

/** One host's switches, with the overriding already done. */
export interface Switchboard {
  names: Record<string, State>;
  /** The last that fits decides, unless the name itself is listed. */
  patterns: [pattern: string, state: State][];
  files: Record<string, State>;
  system?: State;
  disabledPlugins: string[];
}

/** All that decides whether a skill may be used, apart from the skill itself. Plain data, so that the hook can cache it. */
export interface Policy {
  hosts: Partial<Record<HostId, Switchboard>>;
  disabledSkills: string[];
  disabledSources: string[];
  /** By id, the digest of the text that the user accepted in spite of a safety error. */
  accepted: Record<string, string>;
  /** The same for a skill's other files. */
  acceptedFiles: Record<string, string[]>;
}

/** The part of a skill that a policy looks at. */
export type Subject = Pick<
  Skill,
  'id' | 'name' | 'path' | 'scope' | 'owners' | 'plugin' | 'source' | 'sample' | 'hazard' | 'explicitOnly' | 'hosts'
>;

export interface Refusal {
  code: string;
  /** Completes "The skill ...". */
  reason: string;
  hint: string;
}

const SAMPLE: Refusal = {
  code: 'sample',
  reason: "lies among another skill's tests or templates",
  hint: 'Move it into a folder of skills.',
};
const EXPLICIT_ONLY: Refusal = {
  code: 'explicit_only',
  reason: 'may only be started by the user',
  hint: 'Type its name, or remove the setting that says so.',
};

const lookUp = (table: Record<string, State>, key: string): State | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

/** What the host's settings say of the skill. A copy that the host does not see itself goes by its name. */
export function switchState(policy: Policy, skill: Subject, host: HostId): State {
  const board = policy.hosts[host];
  if (!board) return 'on';
  const sighting = skill.hosts.find((seen) => seen.host === host);
  const name = sighting?.name ?? skill.name;
  const offAsFile = (): State | undefined =>
    Object.entries(board.files).find(
      ([file, state]) => state === 'off' && path.basename(path.dirname(file)) === name,
    )?.[1];
  return (
    (sighting ? lookUp(board.files, skill.path) : offAsFile()) ??
    lookUp(board.names, name) ??
    (skill.scope === 'system' ? board.system : undefined) ??
    board.patterns.findLast(([pattern]) => fitsPattern(pattern, name))?.[1] ??
    'on'
  );
}

/** Whether the skill's plugin is off in that host or, with no host named, in every host that has it. */
export function isPluginOff(policy: Policy, { plugin, owners }: Subject, host?: HostId): boolean {
  if (plugin === undefined || !owners) return false;
  return (host ? [host] : owners).every((owner) => policy.hosts[owner]?.disabledPlugins.includes(plugin));
}

/** Why the skill may not be loaded, even by name, or undefined if it may. */
export function refusalOf(policy: Policy, skill: Subject, host?: HostId): Refusal | undefined {
  if (policy.disabledSkills.includes(skill.id)) {
    return { code: 'skill_disabled', reason: 'is disabled', hint: `Run \`skillwright edit ${skill.id} --enable\`.` };
  }
  if (skill.source !== undefined && policy.disabledSources.includes(skill.source)) {
    const hint = `Run \`skillwright edit --source ${skill.source} --enable\`.`;
    return { code: 'source_disabled', reason: `belongs to the disabled source "${skill.source}"`, hint };
  }
  if (host && skill.owners && !skill.owners.includes(host)) {
    return {
      code: 'other_host',
      reason: `belongs to ${skill.owners.join(' and ')}`,
      hint: 'Use it there, or install it for this host.',
    };
  }
  if (isPluginOff(policy, skill, host)) {
    return {
      code: 'plugin_disabled',
      reason: `belongs to the plugin ${skill.plugin}, which is off`,
      hint: 'Enable the plugin in its host.',
    };
  }
  if (host && switchState(policy, skill, host) === 'off') {
    return {
      code: 'switched_off',
      reason: `is switched off in ${host}`,
      hint: "Switch it on in that host's settings.",
    };
  }
  if (skill.hazard && policy.accepted[skill.id] !== skill.hazard.digest) {
    return {
      code: 'unsafe_skill',
      // A model reads this, and the finding may quote the very words that are being kept from it.
      reason: 'is withheld for a safety error',
      hint: `Only the user may release it: \`skillwright lint ${skill.id}\` says why, and \`skillwright edit ${skill.id} --accept\` trusts it.`,
    };
  }
  return undefined;
}

/** Whether only the user may start the skill. */
export function isExplicitOnly(policy: Policy, skill: Subject, host?: HostId): boolean {
  return skill.explicitOnly || (host !== undefined && switchState(policy, skill, host) === 'manual');
}

/** Why we may not suggest the skill unasked, or undefined if we may. */
export function whyNotOffered(policy: Policy, skill: Subject, host?: HostId): Refusal | undefined {
  if (skill.sample) return SAMPLE;
  return refusalOf(policy, skill, host) ?? (isExplicitOnly(policy, skill, host) ? EXPLICIT_ONLY : undefined);
}

/** Whether we may suggest the skill unasked. */
export function isOfferable(policy: Policy, skill: Subject, host?: HostId): boolean {
  return !whyNotOffered(policy, skill, host);
}
