import path from 'node:path';
import { isInside } from '../../files/paths.js';
import { CONFIG_READERS } from '../../hosts/configs.js';
import type { Host } from '../../hosts/host.js';
import type { Setting } from '../../hosts/listing.js';
import { PROFILES } from '../../hosts/profiles.js';
import { listOf } from '../../text/format.js';
import type { Ailment } from './ailment.js';

/** Versions in a host's cache of plugins that lie beside the one that it loads. */
export function findStalePlugins(host: Host, { context, files, projectFolders }: Setting): Ailment[] {
  const relative = PROFILES[host.id]?.pluginCache;
  if (relative === undefined) return [];
  const cache = path.join(host.home(context), relative);
  const { plugins = [] } = CONFIG_READERS[host.id]?.(context, files, projectFolders) ?? {};
  return plugins.flatMap(({ key, roots: [root] }): Ailment[] => {
    if (root === undefined || !isInside(cache, root)) return [];
    const [market = '', name = '', loaded] = path.relative(cache, root).split(path.sep);
    const folder = path.join(cache, market, name);
    const others = files.folders(folder).filter((version) => version !== loaded && !version.startsWith('.'));
    if (loaded === undefined || others.length === 0) return [];
    return [
      {
        kind: 'stale-plugin',
        message: `${host.title} loads version ${loaded} of ${key}, and still keeps ${listOf(others)}.`,
        remedy: 'Edits to those have no effect. Update or reinstall the plugin in its host.',
        paths: others.map((version) => path.join(folder, version)),
      },
    ];
  });
}
