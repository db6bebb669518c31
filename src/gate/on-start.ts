import fs from 'node:fs';
import type { Answer } from '../hosts/dialects.js';
import { labelOf } from '../routing/offer.js';
import { isConnected, prepareIndex } from '../routing/suggest.js';
import { startChore } from '../store/background.js';
import { removeOlderThan } from '../store/prune.js';
import type { Occasion } from './conversation.js';
import { KEPT_DAYS, notesFolder } from './notes.js';

const MAX_SKILLS_NAMED = 10;

function afterCompaction({ conversation }: Occasion): Answer | undefined {
  const names = conversation.used.slice(-MAX_SKILLS_NAMED).map(({ name }) => labelOf(name));
  if (names.length === 0) return undefined;
  conversation.note({ kind: 'compacted' });
  return {
    context: `Skillwright: these skills were in use before the conversation was compacted: ${names.join(', ')}. If you still need one and no longer have its text, load it again.`,
  };
}

/** `source` says why the conversation starts, in the words that the hosts share. */
export async function onStart(occasion: Occasion, source: string | undefined): Promise<Answer | undefined> {
  const { context, dialect, conversation } = occasion;
  const folder = notesFolder(context);
  if (fs.existsSync(folder)) removeOlderThan(context, folder, KEPT_DAYS);
  if (source === 'clear' && conversation.prompt) conversation.note({ kind: 'cleared' });
  if (!(await prepareIndex(context, dialect))) return undefined;
  if (source === 'compact') return afterCompaction(occasion);
  // Uses are counted before the host deletes their transcripts.
  if (isConnected(context, dialect)) await startChore(context, 'scan-usage');
  return undefined;
}
