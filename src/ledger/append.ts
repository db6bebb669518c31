import fs from 'node:fs';
import { withFile } from '../files/replace.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { withLock } from '../store/lock.js';
import { formatBytes } from '../text/format.js';
import { redactData } from '../text/redact.js';
import { type EventDraft, follow, type Head, type LedgerEvent, link, START, sealOf } from './chain.js';
import { damagedLedger, ledgerFiles, MAX_LEDGER_BYTES, readHead, writeHead } from './files.js';
import { checkLedger } from './read.js';

/**
 * Adds events, redacted, to the ledger in `folder`, and returns them once they are on disk. The cost does not grow
 * with the ledger. A function is called under the lock, for events that depend on what `readLedger` says now.
 */
export function appendEvents<Data>(
  { now, onAppend }: Pick<Context, 'now' | 'onAppend'>,
  folder: string,
  drafts: readonly EventDraft<Data>[] | (() => readonly EventDraft<Data>[]),
): Promise<LedgerEvent<Data>[]> {
  const files = ledgerFiles(folder);
  return withLock(files.lock, () => {
    const wanted = typeof drafts === 'function' ? drafts() : drafts;
    if (wanted.length === 0) return [];
    const recorded = readHead(folder) ?? begin(folder);
    const descriptor = fs.openSync(files.events, fs.constants.O_RDWR | fs.constants.O_CREAT, 0o600);
    try {
      const from = findEnd(folder, descriptor, recorded);
      const { lines, head } = linkAll(from, wanted, new Date(now()).toISOString());
      if (head.bytes > MAX_LEDGER_BYTES) throw ledgerFull(files.events);
      // What lies past the last whole event is an append that never finished, and was never reported as done.
      fs.ftruncateSync(descriptor, from.bytes);
      withFile(files.events, () => fs.appendFileSync(files.events, lines.join(''), { flush: true }));
      writeHead(folder, head);
      const events = lines.map((line) => JSON.parse(line));
      onAppend?.(folder, events);
      return events;
    } finally {
      fs.closeSync(descriptor);
    }
  });
}

function begin(folder: string): Head {
  if (fs.existsSync(ledgerFiles(folder).events)) throw whyDamaged(folder);
  writeHead(folder, START);
  return START;
}

/** The true end of the chain: a crash may have left whole events after the recorded head, and they are kept. */
function findEnd(folder: string, descriptor: number, recorded: Head): Head {
  const seal = recorded.events > 0 ? sealOf(recorded.hash) : '';
  const start = Math.max(0, recorded.bytes - seal.length);
  const tail = Buffer.alloc(Math.max(0, fs.fstatSync(descriptor).size - start));
  fs.readSync(descriptor, tail, 0, tail.length, start);
  const { head, broken } = follow(tail.subarray(seal.length), recorded);
  if (broken || tail.toString('latin1', 0, seal.length) !== seal) throw whyDamaged(folder);
  return head;
}

function linkAll(from: Head, drafts: readonly EventDraft[], at: string): { lines: string[]; head: Head } {
  let head = from;
  const lines = drafts.map(({ type, data }) => {
    // Through JSON first, so that the redactor sees exactly what will be stored.
    const next = link(head, { type, data: redactData(JSON.parse(JSON.stringify(data ?? null))) }, at);
    head = next.head;
    return next.line;
  });
  return { lines, head };
}

function whyDamaged(folder: string): SkillwrightError {
  const { events, head } = ledgerFiles(folder);
  return damagedLedger(checkLedger(folder).problem?.message ?? `${head} does not describe ${events}.`);
}

function ledgerFull(file: string): SkillwrightError {
  return new SkillwrightError({
    code: 'ledger_full',
    message: `${file} would pass its limit of ${formatBytes(MAX_LEDGER_BYTES)}.`,
    hint: 'Move ledger.jsonl and ledger.head.json to another folder to start a new one.',
  });
}
