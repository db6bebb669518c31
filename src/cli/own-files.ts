import type { Update } from '../release/update.js';
import { listOf, shorten } from '../text/format.js';
import { style } from './terminal.js';

/** What becomes of the user's own files in a folder that gets a package. */
export function ownFileLines({ kept, setAside }: Pick<Update, 'kept' | 'setAside'>): string[] {
  const named = (paths: readonly string[]): string => shorten(listOf(paths), 600);
  return [
    ...(kept.length > 0 ? [`Yours, and kept: ${named(kept)}.`] : []),
    ...(setAside.length > 0
      ? [style.yellow(`Edited or in the package's way, and kept under another name: ${named(setAside)}.`)]
      : []),
  ];
}
