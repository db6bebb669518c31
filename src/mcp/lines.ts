import { PassThrough, type Readable, type Writable } from 'node:stream';
import { INVALID_REQUEST, PARSE_ERROR, parseJSONRPCMessage } from '@modelcontextprotocol/server';
import { valueAt } from '../files/data.js';

const MAX_LINE_LENGTH = 8 * 2 ** 20;

/** The error that a line deserves, if it is not a JSON-RPC message. */
function faultIn(line: string): { id: unknown; code: number; message: string } | undefined {
  if (line.length > MAX_LINE_LENGTH)
    return { id: null, code: INVALID_REQUEST, message: 'The message is longer than 8 MB.' };
  let data: unknown;
  try {
    data = JSON.parse(line);
    parseJSONRPCMessage(data);
    return undefined;
  } catch {
    const id = valueAt(data, 'id');
    if (data === undefined) return { id: null, code: PARSE_ERROR, message: 'The line is not JSON.' };
    return {
      id: typeof id === 'string' || typeof id === 'number' ? id : null,
      code: INVALID_REQUEST,
      message: 'The line is not a JSON-RPC message.',
    };
  }
}

/**
 * Answers malformed lines itself and passes on the rest: the SDK would drop them in silence, and stop at a long one.
 * The result never ends, so that requests in flight are still answered once the client has closed its side.
 */
export function wellFormedLines(input: Readable, output: Writable): Readable {
  const passed = new PassThrough();
  let pending = '';
  const take = (line: string): void => {
    const fault = line.trim() ? faultIn(line) : undefined;
    if (fault)
      output.write(
        `${JSON.stringify({ jsonrpc: '2.0', id: fault.id, error: { code: fault.code, message: fault.message } })}\n`,
      );
    else if (line.trim()) passed.write(`${line}\n`);
  };
  input.setEncoding('utf8').on('data', (chunk: string) => {
    const [first = '', ...rest] = chunk.split('\n');
    if (pending.length <= MAX_LINE_LENGTH) pending += first;
    for (const next of rest) {
      take(pending);
      pending = next;
    }
  });
  input.on('end', () => take(pending));
  return passed;
}
