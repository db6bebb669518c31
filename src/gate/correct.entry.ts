// Run by the hook when the user says that a skill should have been used: `correct.js NOTES-FILE [SKILL]`.
import { teach } from '../routing/learning/examples.js';
import { recordFailure } from '../store/activity.js';
import { createContext } from '../store/context.js';
import { Conversation } from './conversation.js';
import { addRuling } from './rulings.js';

const [file, skill] = process.argv.slice(2);
const context = createContext();
try {
  const terms = new Conversation(file).subject?.terms ?? [];
  await addRuling(context, { terms, verdict: 'task' });
  if (skill) await teach(context, { prompt: terms, skill, verdict: 'right' });
} catch (error) {
  recordFailure(context, 'feedback', error);
}
