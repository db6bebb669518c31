import path from 'node:path';
import { denyLists } from '../server-switch.js';
import { commandLine } from '../shell.js';
import {
  type ConfigFile,
  disabledHooks,
  HOOK_TIMEOUT_SECONDS,
  jsonFile,
  layersIn,
  ruleBlock,
  type Site,
  serverEntry,
  type Wiring,
} from '../wiring.js';
import { copilot } from './host.js';

const folder = ({ context, project }: Site): string =>
  project ? path.join(project, '.github') : copilot.home(context);

/** In a project, the file that stays out of version control. `.github/hooks` would run in GitHub's cloud too. */
const settings = (site: Site): ConfigFile =>
  jsonFile(path.join(folder(site), site.project ? 'copilot/settings.local.json' : 'settings.json'));

export const copilotWiring: Wiring = {
  server: (site, server) => {
    const forCommandLine = jsonFile(path.join(folder(site), site.project ? 'mcp.json' : 'mcp-config.json'));
    const forEditor = site.project ? [jsonFile(path.join(site.project, '.vscode', 'mcp.json'))] : [];
    return [
      serverEntry(forCommandLine, server, { extra: { type: 'local', tools: [...server.tools] } }),
      ...forEditor.map((file) => serverEntry(file, server, { under: ['servers'], extra: { type: 'stdio' } })),
    ];
  },
  serverSwitches: ({ context }, folders) =>
    denyLists(layersIn(settings, context, folders.slice(0, 1)), 'disabledMcpServers'),
  hooks: (site, hook) =>
    hook.events.map((event) => {
      const matcher = hook.matchers[event];
      const shell = site.context.platform === 'win32' ? 'powershell' : 'bash';
      const line = commandLine(site.context, hook, 'powershell');
      const after = { type: 'command', ...(matcher && { matcher }), [shell]: line, timeoutSec: HOOK_TIMEOUT_SECONDS };
      return { ...settings(site), at: ['hooks', event], item: true, after };
    }),
  // These settings are the command line's alone.
  needsRules: true,
  rules: (site, text) => ruleBlock(path.join(folder(site), 'copilot-instructions.md'), text),
  obstacle: ({ context }, _, folders) => disabledHooks(layersIn(settings, context, folders.slice(0, 1))),
};
