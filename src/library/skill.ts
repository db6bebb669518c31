import type { HostId } from '../hosts/host.js';
import type { SkillFields } from '../skill/fields.js';
import type { Move } from './id.js';

export const SCOPES = ['user', 'project', 'system', 'plugin', 'extra'] as const;
export type Scope = (typeof SCOPES)[number];

/** The name of the skill that comes with Skillwright. */
export const BUNDLED_SKILL = 'skillwright';

/** A folder in which we look for skills. */
export interface Root {
  path: string;
  scope: Scope;
  /** The hosts that read it, each with its rank there: the lower wins a name clash. */
  readers: Partial<Record<HostId, number>>;
  /** The one host that its skills are for, where they depend on that host. */
  owner?: HostId;
  /** Each Markdown file in it is a skill by itself. */
  flat?: true;
  plugin?: { key: string; name: string };
  /** Its label in the registry. */
  source?: string;
  /** All that the user has rebound, anywhere, on which its skills' ids depend. */
  moves?: Move[];
  /** Routes below it that the user has removed from it. */
  except?: string[];
}

/** Where an installer got a skill from. */
export interface Origin {
  installer: 'skills' | 'gh skill' | 'skillwright';
  /** A repository, an address or a path. */
  source: string;
  ref?: string;
  /** The skill's place within the source. */
  path?: string;
}

/** How one host meets one skill. */
export interface Sighting {
  host: HostId;
  /** What that host calls it. */
  name: string;
  rank: number;
  /**
   * `listed`: the host can load it. `dropped`: the host passes it over. `shadowed`: another of that name wins.
   * `off` and `manual`: the user switched it off, wholly or for the model. `hidden`: we took it out of the list and serve it.
   */
  state: 'listed' | 'dropped' | 'shadowed' | 'off' | 'manual' | 'hidden';
  reason?: string;
  /** The id of the skill that shadows it. */
  winner?: string;
}

export interface Skill extends SkillFields {
  /** Stays the same while the skill stays in its place, whatever is edited. */
  id: string;
  /** The skill's Markdown file, in its real folder. */
  path: string;
  /** A `command` is one file in a folder that it shares with others, so that folder is not the skill's own. */
  kind: 'skill' | 'command';
  scope: Scope;
  /** The hosts that it is for, where it depends on them. Absent means every host. */
  owners?: HostId[];
  /** The key of its plugin. Its name is then `plugin:skill`. */
  plugin?: string;
  /** Its source's label in the registry. */
  source?: string;
  /** It lies among another skill's tests or templates, and is not meant for use. */
  sample?: true;
  /** Its text has a safety error: the first one, and the digest of the text that the user would have to accept. */
  hazard?: { message: string; digest: string };
  /** It is neither offered nor served until the user accepts its text. */
  withheld?: true;
  origin?: Origin;
  /** Present where the user has disabled it or its source. */
  enabled?: false;
  /** `gc` never retires it. */
  pinned?: true;
  /** `host` keeps it in the hosts' own lists under `connect --slim`. */
  placement?: 'host' | 'library';
  /** When Skillwright generated it, if it did. */
  generatedAt?: string;
  /** The top-level keys of its frontmatter. */
  keys: string[];
  hosts: Sighting[];
}

/** `connect` and `install` give a copy to each host that needs one. */
export const isPlacedByUs = ({ name, origin }: Skill): boolean =>
  name === BUNDLED_SKILL || origin?.installer === 'skillwright';
