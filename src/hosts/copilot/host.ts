import path from 'node:path';
import type { Context } from '../../store/context.js';
import { type Host, inHome, relocated, STANDARD_DISCOVERY } from '../host.js';

const home = (context: Context): string => relocated(context, 'COPILOT_HOME', '.copilot');

/** As its command line behaves. The editors read the same folders. */
export const copilot: Host = {
  id: 'copilot',
  title: 'GitHub Copilot',
  home,
  userRoots: (context) => [path.join(home(context), 'skills'), inHome(context, '.agents', 'skills')],
  projectRoots: () => ['.github/skills', '.agents/skills', '.claude/skills'],
  builtInSkills: ['customize-cloud-agent', 'github-pr-media'],
  discovery: {
    ...STANDARD_DISCOVERY,
    depth: Number.POSITIVE_INFINITY,
    drops: [
      'file-name',
      'utf-16',
      'unreadable',
      'bare-colon',
      'long-description',
      'invalid-yaml',
      'bare-sign',
      'tabs',
      'repeated-key',
      'structured-description',
      'bare-number',
      'long-name',
    ],
  },
};
