import fs from 'node:fs';
import path from 'node:path';
import { readConfig } from '../../changes/config.js';
import { valueAt } from '../../files/data.js';
import { enabledKey } from '../server-switch.js';
import { commandLine } from '../shell.js';
import {
  type ConfigFile,
  HOOK_TIMEOUT_SECONDS,
  hookGroups,
  isEntry,
  jsonFile,
  layersIn,
  ruleBlock,
  type Site,
  serverEntry,
  type Wiring,
} from '../wiring.js';
import { isApproved, isFollowed } from './approval.js';
import { codex } from './host.js';

const folder = ({ context, project }: Site): string => (project ? path.join(project, '.codex') : codex.home(context));
const config = (site: Site): ConfigFile => ({ path: path.join(folder(site), 'config.toml'), format: 'toml' });

export const codexWiring: Wiring = {
  // Codex runs a tool that is marked read-only without asking, so it needs no permission.
  server: (site, server) => [serverEntry(config(site), server, { under: ['mcp_servers'] })],
  serverSwitches: ({ context }, folders) => [enabledKey(layersIn(config, context, folders), 'mcp_servers')],
  hooks: (site, hook) =>
    hookGroups(jsonFile(path.join(folder(site), 'hooks.json')), hook, {
      type: 'command',
      command: commandLine(site.context, hook, 'cmd'),
      timeout: HOOK_TIMEOUT_SECONDS,
    }),
  rules: (site, text) => {
    const override = path.join(site.project ?? folder(site), 'AGENTS.override.md');
    return ruleBlock(fs.existsSync(override) ? override : path.join(site.project ?? folder(site), 'AGENTS.md'), text);
  },
  slim: {
    // Codex ignores this setting in a project's file.
    entry: (site, name) =>
      site.project
        ? undefined
        : { ...config(site), at: ['skills', 'config'], item: true, after: { name, enabled: false } },
  },
  removalWarning: (hooks) =>
    hooks.filter(isEntry).some(isFollowed)
      ? 'Codex knows a hook by its position, so the hooks that you added after ours need your approval again, in /hooks.'
      : undefined,
  obstacle: ({ context }, hooks) => {
    const file = config({ context });
    const settings = readConfig(file);
    if (valueAt(settings, 'features', 'hooks') === false) {
      return {
        code: 'hooks_off',
        message: 'Its hooks are switched off.',
        hint: `Remove features.hooks from ${file.path}.`,
      };
    }
    if (hooks.filter(isEntry).every((group) => isApproved(settings, group))) return undefined;
    return {
      code: 'hook_unapproved',
      message: 'It runs a hook only once you approve it.',
      hint: "Start Codex, type /hooks, and approve Skillwright's hooks.",
    };
  },
};
