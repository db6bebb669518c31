import path from 'node:path';
import { entriesAt, itemsAt, stringsAt, valueAt } from '../../files/data.js';
import { isInside } from '../../files/paths.js';
import type { Context } from '../../store/context.js';
import {
  type ConfigFiles,
  type ConfigReader,
  type Plugin,
  type Switch,
  type SwitchState,
  switchesIn,
} from '../config.js';
import { pluginRoots } from '../plugin-cache.js';
import { claude, managedFolder } from './host.js';

const OVERRIDE_STATES: Record<string, SwitchState> = { off: 'off', 'user-invocable-only': 'manual' };

function overrides(settings: unknown): Switch[] {
  // Claude Code ignores an override of a plugin's skill.
  return entriesAt(settings, 'skillOverrides')
    .filter(([name]) => !name.includes(':'))
    .map(([name, value]) => ({ name, state: OVERRIDE_STATES[String(value)] ?? 'on' }));
}

/** `Skill` denies every skill; `Skill(x)`, `Skill(x *)` and `Skill(x:*)` deny x. */
function denials(settings: unknown): Switch[] {
  return stringsAt(settings, 'permissions', 'deny').flatMap((rule) => {
    const [matched, pattern = '*'] = /^Skill(?:\((.+)\))?$/.exec(rule) ?? [];
    const names = matched ? new Set([pattern, pattern.replace(/[ :]\*$/, '')]) : [];
    return [...names].map((name): Switch => ({ name, state: 'off' }));
  });
}

/** A plugin from a marketplace in a local folder is loaded from that folder, not from its copy in the cache. */
function rootsOf(files: ConfigFiles, market: unknown, name: string, installPath: string): string[] {
  const [location] = [...stringsAt(market, 'installLocation'), ...stringsAt(market, 'source', 'path')];
  const listing = location && files.read(path.join(location, '.claude-plugin', 'marketplace.json'), 'json');
  const entry = itemsAt(listing, 'plugins').find((plugin) => valueAt(plugin, 'name') === name);
  const [source] = stringsAt(entry, 'source');
  const isLocal = location && source && valueAt(market, 'source', 'source') === 'directory';
  return pluginRoots(files, isLocal ? path.resolve(location, source) : installPath, stringsAt(entry, 'skills'));
}

function installedPlugins(context: Context, files: ConfigFiles, enabled: ReadonlyMap<string, unknown>): Plugin[] {
  const folder = path.join(claude.home(context), 'plugins');
  const markets = files.read(path.join(folder, 'known_marketplaces.json'), 'json');
  return entriesAt(files.read(path.join(folder, 'installed_plugins.json'), 'json'), 'plugins').flatMap(
    ([key, listed]) => {
      const installs = [listed].flat();
      const forThisProject = installs.find((install) =>
        stringsAt(install, 'projectPath').some((project) => isInside(project, context.cwd)),
      );
      const install = forThisProject ?? installs.find((candidate) => valueAt(candidate, 'projectPath') === undefined);
      const [installPath] = stringsAt(install, 'installPath');
      const [name = key, market = ''] = key.split('@');
      if (!installPath) return [];
      return [
        {
          key,
          name,
          enabled: enabled.get(key) === true,
          roots: rootsOf(files, valueAt(markets, market), name, installPath),
        },
      ];
    },
  );
}

/** Its files of settings, the weakest first. */
export function settingsFiles(context: Context, projectFolders: readonly string[]): string[] {
  return [
    path.join(claude.home(context), 'settings.json'),
    ...projectFolders.flatMap((folder) =>
      ['settings.json', 'settings.local.json'].map((name) => path.join(folder, '.claude', name)),
    ),
    path.join(managedFolder(context), 'managed-settings.json'),
  ];
}

export function settingsLayers(context: Context, files: ConfigFiles, projectFolders: readonly string[]): unknown[] {
  return settingsFiles(context, projectFolders).map((file) => files.read(file, 'json'));
}

export const readClaudeConfig: ConfigReader = (context, files, projectFolders) => {
  const settings = settingsLayers(context, files, projectFolders);
  return {
    hiddenAs: 'manual',
    switches: [...settings.flatMap((layer) => switchesIn(layer, overrides(layer))), ...settings.flatMap(denials)],
    plugins: installedPlugins(context, files, new Map(settings.flatMap((layer) => entriesAt(layer, 'enabledPlugins')))),
  };
};
