// Run in the background, to teach the router what is new in the transcripts. It prints nothing.
import { recordFailure } from '../../store/activity.js';
import { createContext } from '../../store/context.js';
import { explain } from '../../store/errors.js';
import { learnWhatIsNew } from './catch-up.js';

const context = createContext();
try {
  await learnWhatIsNew(context);
} catch (error) {
  if (explain(error).code !== 'locked') recordFailure(context, 'learn', error);
}
