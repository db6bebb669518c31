import * as z from 'zod';
import { Conversation } from '../../gate/conversation.js';
import { onPrompt } from '../../gate/on-prompt.js';
import { DIALECTS, dialectOf } from '../../hosts/dialects.js';
import { endpoint } from './desk.js';

const dialectSchema = z.enum(DIALECTS.map(({ host }): string => host)).transform((host) => dialectOf(host) ?? z.NEVER);

/** The hook's own answer, in a new conversation of which nothing is stored. */
export const offer = endpoint(
  z.object({ prompt: z.string(), host: dialectSchema }),
  async ({ context }, { prompt, host }) => {
    const conversation = new Conversation();
    const answer = await onPrompt({ context, dialect: host, conversation, bySubagent: false }, prompt);
    return { text: answer?.context, kind: conversation.prompt?.as };
  },
);
