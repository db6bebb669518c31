import path from 'node:path';
import type { Extras } from '../extras.js';
import { codex } from './host.js';

export const codexExtras: Extras = {
  commands: (context, project) => (project ? [] : [path.join(codex.home(context), 'prompts')]),
  pluginServers: (folder) => [{ path: path.join(folder, '.mcp.json'), format: 'json', at: ['mcpServers'] }],
};
