// Reads the summaries of the usual test frameworks, so that a run of nothing is never taken for a pass.
import { stripVTControlCharacters } from 'node:util';
import { sum } from '../../text/tally.js';

export interface Tally {
  /** Passed or failed. */
  ran: number;
  skipped: number;
}

type Reader = (total: (pattern: RegExp) => number, has: (pattern: RegExp) => boolean) => Tally | false;

const TAIL_LENGTH = 100_000;
/** Jest and Vitest count files as well as tests. */
const FILE_COUNTS = /^ *Test (?:Files|Suites).*/gm;

const READERS: Record<string, Reader> = {
  'node --test': (total, has) =>
    has(/^[#ℹ] tests \d+$/m) && {
      ran: total(/^[#ℹ] (?:pass|fail|cancelled) (\d+)$/gm),
      skipped: total(/^[#ℹ] (?:skipped|todo) (\d+)$/gm),
    },
  unittest: (total, has) => {
    const skipped = total(/^(?:OK|FAILED) \(.*\bskipped=(\d+)/gm);
    return has(/^Ran \d+ tests? in /m) && { ran: Math.max(0, total(/^Ran (\d+) tests? in /gm) - skipped), skipped };
  },
  'pytest, Jest, Vitest, Mocha and Cargo': (total, has) =>
    has(/\b\d+ (?:passed|passing|skipped|deselected)\b|\bno tests ran\b|^No test(?:s| files) found/m) && {
      ran: total(/\b(\d+) (?:passed|passing|failed|failing|errors?)\b/gm),
      skipped: total(/\b(\d+) (?:skipped|pending|ignored)\b/gm),
    },
  TAP: (total, has) =>
    has(/^1\.\.\d+/m) && { ran: total(/^(?:not )?ok\b(?!.*# skip)/gim), skipped: total(/^ok\b.*# skip/gim) },
  Go: (total, has) =>
    has(/\[no test(?: files|s to run)\]/) && { ran: total(/^(?:ok|FAIL)\s(?!.*\[no tests to run)/gm), skipped: 0 },
};

const tailOf = (output: string): string =>
  stripVTControlCharacters(output.slice(-TAIL_LENGTH)).replaceAll('\r', '').replace(FILE_COUNTS, '');

/** Undefined where the output holds no summary that we know. */
export function tallyOf(output: string): Tally | undefined {
  const text = tailOf(output);
  const total = (pattern: RegExp): number => sum([...text.matchAll(pattern)].map((match) => Number(match[1] ?? 1)));
  const tallies = Object.values(READERS).map((read) => read(total, (pattern) => pattern.test(text)));
  return tallies.find((tally) => tally !== false);
}

/** The lines with which node --test, unittest, pytest, Jest and Vitest, Mocha, Cargo and Go end. */
const SUMMARY =
  /^(?:[#ℹ] fail \d+$|(?:OK|FAILED)(?: \(.*\))?$|=* ?\d+ \w.* in [\d.]+s\b.*| *Tests:? +\d.*| +\d+ (?:passing|failing)\b|test result: .*|(?:ok|FAIL)\t|FAIL$)/gm;
const FAILURE = /^(?:[#ℹ] fail [1-9]|FAIL)|\b[1-9]\d* (?:failed|failing|errors?)\b/;

/** Whether the last summary in the output tells of a failure. */
export function endsInFailure(output: string): boolean {
  return FAILURE.test(tailOf(output).match(SUMMARY)?.at(-1) ?? '');
}
