import path from 'node:path';
import { entriesAt, stringsAt, valueAt } from '../../files/data.js';
import { resolvePath } from '../../store/context.js';
import { type ConfigReader, rootsAt, switchAll } from '../config.js';
import { cachedPlugins } from '../plugin-cache.js';
import { claudeDesktop, hermes, openClawConfig, openclaw, workbuddy, zcodeUserConfig } from './hosts.js';

/** The app keeps its own copy of uploaded skills, for each organisation and account. */
export const readClaudeDesktopConfig: ConfigReader = (context, files) => {
  const below = (folder: string): string[] => files.folders(folder).map((name) => path.join(folder, name));
  const accounts = below(path.join(claudeDesktop.home(context), 'local-agent-mode-sessions', 'skills-plugin')).flatMap(
    below,
  );
  return { roots: accounts.map((account) => ({ path: path.join(account, 'skills'), scope: 'system' })) };
};

export const readOpenClawConfig: ConfigReader = (context, files) => {
  const home = openclaw.home(context);
  const config = files.read(openClawConfig(context), 'json');
  const hasAllowList = Array.isArray(valueAt(config, 'agents', 'defaults', 'skills'));
  const disabled = entriesAt(config, 'skills', 'entries').filter(([, entry]) => valueAt(entry, 'enabled') === false);
  const folders = [
    ...stringsAt(config, 'agents', 'defaults', 'workspace').flatMap((workspace) => [
      `${workspace}/skills`,
      `${workspace}/.agents/skills`,
    ]),
    ...stringsAt(config, 'skills', 'load', 'extraDirs'),
  ];
  return {
    switches: [
      ...switchAll(hasAllowList ? ['*'] : [], 'off'),
      ...switchAll(stringsAt(config, 'agents', 'defaults', 'skills'), 'on'),
      ...switchAll(
        disabled.map(([name]) => name),
        'off',
      ),
    ],
    roots: folders.map((folder) => ({ path: resolvePath({ ...context, cwd: home }, folder), scope: 'user' })),
  };
};

export const readHermesConfig: ConfigReader = (context, files) => {
  const home = hermes.home(context);
  const config = files.read(path.join(home, 'config.yaml'), 'yaml');
  const profiles = files.folders(path.join(home, 'profiles'));
  return {
    switches: switchAll(stringsAt(config, 'skills', 'disabled'), 'off'),
    roots: profiles.map((profile) => ({ path: path.join(home, 'profiles', profile, 'skills'), scope: 'user' })),
  };
};

export const readWorkBuddyConfig: ConfigReader = (context, files) => {
  const home = workbuddy.home(context);
  const settings = files.read(path.join(home, 'settings.json'), 'json');
  const isEnabled = (key: string): boolean => valueAt(settings, 'enabledPlugins', key) === true;
  return { plugins: cachedPlugins(files, path.join(home, 'plugins', 'cache'), isEnabled) };
};

export const readZCodeConfig: ConfigReader = (context, files) => {
  const config = files.read(zcodeUserConfig(context), 'json');
  const disabled = entriesAt(config, 'skill').filter(([, entry]) => valueAt(entry, 'enable') === false);
  return {
    switches: disabled.map(([file]) => ({ file, state: 'off' })),
    roots: rootsAt(context, stringsAt(config, 'skills', 'roots')),
  };
};
