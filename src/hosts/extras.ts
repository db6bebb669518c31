import type { DataFormat } from '../files/parse.js';
import type { Context } from '../store/context.js';
import type { ConfigFiles } from './config.js';

/** A mapping of MCP servers by name, in a host's file. */
export interface ServerList {
  path: string;
  format: DataFormat;
  at: readonly string[];
}

/** Where a host keeps what it offers besides skills. `project` is a project's root; without it, the user's own is meant. */
export interface Extras {
  /** Lists of servers besides the one that we would add ours to. */
  servers?: (context: Context, project?: string) => ServerList[];
  /** Folders in which each Markdown or TOML file is a slash command. */
  commands?: (context: Context, project?: string) => string[];
  /** The lists of servers in a plugin's folder. */
  pluginServers?: (folder: string) => ServerList[];
  /** The addresses that plugins were installed from. */
  pluginOrigins?: (context: Context, files: ConfigFiles) => string[];
}
