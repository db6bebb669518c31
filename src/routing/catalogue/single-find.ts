import { loadLibrary } from '../../library/library.js';
import { recordFailure } from '../../store/activity.js';
import type { Context } from '../../store/context.js';
import type { Snapshot } from '../index/snapshot.js';
import { indexVersion } from '../map/due.js';
import { shelfNames } from '../map/folder.js';
import { catalogueFind } from './finds.js';

/** `catalogueFind` for a process that serves one conversation: it keeps its own index current, and finds at most once. */
export function singleFind(context: Context): (task: string) => Promise<string | undefined> {
  let known: (Pick<Snapshot, 'shelves' | 'settings'> & { version?: number }) | undefined;
  let hasFound = false;

  async function search(task: string): Promise<string | undefined> {
    const version = indexVersion(context);
    if (!known || known.version !== version) {
      const library = loadLibrary(context);
      await (await import('./finds-store.js')).storeFinds(context, library);
      known = { version, shelves: shelfNames(library), settings: library.survey.settings };
    }
    const find = hasFound ? undefined : catalogueFind(context, known, task);
    hasFound ||= find !== undefined;
    return find;
  }

  // Trouble with the catalogue must not fail a search of the library.
  return async (task) =>
    hasFound ? undefined : search(task).catch((error) => void recordFailure(context, 'map', error));
}
