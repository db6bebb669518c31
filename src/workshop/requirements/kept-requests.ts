// Past requests that became requirements lie in workspaces anywhere. This list of them is how `forget` reaches them.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { type Quotes, quotesSchema } from '../../proposals/proposal.js';
import type { Context } from '../../store/context.js';
import { readState, type StateFile, updateState, writePrivate } from '../../store/state.js';

export interface KeptRequest {
  file: string;
  text: string;
  quotes: Quotes;
}

const schema = z.object({
  files: z.record(z.string(), quotesSchema).default({}),
  /** The names of the files that were erased, which a moved or copied workspace may still hold. */
  erased: z.array(z.string()).default([]),
});
const KEPT: StateFile<typeof schema> = { name: 'imported-requests.json', version: 1, schema };

/** They are listed before they are written, so that an interruption leaves none out of reach. */
export async function keepRequests(context: Context, requests: readonly KeptRequest[]): Promise<void> {
  if (requests.length === 0) return;
  await updateState(context, KEPT, ({ files }) => {
    for (const { file, quotes } of requests) files[file] = quotes;
  });
  for (const { file, text } of requests) writePrivate(file, text);
}

/** Erases the texts that are meant, and says how many there were. Their requirements stay in the count. */
export async function forgetRequests(
  context: Context,
  isMeant: (quotes: Quotes) => boolean,
  dryRun: boolean,
): Promise<number> {
  const meant = Object.entries(readState(context, KEPT).files).flatMap(([file, quotes]) =>
    isMeant(quotes) ? file : [],
  );
  const present = meant.filter((file) => fs.existsSync(file));
  if (dryRun || meant.length === 0) return present.length;
  await updateState(context, KEPT, (kept) => {
    for (const file of present) fs.rmSync(file, { force: true });
    for (const file of meant) delete kept.files[file];
    kept.erased = [...new Set([...kept.erased, ...meant.map((file) => path.basename(file))])];
  });
  return present.length;
}

/** Makes the test of whether a file is a copy of a request that `forget` erased elsewhere. */
export function erasedTest(context: Context): (file: string) => boolean {
  const { files, erased } = readState(context, KEPT);
  const names = new Set(erased);
  return (file) => names.has(path.basename(file)) && !(file in files);
}
