import type { Database } from '../../store/sqlite.js';
import type { Tokens } from '../extract/terms.js';
import { select } from './tables.js';

/** Scoring a passage costs a hundred times what finding it does, so no search scores more than these. */
const MAX_SCORED = 2500;

type Form = keyof Tokens;

// A token is only digits and small letters, so no word of a query can be search syntax.
const joined = (operator: string, terms: readonly Tokens[], form: Form): string =>
  `(${terms.map((term) => term[form]).join(operator)})`;
const allOf = (terms: readonly Tokens[], form: Form = 'plain'): string => joined(' AND ', terms, form);
const anyOf = (terms: readonly Tokens[], form: Form = 'plain'): string => joined(' OR ', terms, form);

/** How many passages match, counted no further than one past what can be scored. */
function sizeOf(database: Database, match: string): number {
  const sql = `SELECT count(*) AS size FROM (SELECT 1 FROM terms WHERE terms MATCH ? LIMIT ${MAX_SCORED + 1})`;
  return select<{ size: number }>(database, sql, match)[0]?.size ?? 0;
}

function best(database: Database, match: string, wanted: number): number[] {
  const scored = `SELECT rowid AS id, -bm25(terms) AS score FROM terms WHERE terms MATCH ? LIMIT ${MAX_SCORED}`;
  const sql = `SELECT id FROM (${scored}) ORDER BY score DESC, id LIMIT ?`;
  return select<{ id: number }>(database, sql, match, wanted).map(({ id }) => id);
}

/** Searches for all the terms. Where too many passages have them, those that dwell on them are scored first. */
function* withAll(database: Database, terms: readonly Tokens[]): Generator<string> {
  const size = sizeOf(database, allOf(terms));
  if (size > MAX_SCORED) {
    yield allOf(terms, 'stressed');
    if (terms.length > 1) yield `${allOf(terms)} AND ${anyOf(terms, 'stressed')}`;
  }
  if (size > 0) yield allOf(terms);
}

/** Searches for any of the terms. Where too many passages have one, those with the rarest are scored first. */
function* withAny(database: Database, terms: readonly Tokens[]): Generator<string> {
  const sized = terms.map((term) => ({ term, size: sizeOf(database, term.plain) })).filter(({ size }) => size > 0);
  const present = sized.sort((a, b) => a.size - b.size).map(({ term }) => term);
  if (present.length === 0) return;
  let total = 0;
  const rareCount = sized.findIndex(({ size }) => {
    total += size;
    return total > MAX_SCORED;
  });
  if (rareCount >= 0) {
    if (present.length > 1 && present.length < terms.length) yield* withAll(database, present);
    const [rare, common] = [present.slice(0, rareCount), present.slice(rareCount)];
    if (rare.length > 0) yield `${anyOf(rare)} AND ${anyOf(common)}`;
    else if (common.length > 1) yield `${anyOf(common, 'stressed')} AND ${allOf(common.slice(0, 2))}`;
    if (rare.length > 0) yield anyOf(rare);
    yield anyOf(common, 'stressed');
  }
  yield anyOf(present);
}

/**
 * Batches of passages' ids, each batch best first by BM25: those with all the terms, then those with any.
 * Each is searched only when it is asked for, and may repeat passages of an earlier one.
 */
export function* searchPassages(database: Database, terms: readonly Tokens[], wanted: number): Generator<number[]> {
  if (terms.length === 0) return;
  for (const match of withAll(database, terms)) yield best(database, match, wanted);
  if (terms.length > 1) for (const match of withAny(database, terms)) yield best(database, match, wanted);
}
