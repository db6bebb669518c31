// Run in the background, in the working folder of the conversation.
import { recordFailure } from '../../store/activity.js';
import { createContext } from '../../store/context.js';
import { explain } from '../../store/errors.js';
import { refreshMap } from './refresh.js';

const context = createContext();
try {
  await refreshMap(context);
} catch (error) {
  if (explain(error).code !== 'locked') recordFailure(context, 'map', error);
}
