import path from 'node:path';
import { type Mapping, valueAt } from '../files/data.js';
import type { DataFormat } from '../files/parse.js';
import { type Context, resolvePath } from '../store/context.js';

/** `manual` means that the user may start the skill and the model may not. */
export type SwitchState = 'on' | 'manual' | 'off';

/** One line of a host's settings that switches skills on or off. A later one overrides an earlier one. */
export type Switch = {
  state: SwitchState;
  /** It stands in a file that has no entry of ours. */
  isForeign?: boolean;
} & (
  | { /** A name, in which `*` stands for any text. */ name: string }
  | { /** A skill's Markdown file. */ file: string }
  | { /** All that come with the host. */ system: true }
);

/** The installed version of a plugin or extension. */
export interface Plugin {
  /** How the host's settings name it, such as `kit@shop`. */
  key: string;
  name: string;
  /** Whether it is on, for the folder that we work in. */
  enabled: boolean;
  /** The folders that hold its skills. */
  roots: string[];
}

interface NamedRoot {
  path: string;
  scope: 'user' | 'project' | 'system';
}

/** What a host's own settings say about skills, for one working folder. */
export interface HostConfig {
  switches?: Switch[];
  /** The state that `connect --slim` gives a skill here, if not `off`. Any other is the user's own doing. */
  hiddenAs?: SwitchState;
  plugins?: Plugin[];
  /** More folders that the host reads. Those from a project's file are held to that project. */
  roots?: NamedRoot[];
}

/** How a reader sees the disk. All that it looks at is watched for change, and a file that does not parse is reported. */
export interface ConfigFiles {
  read: (file: string, format: DataFormat) => Mapping | undefined;
  /** The names of the folders inside, sorted; none if it does not exist. */
  folders: (folder: string) => string[];
}

/** `projectFolders` runs from the project's root down to the working folder. */
export type ConfigReader = (context: Context, files: ConfigFiles, projectFolders: readonly string[]) => HostConfig;

export const switchAll = (names: readonly string[], state: SwitchState): Switch[] =>
  names.map((name) => ({ name, state }));

/** Whether a host's hooks, or one of them, start our launcher. */
export const runsOurHook = (hooks: unknown): boolean =>
  typeof hooks === 'string'
    ? /skillwright-hook(?![\w/\\-])/.test(hooks)
    : typeof hooks === 'object' && Object.values(hooks ?? {}).some(runsOurHook);

/** The switches of one file of settings. `connect` hides skills only in the file that has our hook. */
export function switchesIn(settings: unknown, switches: readonly Switch[]): Switch[] {
  const isForeign = switches.length > 0 && !runsOurHook(valueAt(settings, 'hooks'));
  return switches.map((line) => ({ ...line, isForeign }));
}

/** The folders that a file of this scope names. A relative one starts from the working folder, so it leads into a project. */
export const rootsAt = (
  context: Context,
  folders: readonly string[],
  scope: NamedRoot['scope'] = 'user',
): NamedRoot[] =>
  folders.map((typed) => ({
    path: resolvePath(context, typed),
    scope: path.isAbsolute(typed) || typed.startsWith('~') ? scope : 'project',
  }));
