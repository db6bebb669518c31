// The cache for what the hook reads on every prompt. It is small and loads no module, unlike `cache.ts`.
import fs from 'node:fs';
import { replaceFile } from '../files/replace.js';
import type { Context } from './context.js';
import { cachePath } from './home.js';

/** The text is stored twice, which shows damage sooner than any checksum in JavaScript could. */
export function readJsonCache<T>(context: Context, name: string): T | undefined {
  try {
    const text = fs.readFileSync(cachePath(context, name), 'utf8');
    const json = text.slice(0, text.length / 2);
    return text === json + json ? JSON.parse(json) : undefined;
  } catch {
    // Whatever is wrong with a cache, the remedy is the same: the caller works it out again.
    return undefined;
  }
}

export function writeJsonCache(context: Context, name: string, value: object): void {
  const json = JSON.stringify(value);
  replaceFile(cachePath(context, name), [json, json]);
}
