import path from 'node:path';
import { stringsAt } from '../files/data.js';
import { isInside } from '../files/paths.js';
import type { ConfigFiles, Plugin } from './config.js';

const MANIFEST_FOLDERS = ['.claude-plugin', '.codex-plugin', '.zcode-plugin', '.codebuddy-plugin'];

/** `skills/`, and what the manifest or the marketplace entry adds. A path that leaves the plugin is ignored. */
export function pluginRoots(files: ConfigFiles, folder: string, declared: readonly string[] = []): string[] {
  const present = files.folders(folder);
  const manifests = MANIFEST_FOLDERS.filter((name) => present.includes(name));
  const added = manifests.flatMap((name) =>
    stringsAt(files.read(path.join(folder, name, 'plugin.json'), 'json'), 'skills'),
  );
  // A marketplace entry that lists skills picks them from a repository that several plugins share.
  const relative = declared.length > 0 ? [...declared, ...added] : ['skills', ...added];
  return [...new Set(relative.map((root) => path.resolve(folder, root)))].filter((root) => isInside(folder, root));
}

/** Orders `1.10.0` after `1.9.0`, and a release after its pre-releases. A local build comes last. */
function compareVersions(a: string, b: string): number {
  const sortable = (version: string): string =>
    version === 'local' ? '~' : version.replace(/\d+/g, (digits) => digits.padStart(16, '0')).replace(/^[^-]*$/, '$&.');
  return sortable(a) < sortable(b) ? -1 : 1;
}

/** The newest version of each plugin in a cache that is laid out as `market/plugin/version`. */
export function cachedPlugins(files: ConfigFiles, cache: string, isEnabled: (key: string) => boolean): Plugin[] {
  const visible = (...parts: string[]): string[] =>
    files.folders(path.join(cache, ...parts)).filter((name) => !name.startsWith('.'));
  return visible().flatMap((market) =>
    visible(market).flatMap((name) => {
      const version = visible(market, name).sort(compareVersions).at(-1);
      const key = `${name}@${market}`;
      return version
        ? [{ key, name, enabled: isEnabled(key), roots: pluginRoots(files, path.join(cache, market, name, version)) }]
        : [];
    }),
  );
}
