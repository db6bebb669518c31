import type { Profile } from '../profile.js';

export const copilotProfile: Profile = {
  keys: { 'argument-hint': 'text', 'user-invocable': 'flag', 'disable-model-invocation': 'flag' },
  misreads: ['key-case', 'no-description'],
};
