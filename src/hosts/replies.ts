// Which reply of the model made a tool call. One reply may make many, and no host names it to a hook.
import fs from 'node:fs';
import { systemCode } from '../store/errors.js';
import type { Call } from './events.js';
import type { HostId } from './host.js';
import { type Fields, fields, lastPart, text, unwrapJson } from './records.js';

const TAIL_BYTES = 2 ** 20;
/** Claude Code writes its transcript a moment late. Until then, this and the id of a call stand for its reply. */
const UNWRITTEN = 'reply to ';
const [PATIENCE_MS, RETRY_MS] = [1000, 25];

function tailOf(file: string): string {
  try {
    const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    try {
      const { size } = fs.fstatSync(descriptor);
      const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
      fs.readSync(descriptor, tail, 0, tail.length, size - tail.length);
      return tail.toString();
    } finally {
      fs.closeSync(descriptor);
    }
  } catch (error) {
    if (systemCode(error)) return '';
    throw error;
  }
}

/** The last record of the transcript that holds all of these texts. */
function lastRecord({ transcript_path: file }: Fields, ...parts: string[]): Fields {
  const lines = tailOf(text(file)).split('\n');
  return fields(unwrapJson(lines.findLast((line) => parts.every((part) => line.includes(part)))));
}

const replyHolding = (sent: Fields, call: string): string =>
  text(fields(lastRecord(sent, `"id":${JSON.stringify(call)}`).message).id) || UNWRITTEN + call;

const READERS: Partial<Record<HostId, (sent: Fields, call: Call) => unknown>> = {
  claude: (sent) => !sent.agent_id && sent.tool_use_id && replyHolding(sent, text(sent.tool_use_id)),
  // The ids of calls nested in `exec` are not in its transcript, so the reply goes by its last call.
  codex: (sent) => !sent.agent_id && fields(lastRecord(sent, '"response_item"', '_call"').payload).call_id,
  gemini: (sent, { target }) => lastRecord(sent, '"type":"gemini"', JSON.stringify(lastPart(target)).slice(1, -1)).id,
  // Our plugin counts its requests to the model.
  opencode: (sent) => sent.reply_id,
};

/** An id that the calls of one reply share. Undefined where the host does not show it. */
export function replyOf(host: HostId, sent: Fields, call: Call): string | undefined {
  return text(READERS[host]?.(sent, call)) || undefined;
}

/** The same replies, with those that were unwritten looked up again. It waits a little for the last one. */
export async function onceWritten(sent: Fields, replies: readonly (string | undefined)[]): Promise<typeof replies> {
  const again = (reply?: string) =>
    reply?.startsWith(UNWRITTEN) ? replyHolding(sent, reply.slice(UNWRITTEN.length)) : reply;
  for (let waited = 0; waited < PATIENCE_MS && again(replies.at(-1))?.startsWith(UNWRITTEN); waited += RETRY_MS)
    await (await import('node:timers/promises')).setTimeout(RETRY_MS);
  return replies.map(again);
}
