import path from 'node:path';
import { toolNameIn } from '../mcp-names.js';
import { allowList, denyLists, enabledKey } from '../server-switch.js';
import { commandLine } from '../shell.js';
import {
  allowedTools,
  type ConfigFile,
  HOOK_TIMEOUT_SECONDS,
  hookGroups,
  jsonFile,
  layersOf,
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
    ...allowedTools(settings(site), ['tools', 'allowed'], toolNameIn('gemini', ''), server.tools),
  ],
  serverSwitches: ({ context, project = context.cwd }) => {
    // It looks in no folder above the one that it was started in.
    const layers = layersOf(settings, { context, project });
    return [
      enabledKey([jsonFile(path.join(gemini.home(context), 'mcp-server-enablement.json'))]),
      ...denyLists(layers, 'mcp', 'excluded'),
      allowList(layers, 'mcp', 'allowed'),
    ];
  },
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
  },
  obstacle: (site) => {
    const file = layersOf(settings, site).find(
      (layer) =>
        settingIn(layer, 'hooksConfig', 'enabled') === false ||
        [settingIn(layer, 'hooksConfig', 'disabled')].flat().includes(SERVER_NAME),
    );
    return (
      file && { code: 'hooks_off', message: 'The hook is switched off.', hint: `Correct hooksConfig in ${file.path}.` }
    );
  },
};
