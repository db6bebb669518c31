import path from 'node:path';
import type { Context } from '../../store/context.js';
import { type Host, inConfigHome, inHome, relocated } from '../host.js';

const home = (context: Context): string => inConfigHome(context, 'opencode');

/** Its folders of settings, the weakest first. */
export function configFolders(context: Context): string[] {
  return [home(context), ...(context.env.OPENCODE_CONFIG_DIR ? [relocated(context, 'OPENCODE_CONFIG_DIR')] : [])];
}

const borrowed = ({ env }: Context): string[] =>
  /^(?:1|true)$/i.test(env.OPENCODE_DISABLE_EXTERNAL_SKILLS ?? '') ? [] : ['.agents/skills', '.claude/skills'];

export const opencode: Host = {
  id: 'opencode',
  title: 'OpenCode',
  home,
  userRoots: (context) => [
    ...configFolders(context).map((folder) => path.join(folder, 'skills')),
    ...borrowed(context).map((folder) => inHome(context, folder)),
  ],
  projectRoots: (context) => ['.opencode/skills', ...borrowed(context)],
  builtInSkills: ['customize-opencode'],
  discovery: {
    depth: Number.POSITIVE_INFINITY,
    nested: true,
    dotFolders: false,
    searchesUpwards: true,
    identity: 'name',
    qualifiesPlugins: true,
    clash: 'user',
    drops: [
      'file-name',
      'utf-16',
      'unreadable',
      'invalid-yaml',
      'bare-sign',
      'repeated-key',
      'key-case',
      'structured-description',
      'bare-number',
      'no-name',
      'no-description',
    ],
  },
};
