// Run in the background by the hook: `refresh.js ACTOR`, in the working folder of the conversation.
import { recordFailure } from '../../store/activity.js';
import { startChore } from '../../store/background.js';
import { createContext } from '../../store/context.js';
import { explain } from '../../store/errors.js';
import { findsName } from '../catalogue/finds.js';
import { companionsName } from '../map/companions.js';
import { claimMap, isQuickToMap } from '../map/due.js';
import { removeDamaged } from './damage.js';
import { refreshIndex } from './refresh.js';

/** Long enough to see a usual build through; a second waiter on a very long one would only use memory. */
const WAIT_MS = 5000;

const context = createContext();
try {
  const index = await refreshIndex(context, { thorough: true, waitMs: WAIT_MS });
  // The hook reads only what is stored.
  if (index.refusals.length > 0) throw index.refusals[0];
  // A prompt that met damage there is tried again before a large map is made.
  for (const nameOf of [companionsName, findsName]) removeDamaged(context, nameOf(index.snapshot.shelves));
  if (claimMap(context)) {
    // The hook waits for this process to end, and must not wait for the map of a large library.
    if (isQuickToMap(index)) await (await import('../map/refresh.js')).refreshMap(context);
    else await startChore(context, 'refresh-map');
  }
} catch (error) {
  if (explain(error).code !== 'locked') recordFailure(context, process.argv[2] ?? 'index', error);
}
