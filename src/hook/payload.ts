import fs from 'node:fs';
import { SkillwrightError, systemCode } from '../store/errors.js';

/** The fields that we use of what a host sends. */
export interface Payload {
  event: string;
  cwd?: string;
  prompt?: string;
}

const MAX_PAYLOAD_BYTES = 64 * 2 ** 20;
const CHUNK_BYTES = 64 * 1024;
const PATIENCE_MS = 1000;

function oddInput(message: string): SkillwrightError {
  return new SkillwrightError({
    code: 'bad_hook_input',
    message,
    hint: 'A host must send the hook one JSON object on standard input.',
  });
}

/** Reads without streams, which cost a prompt several milliseconds. */
function readInput(): string {
  const chunks: Buffer[] = [];
  const deadline = Date.now() + PATIENCE_MS;
  for (let total = 0, length = -1; length !== 0; ) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    try {
      length = fs.readSync(0, chunk, 0, CHUNK_BYTES, null);
    } catch (error) {
      // Some hosts hand over a pipe that does not block, and Windows reports a pipe's end as an error.
      if (systemCode(error) === 'EAGAIN' && Date.now() < deadline) continue;
      if (systemCode(error) === 'EOF') break;
      throw error;
    }
    total += length;
    if (total > MAX_PAYLOAD_BYTES) throw oddInput('The hook was sent more than 64 MB.');
    chunks.push(chunk.subarray(0, length));
  }
  return Buffer.concat(chunks).toString();
}

/** Checked by hand, because loading a schema library would cost more than all the routing. */
export function readPayload(): Payload {
  const input = readInput().trim();
  let data: Record<string, unknown> | null;
  try {
    data = JSON.parse(input);
  } catch {
    // The parser's own message would quote the user's prompt.
    throw oddInput(input ? 'The hook was sent text that is not JSON.' : 'The hook was sent nothing.');
  }
  const text = (key: string): string | undefined => {
    const value = data?.[key] ?? undefined;
    if (value === undefined || typeof value === 'string') return value;
    throw oddInput(`The hook was sent a "${key}" that is not text.`);
  };
  const event = text('hook_event_name');
  if (event === undefined) throw oddInput('The hook was sent no "hook_event_name".');
  return { event, cwd: text('cwd'), prompt: text('prompt') };
}
