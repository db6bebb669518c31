import { createHash } from 'node:crypto';

/** What a caller records. Users' prompts never go in: nothing can be erased from a ledger. */
export interface EventDraft<Data = unknown> {
  /** The area and what happened, such as `proposal.approved`. */
  type: string;
  /** Any JSON value. */
  data: Data;
}

export interface LedgerEvent<Data = unknown> extends EventDraft<Data> {
  /** Its line in the ledger, from 1. */
  sequence: number;
  /** ISO 8601. */
  at: string;
  /** SHA-256 of the previous event's hash and this event's line, so it stands for the whole history up to here. */
  hash: string;
}

/** A point in the chain: the events and bytes up to it, and the hash of the last event. */
export interface Head {
  events: number;
  bytes: number;
  hash: string;
}

export const START: Head = { events: 0, bytes: 0, hash: '0'.repeat(64) };

export const NEWLINE = 10;

/** How an event's line ends. The hash comes last so that it can cover the exact bytes before it. */
export function sealOf(hash: string): string {
  return `,"hash":"${hash}"}\n`;
}

const SEAL_BYTES = sealOf(START.hash).length;

function linkHash(previous: string, body: string | Uint8Array): string {
  return createHash('sha256').update(previous).update(body).digest('hex');
}

/** The line that continues the chain after `head`, and the head that follows it. */
export function link(head: Head, { type, data }: EventDraft, at: string): { line: string; head: Head } {
  const events = head.events + 1;
  const body = JSON.stringify({ sequence: events, at, type, data }).slice(0, -1);
  const hash = linkHash(head.hash, body);
  const line = body + sealOf(hash);
  return { line, head: { events, hash, bytes: head.bytes + Buffer.byteLength(line) } };
}

export interface Chain {
  /** Where the sound events end. */
  head: Head;
  /** Whether a whole line follows that does not continue the chain. An unfinished line is no break. */
  broken: boolean;
}

/** Follows the chain through `bytes`, which begin at `from`, for as long as it holds. `visit` is given each event. */
export function follow(bytes: Buffer, from: Head, visit?: (event: LedgerEvent) => void): Chain {
  let { hash, events } = from;
  let start = 0;
  let end = bytes.indexOf(NEWLINE) + 1;
  for (; end > 0; start = end, end = bytes.indexOf(NEWLINE, start) + 1) {
    const seal = Math.max(start, end - SEAL_BYTES);
    const expected = linkHash(hash, bytes.subarray(start, seal));
    if (bytes.toString('latin1', seal, end) !== sealOf(expected)) break;
    visit?.(JSON.parse(bytes.toString('utf8', start, end)));
    events++;
    hash = expected;
  }
  return { head: { events, bytes: from.bytes + start, hash }, broken: end > 0 };
}
