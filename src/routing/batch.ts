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

/** Routes each line of JSON. A bad line is reported in its place and the rest go on. */
export function routeBatch(router: Router, text: string, options: RouteOptions): BatchResult[] {
  return text.split(/\r\n?|\n/).flatMap((line, place): BatchResult[] => {
    if (!line.trim()) return [];
    const source = `Line ${place + 1}`;
    let id: BatchResult['id'] = place + 1;
    try {
      const data = parseLine(line.trim(), source);
      id = lineSchema.shape.id.safeParse((data as { id?: unknown } | null)?.id).data ?? id;
      return [{ id, ...router.route(validate(lineSchema, data, { ...BAD_LINE, source }).prompt, options) }];
    } catch (error) {
      const { code, message, hint } = explain(error);
      return [{ id, fire: false, confidence: 0, matches: [], error: { code, message, hint } }];
    }
  });
}
