// Where growing skills keeps users' prompts outside the proposals, so that `forget` can erase them.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { namesIn } from '../files/folders.js';
import { CASES_FOLDER } from '../skill/cases/case.js';
import type { Context } from '../store/context.js';
import { readState, type StateFile, updateState } from '../store/state.js';
import { type Copies, copiesOf, draftFolder } from './draft-copies.js';
import { type Quotes, quotesSchema } from './proposal.js';

export const reportFile = (context: Context): string => path.join(context.home, 'reports', 'mine.md');

/** The held-out tasks of a mined skill, as eval cases in its workspace. */
export const minedCasesFile = (workspace: string): string => path.join(workspace, CASES_FOLDER, 'mined.json');

const placeSchema = z.object({ name: z.string(), workspace: z.string() });
const draftSchema = placeSchema.extend({
  /** Where it was drafted before, under another name or in another workspace. */
  former: z.array(placeSchema).optional(),
  /** The one folder that it will be installed into. */
  to: z.string().optional(),
  quotes: quotesSchema.optional(),
  /** The eval runs that the workspace had before it. */
  olderRuns: z.array(z.string()).optional(),
});
/** By the id of the proposal, or by the skills of a workflow. */
const schema = z.object({ drafts: z.record(z.string(), draftSchema).default({}) });
export const DRAFTS: StateFile<typeof schema> = { name: 'drafts.json', version: 1, schema };

/** The names of our eval runs in a workspace. Those of other tools have no manifest of ours. */
export const runsIn = (workspace: string): string[] =>
  namesIn(workspace).filter(
    (name) => /^iteration-\d+$/.test(name) && fs.existsSync(path.join(workspace, name, 'eval.json')),
  );

/** The eval runs since the draft repeat the cases' prompts, and go with them. */
export function eraseMinedCases({ workspace, olderRuns }: z.output<typeof draftSchema>): void {
  const runs = runsIn(workspace).filter((name) => !olderRuns?.includes(name));
  for (const file of [minedCasesFile(workspace), ...runs.map((name) => path.join(workspace, name))])
    fs.rmSync(file, { recursive: true, force: true });
}

/** Erases the report, and the drafts and mined cases that are meant. Says how many drafts, and where their text lay. */
export async function forgetMined(
  context: Context,
  isMeant: (quotes: Quotes) => boolean,
  dryRun: boolean,
): Promise<Copies & { count: number }> {
  const all = Object.entries(readState(context, DRAFTS).drafts);
  const meant = all.filter(([, { quotes }]) => quotes && isMeant(quotes));
  // Another draft may have moved into a workspace that one of these has left.
  const inUse = new Set(all.map(([, { workspace }]) => workspace));
  const places = meant.flatMap(([, draft]) => [
    draft,
    ...(draft.former ?? []).filter(({ workspace }) => workspace === draft.workspace || !inUse.has(workspace)),
  ]);
  const found = { ...copiesOf(context, places), count: meant.length };
  if (dryRun) return found;
  for (const file of [reportFile(context), ...found.ours]) fs.rmSync(file, { recursive: true, force: true });
  for (const [id, draft] of meant) {
    eraseMinedCases(draft);
    const stays = fs.existsSync(draftFolder(draft));
    await updateState(context, DRAFTS, ({ drafts }) => (stays ? delete drafts[id]?.quotes : delete drafts[id]));
  }
  return found;
}
