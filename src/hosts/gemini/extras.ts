import path from 'node:path';
import { stringsAt } from '../../files/data.js';
import type { Extras } from '../extras.js';
import { gemini } from './host.js';

export const geminiExtras: Extras = {
  commands: (context, project) => [
    path.join(project ? path.join(project, '.gemini') : gemini.home(context), 'commands'),
  ],
  pluginServers: (folder) => [{ path: path.join(folder, 'gemini-extension.json'), format: 'json', at: ['mcpServers'] }],
  pluginOrigins: (context, files) => {
    const extensions = path.join(gemini.home(context), 'extensions');
    return files
      .folders(extensions)
      .flatMap((name) =>
        stringsAt(files.read(path.join(extensions, name, '.gemini-extension-install.json'), 'json'), 'source'),
      );
  },
};
