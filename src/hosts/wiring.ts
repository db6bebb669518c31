import fs from 'node:fs';
import type { ConfigFormat, Edit, Json } from '../changes/change.js';
import { readConfig } from '../changes/config.js';
import { valueAt } from '../files/data.js';
import { attempt } from '../store/attempt.js';
import type { Context } from '../store/context.js';

export const SERVER_NAME = 'skillwright';

export interface ConfigFile {
  path: string;
  format: ConfigFormat;
}

/** An entry, a list item or a managed block of ours in a host's file. `isTheirs` where the user had written it already. */
export type Entry = ConfigFile & Pick<Edit, 'at' | 'item' | 'stood'> & { after: Json; isTheirs?: true };

/** One thing that we put in a host's files: an entry, or a whole file of our own. */
export type Part = Entry | { path: string; text: string; executable?: boolean };

/** Whose files are wired: the user's, or those of the project with this root. */
export interface Site {
  context: Context;
  project?: string;
}

export interface Server {
  command: string;
  args: string[];
  env: Record<string, string>;
  /** The read-only tools, which may run unasked. */
  tools: readonly string[];
}

export interface Hook {
  /** The launcher, which runs with no shell. */
  program: string;
  args: string[];
  /** The host's own names of the events to hook. */
  events: string[];
  /** By event, a pattern for the only tools that it is hooked for. */
  matchers: Record<string, string>;
}

/** What keeps a wired hook from running, and the remedy. */
export interface Obstacle {
  code: string;
  message: string;
  hint: string;
}

/** A setting that can switch our server off. The first of the files that has it decides. */
export interface ServerSwitch {
  files: ConfigFile[];
  at: string[];
  isOff: (value: unknown) => boolean;
}

/** How skills are taken out of a host's own list. */
export interface Slimming {
  /** Undefined where the host takes no such setting. */
  entry: (site: Site, name: string) => Entry | undefined;
  /** Whether the setting has no effect on a plugin's skill. */
  sparesPlugins?: true;
  /** Whether its loader acts on `allowed-tools`, `context`, `hooks` and arguments. */
  actsOnFrontmatter?: true;
}

/** How we connect to one host. Each gives no parts where the host has no such file at that site. */
export interface Wiring {
  server: (site: Site, server: Server) => Part[];
  /** `folders` lead from the project's root down to the working folder. Absent where no switch is known to lie in a file. */
  serverSwitches?: (site: Site, folders: readonly string[], read: (file: ConfigFile) => unknown) => ServerSwitch[];
  /** Absent where no prompt hook of the host can add context. */
  hooks?: (site: Site, hook: Hook) => Part[];
  /** Not every edition of the host passes on what a hook says, so it gets the rule as well. */
  needsRules?: true;
  rules: (site: Site, text: string) => Part[];
  slim?: Slimming;
  /** Given the parts of `hooks`, and the same `folders`. */
  obstacle?: (site: Site, hooks: readonly Part[], folders: readonly string[]) => Obstacle | undefined;
  /** What the user should know before the parts of `hooks` are removed. */
  removalWarning?: (hooks: readonly Part[]) => string | undefined;
  /** Edits that keep a file's meaning and make room for the parts. They are not taken back by `disconnect`. */
  prepare?: (site: Site) => (ConfigFile & Edit)[];
}

export const HOOK_TIMEOUT_SECONDS = 10;

export const isEntry = (part: Part): part is Entry => 'at' in part;

export const jsonFile = (path: string): ConfigFile => ({ path, format: 'json' });

export const settingIn = (file: ConfigFile, ...keys: string[]): unknown => valueAt(readConfig(file), ...keys);

/** A host reads only the first of these that exists, so making an earlier one would hide a later one. */
export function firstExisting(preferred: string, ...others: string[]): string {
  return [preferred, ...others].find((file) => fs.existsSync(file)) ?? preferred;
}

export function ruleBlock(path: string, text: string): Part[] {
  return [{ path, format: 'text', at: [SERVER_NAME], after: text }];
}

/** The entry that most MCP clients take, under `mcpServers` unless other keys are given. */
export function serverEntry(
  file: ConfigFile,
  { command, args, env }: Server,
  { under = ['mcpServers'], extra = {} }: { under?: string[]; extra?: Record<string, Json> } = {},
): Entry {
  return { ...file, at: [...under, SERVER_NAME], after: { ...extra, command, args, env } };
}

/** One new group for each event, in the shape that Claude Code, Codex, Gemini CLI and ZCode share. */
export function hookGroups(file: ConfigFile, { events, matchers }: Hook, handler: Json, under = ['hooks']): Entry[] {
  return events.map((event) => {
    const matcher = matchers[event];
    return { ...file, at: [...under, event], item: true, after: { ...(matcher && { matcher }), hooks: [handler] } };
  });
}

/** Lets each of our tools run unasked, by an item in the list at `at`. `prefix` is what the host puts before a tool's name. */
export function allowedTools(file: ConfigFile, at: string[], prefix: string, tools: readonly string[]): Entry[] {
  return tools.map((tool) => ({ ...file, at, item: true, after: `${prefix}${tool}` }));
}

/** A host's settings for the site, and then the user's own, which hold there too. */
export function layersOf(settings: (site: Site) => ConfigFile, site: Site): ConfigFile[] {
  return layersIn(settings, site.context, site.project ? [site.project] : []);
}

/** A host's settings in each of the folders, the last and strongest first, and then the user's own. */
export function layersIn(
  settings: (site: Site) => ConfigFile,
  context: Context,
  folders: readonly string[],
): ConfigFile[] {
  return [...folders.toReversed(), undefined].map((project) => settings({ context, project }));
}

/** The switch that Claude Code and Copilot share, in their settings, the strongest first. */
export function disabledHooks(layers: readonly ConfigFile[]): Obstacle | undefined {
  // A file that does not parse switches nothing off.
  const said = layers.map((layer) => attempt([], layer.path, () => settingIn(layer, 'disableAllHooks')));
  const strongest = said.findIndex((value) => value !== undefined);
  const file = said[strongest] === true ? layers[strongest] : undefined;
  const message = 'Its hooks are switched off.';
  return file && { code: 'hooks_off', message, hint: `Remove disableAllHooks from ${file.path}.` };
}
