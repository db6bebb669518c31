import type { HostId } from '../hosts/host.js';
import { plain } from '../skill/plain.js';
import type { Scope, Skill } from './skill.js';

export interface SkillFilter {
  /** Only skills that this host can load itself. */
  host?: HostId;
  scope?: Scope;
  tag?: string;
}

export function filterSkills(skills: readonly Skill[], { host, scope, tag }: SkillFilter): Skill[] {
  const loads = ({ hosts }: Skill): boolean =>
    hosts.some((seen) => seen.host === host && seen.state !== 'dropped' && seen.state !== 'off');
  return skills.filter(
    (skill) =>
      (!host || loads(skill)) &&
      (!scope || skill.scope === scope) &&
      (!tag || skill.tags.map(plain).includes(plain(tag))),
  );
}
