import type { Plugin } from '../hosts/config.js';
import { CONFIG_READERS } from '../hosts/configs.js';
import { EXTRAS } from '../hosts/extras-table.js';
import { HOST_IDS, type HostId } from '../hosts/host.js';
import type { Context } from '../store/context.js';
import { type WatchedFiles, watchedFiles } from './config-files.js';
import { projectFolders } from './project.js';

export function pluginsOf(context: Context, files: WatchedFiles, host: HostId): Plugin[] {
  return CONFIG_READERS[host]?.(context, files, projectFolders(context)).plugins ?? [];
}

/** The names of every host's plugins, switched off or not, and the addresses that they came from. None under `--root`. */
export function installedPlugins(context: Context): { names: string[]; origins: string[] } {
  const files = watchedFiles();
  const hosts = context.roots.length > 0 ? [] : HOST_IDS;
  return {
    names: hosts.flatMap((host) => pluginsOf(context, files, host).map(({ name }) => name)),
    origins: hosts.flatMap((host) => EXTRAS[host]?.pluginOrigins?.(context, files) ?? []),
  };
}
