import path from 'node:path';
import { relocated } from '../host.js';
import { toolNameIn } from '../mcp-names.js';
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

export const claudeWiring: Wiring = {
  server: (site, server) => [
    serverEntry(servers(site), server, { extra: { type: 'stdio' } }),
    ...allowedTools(settings(site), ['permissions', 'allow'], toolNameIn('claude', ''), server.tools),
  ],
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
  obstacle: (site) => disabledHooks(settings, site),
};
