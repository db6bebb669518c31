import path from 'node:path';
import type { Context } from '../../store/context.js';
import { type Host, inHome, inSystem, relocated } from '../host.js';

const home = (context: Context): string => relocated(context, 'CODEX_HOME', '.codex');

export const codex: Host = {
  id: 'codex',
  title: 'Codex',
  home,
  userRoots: (context) => [inHome(context, '.agents', 'skills'), path.join(home(context), 'skills')],
  projectRoots: () => ['.agents/skills', '.codex/skills'],
  systemRoots: (context) => [
    path.join(home(context), 'skills', '.system'),
    ...(context.platform === 'win32' ? [] : [inSystem(context, '/etc/codex/skills')]),
  ],
  discovery: {
    depth: 6,
    nested: true,
    dotFolders: false,
    searchesUpwards: true,
    identity: 'name',
    qualifiesPlugins: true,
    clash: 'both',
    drops: [
      'file-name',
      'linked-file',
      'utf-16',
      'not-utf-8',
      'byte-order-mark',
      'unreadable',
      'invalid-yaml',
      'tabs',
      'repeated-own-key',
      'key-case',
      'structured-description',
      'metadata-not-mapping',
      'long-name',
      'no-description',
    ],
  },
};
