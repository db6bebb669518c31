import type { Profile } from '../profile.js';

export const geminiProfile: Profile = { managedFolders: ['/.gemini/extensions/'] };
