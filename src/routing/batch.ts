import * as z from 'zod';
import { readText } from '../files/read.js';
import { explain, SkillwrightError } from '../store/errors.js';
import { validate } from '../store/schema.js';
import type { RouteOptions } from './route.js';
import type { Route, Router } from './router.js';

/** A line that could not be read has an `error` and no matches. Without an id of its own, a line goes by its number. */
export interface BatchResult extends Route {
  id: string | number;
  error?: { code: string; message: string; hint: string };
}

const MAX_BATCH_BYTES = 256 * 2 ** 20;
const BAD_LINE = { code: 'bad_batch_line', hint: 'Write each line as {"id": "a", "prompt": "..."}.' };
const lineSchema = z.object({ id: z.union([z.string(), z.number()]).optional(), prompt: z.string() });

function parseLine(line: string, source: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    throw new SkillwrightError({ ...BAD_LINE, message: `${source} is not JSON.` });
  }
}

export function readBatch(file: string): string {
  return readText(file, MAX_BATCH_BYTES);
}

async function routeLine(router: Router, line: string, number: number, options: RouteOptions): Promise<BatchResult> {
  const source = `Line ${number}`;
  let id: BatchResult['id'] = number;
  try {
    const data = parseLine(line, source);
    id = lineSchema.shape.id.safeParse((data as { id?: unknown } | null)?.id).data ?? id;
    const { prompt } = validate(lineSchema, data, { ...BAD_LINE, source });
    return { id, ...router.route(prompt, { ...options, vector: await router.read(prompt) }) };
  } catch (error) {
    const { code, message, hint } = explain(error);
    return { id, ranker: 'words', fire: false, confidence: 0, matches: [], error: { code, message, hint } };
  }
}

/** Routes each line of JSON. A bad line is reported in its place and the rest go on. */
export async function routeBatch(router: Router, text: string, options: RouteOptions): Promise<BatchResult[]> {
  const results: BatchResult[] = [];
  for (const [place, line] of text.split(/\r\n?|\n/).entries())
    if (line.trim()) results.push(await routeLine(router, line.trim(), place + 1, options));
  return results;
}
