import path from 'node:path';
import { entriesAt } from '../../files/data.js';
import { checkoutAround } from '../../files/worktree.js';
import { relocated } from '../host.js';
import { toolNameIn } from '../mcp-names.js';
import { denyLists } from '../server-switch.js';
import { commandLine } from '../shell.js';
import {
  allowedTools,
  type ConfigFile,
  disabledHooks,
  firstExisting,
  HOOK_TIMEOUT_SECONDS,
  hookGroups,
  jsonFile,
  ruleBlock,
  type Site,
  serverEntry,
  type Wiring,
} from '../wiring.js';
import { settingsFiles } from './config.js';
import { claude } from './host.js';

/** In a project, the file that stays out of version control, since our entries hold paths of this machine. */
const settings = ({ context, project }: Site): ConfigFile =>
  jsonFile(
    project ? path.join(project, '.claude', 'settings.local.json') : path.join(claude.home(context), 'settings.json'),
  );

const servers = ({ context, project }: Site): ConfigFile =>
  jsonFile(
    project ? path.join(project, '.mcp.json') : path.join(relocated(context, 'CLAUDE_CONFIG_DIR'), '.claude.json'),
  );

/** `/mcp` keeps its switch in the user's file, under the repository's root or else the working folder. */
function projectKeys({ context }: Site, data: unknown): string[] {
  const folders = [context.cwd, checkoutAround(context.cwd)];
  return entriesAt(data, 'projects').flatMap(([key]) => (folders.includes(path.normalize(key)) ? key : []));
}

const layersDownTo = (context: Site['context'], folders: readonly string[]): ConfigFile[] =>
  settingsFiles(context, folders).reverse().map(jsonFile);

const serverSwitches: Wiring['serverSwitches'] = (site, folders, read) => {
  const state = servers({ context: site.context });
  const layers = layersDownTo(site.context, folders);
  return [
    ...projectKeys(site, read(state)).flatMap((key) => denyLists([state], 'projects', key, 'disabledMcpServers')),
    ...denyLists(layers, 'deniedMcpServers'),
    ...(site.project ? denyLists(layers, 'disabledMcpjsonServers') : []),
  ];
};

export const claudeWiring: Wiring = {
  server: (site, server) => [
    serverEntry(servers(site), server, { extra: { type: 'stdio' } }),
    ...allowedTools(settings(site), ['permissions', 'allow'], toolNameIn('claude', ''), server.tools),
  ],
  serverSwitches,
  hooks: (site, hook) =>
    hookGroups(settings(site), hook, {
      type: 'command',
      command: commandLine(site.context, hook, 'sh'),
      timeout: HOOK_TIMEOUT_SECONDS,
    }),
  rules: ({ context, project }, text) =>
    ruleBlock(
      project
        ? firstExisting(path.join(project, 'CLAUDE.md'), path.join(project, 'AGENTS.md'))
        : path.join(claude.home(context), 'CLAUDE.md'),
      text,
    ),
  slim: {
    entry: (site, name) => ({ ...settings(site), at: ['skillOverrides', name], after: 'user-invocable-only' }),
    sparesPlugins: true,
    actsOnFrontmatter: true,
  },
  obstacle: ({ context }, _, folders) => disabledHooks(layersDownTo(context, folders)),
};
