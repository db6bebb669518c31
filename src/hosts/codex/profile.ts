import type { Profile } from '../profile.js';

export const codexProfile: Profile = {
  readsOpenAiFile: true,
  managedFolders: ['/plugins/cache/', '/skills/.system/'],
  pluginCache: 'plugins/cache',
};
