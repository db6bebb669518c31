import path from 'node:path';
import { type Context, resolvePath } from '../store/context.js';

export const HOST_IDS = [
  'claude',
  'codex',
  'gemini',
  'opencode',
  'cursor',
  'claude-desktop',
  'copilot',
  'windsurf',
  'cline',
  'openclaw',
  'hermes',
  'workbuddy',
  'zcode',
] as const;
export type HostId = (typeof HOST_IDS)[number];

/** The environment variables that move a host's files. */
export const RELOCATION_VARIABLES = [
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
  'GEMINI_CLI_HOME',
  'OPENCODE_CONFIG',
  'OPENCODE_CONFIG_DIR',
  'OPENCODE_DISABLE_EXTERNAL_SKILLS',
  'COPILOT_HOME',
  'HERMES_HOME',
  'OPENCLAW_HOME',
  'OPENCLAW_STATE_DIR',
  'OPENCLAW_CONFIG_PATH',
  'OPENCLAW_WORKSPACE_DIR',
  'WORKBUDDY_CONFIG_DIR',
  'XDG_CONFIG_HOME',
  'XDG_DATA_HOME',
  'XDG_STATE_HOME',
  'APPDATA',
  'LOCALAPPDATA',
  'SKILLWRIGHT_SYSTEM_ROOT',
] as const;

export type RelocationVariable = (typeof RELOCATION_VARIABLES)[number];

/** What a host's loader minds about a skill's file. */
export type Defect =
  | 'file-name'
  | 'linked-file'
  | 'utf-16'
  | 'not-utf-8'
  | 'byte-order-mark'
  | 'unreadable'
  | 'invalid-yaml'
  | 'bare-colon'
  | 'bare-sign'
  | 'tabs'
  | 'repeated-key'
  | 'repeated-own-key'
  | 'key-case'
  | 'structured-description'
  | 'bare-number'
  | 'metadata-not-mapping'
  | 'long-name'
  | 'long-description'
  | 'no-name'
  | 'no-description';

/** How a host looks through a folder of skills. */
export interface Discovery {
  /** How many folders below a root it goes. */
  depth: number;
  /** Whether it lists a skill inside another skill. */
  nested: boolean;
  /** Whether it lists a skill whose folder name begins with a dot. */
  dotFolders: boolean;
  /** Whether it looks for project skills above the working folder too. */
  searchesUpwards: boolean;
  /** What it calls a skill by. */
  identity: 'folder' | 'name';
  /** Whether it calls a plugin's skill `plugin:skill`. */
  qualifiesPlugins: boolean;
  /** Which copy it keeps when a user's and a project's skill share a name. */
  clash: 'user' | 'project' | 'both';
  /** The defects for which it drops a skill. */
  drops: readonly Defect[];
}

/** A coding agent. This much is known of every one; the tables beside this file add what only some have. */
export interface Host {
  id: HostId;
  title: string;
  /** Its own folder of settings. Where that exists, the host counts as installed. */
  home: (context: Context) => string;
  /** The user's folders of skills that it reads, the winner of a name clash first. */
  userRoots: (context: Context) => string[];
  /** The same for a project, from the project's folder. */
  projectRoots: (context: Context) => string[];
  /** Folders of skills that come with the host or from an administrator. */
  systemRoots?: (context: Context) => string[];
  /** The skills that lie inside its program, in the releases that were run. */
  builtInSkills?: readonly string[];
  /** A folder, in its home and in a project, where each Markdown file is a skill by itself. */
  commands?: { user: string; project: string };
  discovery: Discovery;
}

/** What the specification advises a loader to do, which we assume of hosts that were not run. */
export const STANDARD_DISCOVERY: Discovery = {
  depth: 1,
  nested: false,
  dotFolders: false,
  searchesUpwards: true,
  identity: 'name',
  qualifiesPlugins: true,
  clash: 'project',
  drops: ['file-name', 'utf-16', 'unreadable', 'invalid-yaml', 'key-case', 'no-description'],
};

export function inHome(context: Context, ...parts: string[]): string {
  return path.join(context.userHome, ...parts);
}

/** The folder that the variable names, or else the default below the user's home. */
export function relocated(context: Context, variable: RelocationVariable, ...fallback: string[]): string {
  const moved = context.env[variable];
  return moved ? resolvePath(context, moved) : inHome(context, ...fallback);
}

/** The variables that are set, with each folder spelled out, for a process that starts without them and elsewhere. */
export function relocations(context: Context): Record<string, string> {
  const set = RELOCATION_VARIABLES.flatMap((name) => {
    const value = context.env[name];
    return value ? [[name, name === 'OPENCODE_DISABLE_EXTERNAL_SKILLS' ? value : relocated(context, name)]] : [];
  });
  return Object.fromEntries(set);
}

/** A folder that an administrator keeps for all users. SKILLWRIGHT_SYSTEM_ROOT stands in for the machine's root, as in a test. */
export function inSystem({ env }: Context, folder: string): string {
  return env.SKILLWRIGHT_SYSTEM_ROOT ? path.join(env.SKILLWRIGHT_SYSTEM_ROOT, folder.replace(/^C:/, '')) : folder;
}

/** Where programs that follow the XDG convention keep settings. */
export function inConfigHome(context: Context, ...parts: string[]): string {
  return path.join(relocated(context, 'XDG_CONFIG_HOME', '.config'), ...parts);
}

/** Where Windows programs keep settings. */
export function inAppData(context: Context, ...parts: string[]): string {
  return path.join(relocated(context, 'APPDATA', 'AppData', 'Roaming'), ...parts);
}

/** Where they keep what belongs to one machine. */
export function inLocalAppData(context: Context, ...parts: string[]): string {
  return path.join(relocated(context, 'LOCALAPPDATA', 'AppData', 'Local'), ...parts);
}
