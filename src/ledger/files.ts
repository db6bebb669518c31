import path from 'node:path';
import * as z from 'zod';
import { readData } from '../files/parse.js';
import { SkillwrightError } from '../store/errors.js';
import { validate } from '../store/schema.js';
import { refuseNewer, writePrivate } from '../store/state.js';
import type { Head } from './chain.js';

const VERSION = 1;
const MAX_HEAD_BYTES = 4096;
const REPAIR = 'Restore ledger.jsonl and ledger.head.json from a backup, or move both away to start afresh.';

export const MAX_LEDGER_BYTES = 2 ** 30;

const headSchema = z.object({
  events: z.int().nonnegative(),
  bytes: z.int().nonnegative(),
  hash: z.string().regex(/^[0-9a-f]{64}$/),
});

export function ledgerFiles(folder: string): { events: string; head: string; lock: string } {
  const named = (ending: string): string => path.join(folder, `ledger.${ending}`);
  return { events: named('jsonl'), head: named('head.json'), lock: named('lock') };
}

export function damagedLedger(message: string): SkillwrightError {
  return new SkillwrightError({ code: 'ledger_damaged', kind: 'problem', message, hint: REPAIR });
}

export function readHead(folder: string): Head | undefined {
  const source = ledgerFiles(folder).head;
  const data = readData(source, 'json', MAX_HEAD_BYTES);
  if (!data) return undefined;
  refuseNewer(source, data.version, VERSION);
  return validate(headSchema, data, { source, code: 'ledger_damaged', kind: 'problem', hint: REPAIR });
}

export function writeHead(folder: string, head: Head): void {
  writePrivate(ledgerFiles(folder).head, `${JSON.stringify({ version: VERSION, ...head })}\n`);
}
