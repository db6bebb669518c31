import type { Profile } from '../profile.js';

export const claudeProfile: Profile = {
  keys: {
    when_to_use: 'text',
    'disable-model-invocation': 'flag',
    'user-invocable': 'flag',
    'argument-hint': 'text',
    arguments: 'texts',
    'disallowed-tools': 'texts',
    model: 'text',
    effort: ['low', 'medium', 'high', 'xhigh', 'max'],
    context: ['fork'],
    agent: 'text',
    background: 'flag',
    hooks: 'mapping',
    paths: 'texts',
    shell: ['bash', 'powershell'],
  },
  misreads: ['utf-16', 'unreadable', 'invalid-yaml', 'key-case', 'structured-description', 'no-description'],
  cutsAtDashes: true,
  managedFolders: ['/plugins/cache/', '/.claude/plugins/marketplaces/'],
  pluginCache: 'plugins/cache',
};
