import fs from 'node:fs';
import { readInChunks } from '../files/chunks.js';
import { count } from '../text/format.js';
import { type Chain, follow, type Head, type LedgerEvent, NEWLINE, START } from './chain.js';
import { damagedLedger, ledgerFiles, MAX_LEDGER_BYTES, readHead } from './files.js';

export interface LedgerProblem {
  /** `altered`: an event was edited, removed or moved. `cut`: the end is gone. `headless`: the head's file is gone. */
  kind: 'altered' | 'cut' | 'headless';
  /** The first event that cannot be trusted. */
  sequence: number;
  message: string;
}

export interface LedgerCheck {
  /** Where the sound events end. */
  head: Head;
  problem?: LedgerProblem;
}

type Visit<Data> = (event: LedgerEvent<Data>) => void;

/** Follows the chain through a file, of which it holds little more than one event at a time. */
function followFile(file: string, visit: Visit<unknown>): Chain {
  let chain: Chain = { head: START, broken: false };
  const unfinished: Buffer[] = [];
  const take = (bytes: Buffer): void => {
    if (chain.broken) return;
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    const lines = end > 0 ? Buffer.concat([...unfinished.splice(0), bytes.subarray(0, end)]) : undefined;
    unfinished.push(Buffer.from(bytes.subarray(end)));
    if (lines) chain = follow(lines, chain.head, visit);
  };
  readInChunks(file, take, { limit: MAX_LEDGER_BYTES });
  return chain;
}

/**
 * Checks every link of the ledger in `folder`, and shows `visit` each event up to the problem, if there is one.
 * It takes no lock and writes nothing; no ledger is an empty one.
 */
export function checkLedger(folder: string, visit?: Visit<unknown>): LedgerCheck {
  const file = ledgerFiles(folder).events;
  // A writer makes the head before the file and moves it after each append, so this order never sees a false problem.
  const exists = fs.existsSync(file);
  const recorded = readHead(folder);
  let passesHead = (recorded ?? START).hash === START.hash;
  const see: Visit<unknown> = (event) => {
    if (event.sequence === recorded?.events) passesHead = event.hash === recorded.hash;
    visit?.(event);
  };
  const chain = exists || fs.existsSync(file) ? followFile(file, see) : { head: START, broken: false };
  const problem = problemOf(file, chain, recorded ?? (exists ? undefined : START), passesHead);
  return { head: chain.head, ...(problem && { problem }) };
}

function problemOf(
  file: string,
  { head, broken }: Chain,
  recorded: Head | undefined,
  passesHead: boolean,
): LedgerProblem | undefined {
  const sequence = head.events + 1;
  if (broken) {
    return { kind: 'altered', sequence, message: `Event ${sequence} of ${file} was edited, removed or moved.` };
  }
  if (!recorded) {
    return { kind: 'headless', sequence, message: `${file} has lost its head file, so its end cannot be checked.` };
  }
  if (head.events < recorded.events) {
    return {
      kind: 'cut',
      sequence,
      message: `${file} has lost its last ${count(recorded.events - head.events, 'event')}.`,
    };
  }
  if (passesHead) return undefined;
  return { kind: 'altered', sequence: 1, message: `${file} was rewritten: it does not lead to its recorded head.` };
}

/** Shows `visit` every event in order, and keeps none. A damaged ledger is an error, which may come after some. */
export function replayLedger<Data = unknown>(folder: string, visit?: Visit<Data>): void {
  const { problem } = checkLedger(folder, visit as Visit<unknown>);
  if (problem) throw damagedLedger(problem.message);
}

/** The events whose type begins with `prefix`, in order. */
export function readLedger<Data = unknown>(folder: string, prefix = ''): LedgerEvent<Data>[] {
  const events: LedgerEvent<Data>[] = [];
  replayLedger<Data>(folder, (event) => {
    if (event.type.startsWith(prefix)) events.push(event);
  });
  return events;
}
