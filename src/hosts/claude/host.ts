import path from 'node:path';
import type { Context } from '../../store/context.js';
import { type Host, inSystem, relocated } from '../host.js';

const home = (context: Context): string => relocated(context, 'CLAUDE_CONFIG_DIR', '.claude');

/** Where an administrator's settings and skills lie. */
export function managedFolder(context: Context): string {
  if (context.platform === 'win32') return inSystem(context, 'C:\\Program Files\\ClaudeCode');
  return inSystem(
    context,
    context.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code',
  );
}

export const claude: Host = {
  id: 'claude',
  title: 'Claude Code',
  home,
  userRoots: (context) => [path.join(home(context), 'skills')],
  projectRoots: () => ['.claude/skills'],
  systemRoots: (context) => [path.join(managedFolder(context), '.claude', 'skills')],
  builtInSkills: [
    'claude-api',
    'code-review',
    'dataviz',
    'fewer-permission-prompts',
    'init',
    'keybindings-help',
    'loop',
    'plugin-authoring',
    'review',
    'run',
    'security-review',
    'simplify',
    'update-config',
    'verify',
    'workflow-authoring',
  ],
  commands: { user: 'commands', project: '.claude/commands' },
  discovery: {
    depth: 1,
    nested: false,
    dotFolders: true,
    searchesUpwards: true,
    identity: 'folder',
    qualifiesPlugins: true,
    clash: 'user',
    drops: ['file-name'],
  },
};
