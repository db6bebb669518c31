import path from 'node:path';
import { readConfig } from '../../changes/config.js';
import { stringsAt, valueAt } from '../../files/data.js';
import { jsonText } from '../../text/format.js';
import { callerText } from '../plugin-caller.js';
import { enabledKey } from '../server-switch.js';
import {
  type ConfigFile,
  type Hook,
  jsonFile,
  type Part,
  ruleBlock,
  SERVER_NAME,
  type Site,
  serverEntry,
  type Wiring,
} from '../wiring.js';
import { openClawConfig, openClawWorkspace, openclaw } from './hosts.js';

const config = ({ context }: Site): ConfigFile => jsonFile(openClawConfig(context));
const OUR_ENTRY = ['plugins', 'entries', SERVER_NAME];

function pluginText(hook: Hook): string {
  return `${callerText(hook)}
export default {
  id: '${SERVER_NAME}',
  register(api) {
    api.on('before_prompt_build', async (event, { trigger, inputProvenance, sessionId, workspaceDir }) => {
      // A heartbeat, or what one agent tells another, is nobody's request.
      if (trigger === 'heartbeat' || (inputProvenance && inputProvenance.kind !== 'external_user')) return undefined;
      const prompt = event.currentUserMessage ?? event.prompt;
      const sent = { hook_event_name: 'UserPromptSubmit', session_id: sessionId, cwd: workspaceDir, prompt };
      const { additionalContext } = await callHook(sent);
      return additionalContext ? { prependContext: additionalContext } : undefined;
    });
  },
};
`;
}

function pluginFiles({ context }: Site, hook: Hook): Part[] {
  const files = {
    'index.js': pluginText(hook),
    'package.json': jsonText({ name: SERVER_NAME, type: 'module', openclaw: { extensions: ['./index.js'] } }),
    'openclaw.plugin.json': jsonText({
      id: SERVER_NAME,
      name: 'Skillwright',
      activation: { onStartup: true },
      configSchema: { type: 'object', additionalProperties: false },
    }),
  };
  const folder = path.join(openclaw.home(context), 'extensions', SERVER_NAME);
  return Object.entries(files).map(([name, text]) => ({ path: path.join(folder, name), text }));
}

/** Without this a plugin never sees a prompt. An empty list of allowed plugins allows all, and must stay empty. */
function permission(file: ConfigFile): Part[] {
  const hasList = stringsAt(readConfig(file), 'plugins', 'allow').some((id) => id !== SERVER_NAME);
  return [
    { ...file, at: [...OUR_ENTRY, 'hooks', 'allowConversationAccess'], after: true },
    ...(hasList ? [{ ...file, at: ['plugins', 'allow'], item: true as const, after: SERVER_NAME }] : []),
  ];
}

export const openClawWiring: Wiring = {
  server: (site, server) => (site.project ? [] : [serverEntry(config(site), server, { under: ['mcp', 'servers'] })]),
  serverSwitches: (site) => [enabledKey([config(site)], 'mcp', 'servers')],
  hooks: (site, hook) => (site.project ? [] : [...pluginFiles(site, hook), ...permission(config(site))]),
  rules: ({ context, project }, text) => ruleBlock(path.join(project ?? openClawWorkspace(context), 'AGENTS.md'), text),
  obstacle: (site) => {
    const file = config(site);
    const settings = readConfig(file);
    const switches = [
      ['plugins', 'enabled'],
      [...OUR_ENTRY, 'enabled'],
      [...OUR_ENTRY, 'hooks', 'allowPromptInjection'],
    ];
    const off = stringsAt(settings, 'plugins', 'deny').includes(SERVER_NAME)
      ? ['plugins', 'deny']
      : switches.find((keys) => valueAt(settings, ...keys) === false);
    return (
      off && {
        code: 'hooks_off',
        message: 'Our plugin is switched off.',
        hint: `Correct ${off.join('.')} in ${file.path}.`,
      }
    );
  },
};
