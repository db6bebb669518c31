// Hosts that are wired from their documentation alone. Those with no hook here get the rule by default.

import path from 'node:path';
import { readConfig } from '../../changes/config.js';
import { entriesAt, valueAt } from '../../files/data.js';
import { runsOurHook } from '../config.js';
import type { Host } from '../host.js';
import { disabledKey } from '../server-switch.js';
import { withoutShell } from '../shell.js';
import {
  type ConfigFile,
  HOOK_TIMEOUT_SECONDS,
  hookGroups,
  jsonFile,
  type Part,
  ruleBlock,
  SERVER_NAME,
  type Site,
  serverEntry,
  settingIn,
  type Wiring,
} from '../wiring.js';
import { clineWiring } from './cline-wiring.js';
import { hermesWiring } from './hermes-wiring.js';
import { claudeDesktop, cursor, isDevin, windsurf, workbuddy, zcode, zcodeUserConfig } from './hosts.js';
import { openClawWiring } from './openclaw-wiring.js';

/** Where a file lies below the host's home and below a project, if it has one there. */
interface Places {
  user?: string;
  project?: string;
}

function fileAt(host: Host, places: Places, { context, project }: Site): string[] {
  const relative = project ? places.project : places.user;
  return relative ? [path.join(project ?? host.home(context), relative)] : [];
}

const serverIn =
  (host: Host, places: Places): Wiring['server'] =>
  (site, server) =>
    fileAt(host, places, site).map((file) => serverEntry(jsonFile(file), server));

const rulesIn =
  (host: Host, places: Places): Wiring['rules'] =>
  (site, text) =>
    fileAt(host, places, site).flatMap((file) => ruleBlock(file, text));

const cursorWiring: Wiring = {
  server: serverIn(cursor, { user: 'mcp.json', project: '.cursor/mcp.json' }),
  // A user's own rules are kept in the app, not in a file.
  rules: (site, text) =>
    fileAt(cursor, { project: `.cursor/rules/${SERVER_NAME}.mdc` }, site).map((file) => ({
      path: file,
      text: `---\nalwaysApply: true\n---\n\n${text}\n`,
    })),
};

const windsurfServers = ({ context }: Site): Places => ({
  user: 'mcp_config.json',
  project: isDevin(context) ? '.devin/mcp_config.json' : undefined,
});

const windsurfWiring: Wiring = {
  server: (site, server) => serverIn(windsurf, windsurfServers(site))(site, server),
  serverSwitches: (site) => fileAt(windsurf, windsurfServers(site), site).map((file) => disabledKey(jsonFile(file))),
  rules: (site, text) => {
    const user = isDevin(site.context) ? 'AGENTS.md' : 'memories/global_rules.md';
    return rulesIn(windsurf, { user, project: 'AGENTS.md' })(site, text);
  },
};

const zcodeConfig = ({ context, project }: Site): ConfigFile =>
  jsonFile(project ? path.join(project, '.zcode', 'config.json') : zcodeUserConfig(context));

/** Hooks are off until switched on, which we do only where that wakes none of the user's own. */
function zcodeSwitch(file: ConfigFile): Part[] {
  const config = readConfig(file);
  const groups = entriesAt(config, 'hooks', 'events').flatMap(([, listed]) => listed);
  const areAllOurs = groups.every(runsOurHook);
  return areAllOurs && valueAt(config, 'hooks', 'enabled') !== false
    ? [{ ...file, at: ['hooks', 'enabled'], after: true }]
    : [];
}

const zcodeWiring: Wiring = {
  server: (site, server) => [
    serverEntry(zcodeConfig(site), server, { under: ['mcp', 'servers'], extra: { type: 'stdio' } }),
  ],
  hooks: (site, hook) => {
    const start = withoutShell(site.context, hook.program, hook.args);
    const handler = { type: 'process', ...start, timeoutMs: HOOK_TIMEOUT_SECONDS * 1000 };
    return [...zcodeSwitch(zcodeConfig(site)), ...hookGroups(zcodeConfig(site), hook, handler, ['hooks', 'events'])];
  },
  rules: rulesIn(zcode, { user: 'AGENTS.md', project: 'AGENTS.md' }),
  obstacle: (site) => {
    const file = zcodeConfig(site);
    if (settingIn(file, 'hooks', 'enabled') === true || zcodeSwitch(file).length > 0) return undefined;
    return {
      code: 'hooks_off',
      message: 'Its hooks are switched off.',
      hint: `Set hooks.enabled to true in ${file.path}.`,
    };
  },
};

export const OTHER_WIRINGS = {
  cursor: cursorWiring,
  'claude-desktop': { server: serverIn(claudeDesktop, { user: 'claude_desktop_config.json' }), rules: () => [] },
  windsurf: windsurfWiring,
  cline: clineWiring,
  openclaw: openClawWiring,
  hermes: hermesWiring,
  workbuddy: {
    server: serverIn(workbuddy, { user: 'mcp.json', project: '.workbuddy/mcp.json' }),
    rules: rulesIn(workbuddy, { project: 'AGENTS.md' }),
  },
  zcode: zcodeWiring,
} satisfies Record<string, Wiring>;
