import path from 'node:path';
import { commandLine } from '../shell.js';
import {
  type ConfigFile,
  type Entry,
  HOOK_TIMEOUT_SECONDS,
  hookGroups,
  jsonFile,
  ruleBlock,
  SERVER_NAME,
  type Site,
  serverEntry,
  settingIn,
  type Wiring,
} from '../wiring.js';
import { gemini } from './host.js';

const settings = ({ context, project }: Site): ConfigFile =>
  jsonFile(path.join(project ? path.join(project, '.gemini') : gemini.home(context), 'settings.json'));

export const geminiWiring: Wiring = {
  server: (site, server) => [
    serverEntry(settings(site), server),
    // `trust` on the server would cover any tool that it may ever have.
    ...server.tools.map(
      (tool): Entry => ({
        ...settings(site),
        at: ['tools', 'allowed'],
        item: true,
        after: `mcp_${SERVER_NAME}_${tool}`,
      }),
    ),
  ],
  hooks: (site, hook) =>
    hookGroups(settings(site), hook, {
      name: SERVER_NAME,
      type: 'command',
      command: commandLine(site.context, hook, 'powershell'),
      timeout: HOOK_TIMEOUT_SECONDS * 1000,
    }),
  rules: ({ context, project }, text) => ruleBlock(path.join(project ?? gemini.home(context), 'GEMINI.md'), text),
  slim: {
    entry: (site, name) => ({ ...settings(site), at: ['skills', 'disabled'], item: true, after: name }),
    // The name is in the list, and twice in the tool that activates a skill.
  },
  obstacle: (site) => {
    const file = [settings(site), settings({ context: site.context })].find(
      (layer) =>
        settingIn(layer, 'hooksConfig', 'enabled') === false ||
        [settingIn(layer, 'hooksConfig', 'disabled')].flat().includes(SERVER_NAME),
    );
    return (
      file && { code: 'hooks_off', message: 'The hook is switched off.', hint: `Correct hooksConfig in ${file.path}.` }
    );
  },
};
