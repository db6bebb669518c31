import path from 'node:path';
import { stringsAt, valueAt } from '../../files/data.js';
import { fitsPattern } from '../../text/glob.js';
import { type ConfigReader, type Plugin, switchAll, switchesIn } from '../config.js';
import { gemini } from './host.js';

/** An extension is on unless the last override that covers the working folder begins with `!`. */
function isEnabledIn(cwd: string, overrides: readonly string[]): boolean {
  const slashed = (folder: string): string => `/${folder.replaceAll('\\', '/')}`.replace(/^\/+/, '/');
  const here = `${slashed(cwd)}/`.replace(/(?<!\/)\/+$/, '/');
  return !overrides.findLast((rule) => fitsPattern(slashed(rule.replace(/^!/, '')), here))?.startsWith('!');
}

export const readGeminiConfig: ConfigReader = (context, files) => {
  const home = gemini.home(context);
  const settings = [home, path.join(context.cwd, '.gemini')].map((folder) =>
    files.read(path.join(folder, 'settings.json'), 'json'),
  );
  const switches = settings.flatMap((layer) =>
    switchesIn(layer, switchAll(stringsAt(layer, 'skills', 'disabled'), 'off')),
  );
  if (settings.map((layer) => valueAt(layer, 'skills', 'enabled')).findLast((value) => value !== undefined) === false)
    switches.push({ name: '*', state: 'off' });

  const extensions = path.join(home, 'extensions');
  const enablement = files.read(path.join(extensions, 'extension-enablement.json'), 'json');
  const plugins = files.folders(extensions).flatMap((entry): Plugin[] => {
    const install = files.read(path.join(extensions, entry, '.gemini-extension-install.json'), 'json');
    const [folder = path.join(extensions, entry)] =
      valueAt(install, 'type') === 'link' ? stringsAt(install, 'source') : [];
    const manifest = files.read(path.join(folder, 'gemini-extension.json'), 'json');
    const [name = entry] = stringsAt(manifest, 'name');
    const enabled = isEnabledIn(context.cwd, stringsAt(enablement, name, 'overrides'));
    return manifest ? [{ key: name, name, enabled, roots: [path.join(folder, 'skills')] }] : [];
  });
  return { switches, plugins };
};
