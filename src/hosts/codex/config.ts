import path from 'node:path';
import { itemsAt, stringsAt, valueAt } from '../../files/data.js';
import { resolvePath } from '../../store/context.js';
import type { ConfigReader, Switch } from '../config.js';
import { cachedPlugins } from '../plugin-cache.js';
import { codex } from './host.js';

/** Codex takes these settings from the user's file only, even in a trusted project. */
export const readCodexConfig: ConfigReader = (context, files) => {
  const home = codex.home(context);
  const config = files.read(path.join(home, 'config.toml'), 'toml');
  const switches = itemsAt(config, 'skills', 'config').flatMap((entry): Switch[] => {
    const state = valueAt(entry, 'enabled') === false ? 'off' : 'on';
    return [
      ...stringsAt(entry, 'name').map((name): Switch => ({ name, state })),
      ...stringsAt(entry, 'path').map(
        (file): Switch => ({ file: resolvePath({ ...context, cwd: home }, file), state }),
      ),
    ];
  });
  if (valueAt(config, 'skills', 'bundled', 'enabled') === false) switches.push({ system: true, state: 'off' });
  const isEnabled = (key: string): boolean =>
    valueAt(config, 'plugins', key) !== undefined && valueAt(config, 'plugins', key, 'enabled') !== false;
  return { switches, plugins: cachedPlugins(files, path.join(home, 'plugins', 'cache'), isEnabled) };
};
