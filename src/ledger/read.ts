import fs from 'node:fs';
import { readBytes } from '../files/read.js';
import { count } from '../text/format.js';
import { type Chain, follow, type Head, type LedgerEvent, START } from './chain.js';
import { damagedLedger, ledgerFiles, MAX_LEDGER_BYTES, readHead } from './files.js';

export interface LedgerProblem {
  /** `altered`: an event was edited, removed or moved. `cut`: the end is gone. `headless`: the head's file is gone. */
  kind: 'altered' | 'cut' | 'headless';
  /** The first event that cannot be trusted. */
  sequence: number;
  message: string;
}

export interface LedgerCheck {
  /** The events up to the problem, if there is one. */
  events: LedgerEvent[];
  head: Head;
  problem?: LedgerProblem;
}

/**
 * Checks every link of the ledger in `folder`, and keeps the events whose type begins with `prefix`.
 * It takes no lock and writes nothing; no ledger is an empty one.
 */
export function verifyLedger(folder: string, prefix = ''): LedgerCheck {
  const file = ledgerFiles(folder).events;
  // A writer makes the head before the file and moves it after each append, so this order never sees a false problem.
  const exists = fs.existsSync(file);
  const recorded = readHead(folder);
  const bytes = exists || fs.existsSync(file) ? readBytes(file, MAX_LEDGER_BYTES) : Buffer.alloc(0);
  const events: LedgerEvent[] = [];
  let passesHead = (recorded ?? START).hash === START.hash;
  const chain = follow(bytes, START, (event) => {
    if (event.type.startsWith(prefix)) events.push(event);
    if (event.sequence === recorded?.events) passesHead = event.hash === recorded.hash;
  });
  const problem = problemOf(file, chain, recorded ?? (exists ? undefined : START), passesHead);
  return { events, head: chain.head, ...(problem && { problem }) };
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

/** Every event in order, or those whose type begins with `prefix`. A damaged ledger is an error. */
export function readLedger<Data = unknown>(folder: string, prefix = ''): LedgerEvent<Data>[] {
  const { events, problem } = verifyLedger(folder, prefix);
  if (problem) throw damagedLedger(problem.message);
  return events as LedgerEvent<Data>[];
}
