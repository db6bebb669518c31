// Run in the background, to give the index its vectors: `embed.js [ROOT...]`. It prints nothing.
import { recordFailure } from '../../store/activity.js';
import { createContext } from '../../store/context.js';
import { refreshIndex } from '../index/refresh.js';

const context = createContext({ roots: process.argv.slice(2) });
try {
  await refreshIndex(context, { embedUpTo: Number.POSITIVE_INFINITY });
} catch (error) {
  recordFailure(context, 'embed', error);
}
