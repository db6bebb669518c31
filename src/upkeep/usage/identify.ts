// A transcript calls a skill by a name, an id or a folder. This finds which of the user's skills it means.

import path from 'node:path';
import { Renames } from '../../changes/renames.js';
import { realPath } from '../../files/paths.js';
import { isWithin } from '../../files/recorded.js';
import type { Origin, Route } from '../../hosts/events.js';
import { idAt } from '../../library/id.js';
import type { Skill } from '../../library/skill.js';
import { plain } from '../../skill/plain.js';
import type { Context } from '../../store/context.js';

export interface Mention {
  skill: string;
  folder?: string;
  route?: Route;
  host: Origin;
  project: string;
}

const IN_A_SKILLS_FOLDER = /[\\/]skills[\\/]/;
const IN_A_HOSTS_FOLDER = /[\\/]\.[^\\/]+[\\/](?:.*[\\/])?skills[\\/]/;

/** Everything that a skill answers to, in lower case. */
export function namesOf(skill: Skill): string[] {
  const folder = skill.kind === 'skill' ? [path.basename(path.dirname(skill.path))] : [];
  return [...new Set([skill.id, skill.name, ...skill.hosts.map(({ name }) => name), ...folder].map(plain))];
}

export class SkillDirectory {
  private readonly byName = new Map<string, Skill[]>();
  private readonly byFolder = new Map<string, Skill>();

  constructor(
    private readonly context: Context,
    skills: readonly Skill[],
  ) {
    for (const skill of skills) {
      for (const name of namesOf(skill)) this.byName.set(name, [...(this.byName.get(name) ?? []), skill]);
      if (skill.kind === 'skill') this.byFolder.set(path.dirname(skill.path), skill);
    }
    // A renamed skill still answers to what it was called, unless another does.
    for (const { folders, ...from } of new Renames(context).former) {
      const skill = folders.map((folder) => this.byFolder.get(folder)).findLast(Boolean);
      if (!skill) continue;
      if (!this.byFolder.has(from.folder)) this.byFolder.set(from.folder, skill);
      for (const name of [from.name, path.basename(from.folder), idAt(from.folder)].map(plain))
        if (!this.byName.has(name)) this.byName.set(name, [skill]);
    }
  }

  /** Every skill that may be meant. */
  candidates({ skill, folder }: Mention): Skill[] {
    const exact = this.atFolder(folder);
    // A host may put a plugin's name or a category before a skill's.
    const named = this.byName.get(plain(skill)) ?? this.byName.get(plain(skill).replace(/^.*[:/]/, '')) ?? [];
    return exact ? [exact, ...named] : named;
  }

  /** The one skill that is meant; its bare name if it is not installed; undefined if this was no use of a skill. */
  identify(mention: Mention): Skill | string | undefined {
    const { skill, folder = '', route, host, project } = mention;
    const exact = this.atFolder(folder);
    if (exact) return exact;
    const candidates = this.candidates(mention);
    // Reading a SKILL.md that lies where no host looks is work on a skill, not a use of one.
    if (route === 'read' && !(candidates.length > 0 ? IN_A_SKILLS_FOLDER : IN_A_HOSTS_FOLDER).test(folder))
      return undefined;
    const loads = ({ hosts }: Skill, name?: string): boolean =>
      hosts.some((seen) => seen.host === host && seen.state !== 'shadowed' && (name ?? seen.name) === seen.name);
    const isInReach = (copy: Skill): boolean =>
      copy.scope !== 'project' || isWithin([project], copy.path) || isWithin([project], this.context.cwd);
    const merit = (copy: Skill): number =>
      4 * Number(isInReach(copy)) + Number(loads(copy)) + Number(loads(copy, skill));
    return candidates.toSorted((a, b) => merit(b) - merit(a))[0] ?? (route === 'command' ? undefined : skill);
  }

  /** What the skill that is meant is called now. */
  nameOf(mention: Mention): string | undefined {
    const skill = this.identify(mention);
    return typeof skill === 'string' ? skill : skill?.name;
  }

  private atFolder(folder: string | undefined): Skill | undefined {
    const full = folder?.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/)/, () => this.context.userHome);
    return full && path.isAbsolute(full) && !full.includes('\0')
      ? this.byFolder.get(realPath(full) ?? full)
      : undefined;
  }
}
