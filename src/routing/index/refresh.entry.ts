// Run in the background by the hook: `refresh.js ACTOR`, in the working folder of the conversation.
import { recordFailure } from '../../store/activity.js';
import { createContext } from '../../store/context.js';
import { explain } from '../../store/errors.js';
import { refreshIndex } from './refresh.js';

/** Long enough to see a usual build through; a second waiter on a very long one would only use memory. */
const WAIT_MS = 5000;

const context = createContext();
try {
  await refreshIndex(context, { thorough: true, waitMs: WAIT_MS });
} catch (error) {
  if (explain(error).code !== 'locked') recordFailure(context, process.argv[2] ?? 'index', error);
}
