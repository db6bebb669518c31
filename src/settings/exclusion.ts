import { realPath } from '../files/paths.js';
import type { Context } from '../store/context.js';
import { loadSettings, settingPath } from './load.js';
import type { Settings } from './schema.js';

/** A folder as it was typed and with its links resolved, since a host may have recorded either. */
export function spellingsOf(folder: string): string[] {
  return [...new Set([folder, realPath(folder) ?? folder])];
}

/** The setting `transcripts.exclude`, as patterns for `isWithin`. */
export function excludedFolders(context: Context, settings: Settings = loadSettings(context)): string[] {
  return settings.transcripts.exclude.flatMap((typed) =>
    typed.startsWith('*') ? [typed] : spellingsOf(settingPath(context, typed)),
  );
}
