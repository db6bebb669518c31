import path from 'node:path';
import type { Context } from '../../store/context.js';
import { type Host, relocated } from '../host.js';

/** GEMINI_CLI_HOME stands in for the user's home, not for `.gemini`. */
const base = (context: Context): string => relocated(context, 'GEMINI_CLI_HOME');

export const gemini: Host = {
  id: 'gemini',
  title: 'Gemini CLI',
  home: (context) => path.join(base(context), '.gemini'),
  userRoots: (context) => ['.agents', '.gemini'].map((folder) => path.join(base(context), folder, 'skills')),
  projectRoots: () => ['.agents/skills', '.gemini/skills'],
  builtInSkills: ['antigravity-support', 'skill-creator'],
  discovery: {
    depth: 1,
    nested: false,
    dotFolders: false,
    searchesUpwards: false,
    identity: 'name',
    qualifiesPlugins: false,
    clash: 'project',
    drops: ['no-name', 'no-description', 'unreadable', 'file-name'],
  },
};
