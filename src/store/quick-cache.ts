// The cache for the small things that the hook reads on every prompt. Unlike `cache.ts` it loads no module:
// each file holds its bytes twice, which shows damage sooner than any checksum in JavaScript could.
import fs from 'node:fs';
import { replaceFile } from '../files/replace.js';
import type { Context } from './context.js';
import { cachePath } from './home.js';

/** What was stored under the name, or undefined if it is absent or damaged. */
export function readQuickCache(context: Context, name: string): Buffer | undefined {
  const file = cachePath(context, name);
  // Asking costs less than the error would.
  if (!fs.existsSync(file)) return undefined;
  try {
    const bytes = fs.readFileSync(file);
    const first = bytes.subarray(0, bytes.length >> 1);
    return first.length > 0 && first.equals(bytes.subarray(first.length)) ? first : undefined;
  } catch {
    // Whatever is wrong with a cache, the remedy is the same: the caller works it out again.
    return undefined;
  }
}

export function writeQuickCache(context: Context, name: string, content: string | Buffer): void {
  replaceFile(cachePath(context, name), [content, content]);
}

export function readJsonCache<T>(context: Context, name: string): T | undefined {
  const text = readQuickCache(context, name)?.toString();
  return text?.startsWith('{"') ? JSON.parse(text) : undefined;
}

export function writeJsonCache(context: Context, name: string, value: object): void {
  writeQuickCache(context, name, JSON.stringify(value));
}
