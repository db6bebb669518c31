import fs from 'node:fs';
import path from 'node:path';
import { inHome } from '../host.js';
import { enabledKey } from '../server-switch.js';
import {
  type ConfigFile,
  firstExisting,
  jsonFile,
  ruleBlock,
  SERVER_NAME,
  type Site,
  settingIn,
  type Wiring,
} from '../wiring.js';
import { configFiles } from './config.js';
import { opencode } from './host.js';
import { pluginText } from './plugin.js';

const folder = ({ context, project }: Site): string => project ?? opencode.home(context);

/** Where both exist, the second overrides the first. */
function config(site: Site): ConfigFile {
  const commented = path.join(folder(site), 'opencode.jsonc');
  return jsonFile(fs.existsSync(commented) ? commented : path.join(folder(site), 'opencode.json'));
}

export const openCodeWiring: Wiring = {
  server: (site, { command, args, env, tools }) => [
    {
      ...config(site),
      at: ['mcp', SERVER_NAME],
      after: { type: 'local', command: [command, ...args], environment: env },
    },
    ...tools.map((tool) => ({ ...config(site), at: ['permission', `${SERVER_NAME}_${tool}`], after: 'allow' })),
  ],
  serverSwitches: ({ context }, folders) => {
    const layers = configFiles(context, folders).map(({ file }) => jsonFile(file));
    return [enabledKey(layers.reverse(), 'mcp')];
  },
  hooks: (site, hook) => [
    {
      path: path.join(folder(site), site.project ? '.opencode' : '', 'plugins', `${SERVER_NAME}.js`),
      text: pluginText(hook),
    },
  ],
  rules: (site, text) => {
    const borrowed = path.join(site.project ?? inHome(site.context, '.claude'), 'CLAUDE.md');
    return ruleBlock(firstExisting(path.join(folder(site), 'AGENTS.md'), borrowed), text);
  },
  slim: {
    entry: (site, name) => ({ ...config(site), at: ['permission', 'skill', name], after: 'deny' }),
  },
  // A lone verdict is short for that verdict on `*`.
  prepare: (site) =>
    [['permission'], ['permission', 'skill']].flatMap((at) => {
      const verdict = settingIn(config(site), ...at);
      return typeof verdict === 'string' ? { ...config(site), at, before: verdict, after: { '*': verdict } } : [];
    }),
};
