import path from 'node:path';
import type { Extras } from '../extras.js';
import { configFolders } from './host.js';

export const openCodeExtras: Extras = {
  // It merges all of these files, where we would write to only one.
  servers: (context, project) =>
    (project ? [project, path.join(project, '.opencode')] : configFolders(context)).flatMap((folder) =>
      ['opencode.json', 'opencode.jsonc'].map((name) => ({
        path: path.join(folder, name),
        format: 'json',
        at: ['mcp'],
      })),
    ),
  commands: (context, project) =>
    (project ? [path.join(project, '.opencode')] : configFolders(context)).flatMap((folder) =>
      ['command', 'commands'].map((name) => path.join(folder, name)),
    ),
};
