// How what `pack` wrote is known again.
import fs from 'node:fs';
import path from 'node:path';

export const MANIFEST_ENDING = '.manifest.json';

/** The folder of the plugin that holds the skill in this folder, if that has its manifest beside it. */
export function packedPluginOf(folder: string): string | undefined {
  const shelf = path.dirname(folder);
  const plugin = path.dirname(shelf);
  return path.basename(shelf) === 'skills' && fs.existsSync(plugin + MANIFEST_ENDING) ? plugin : undefined;
}
