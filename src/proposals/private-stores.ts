// Where growing skills keeps users' prompts outside the proposals, so that `forget` can erase them.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { namesIn } from '../files/folders.js';
import { CASES_FOLDER } from '../skill/cases/case.js';
import type { Context } from '../store/context.js';
import { readState, type StateFile, updateState } from '../store/state.js';
import { type Quotes, quotesSchema } from './proposal.js';

export const reportFile = (context: Context): string => path.join(context.home, 'reports', 'mine.md');

/** The held-out tasks of a mined skill, as eval cases in its workspace. */
export const minedCasesFile = (workspace: string): string => path.join(workspace, CASES_FOLDER, 'mined.json');

const draftSchema = z.object({
  name: z.string(),
  workspace: z.string(),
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

/** Erases the report, and the mined cases that are meant. Says how many workspaces had some. */
export async function forgetMined(
  context: Context,
  isMeant: (quotes: Quotes) => boolean,
  dryRun: boolean,
): Promise<number> {
  const meant = Object.entries(readState(context, DRAFTS).drafts).filter(([, { quotes }]) => quotes && isMeant(quotes));
  if (dryRun) return meant.length;
  fs.rmSync(reportFile(context), { force: true });
  for (const [id, draft] of meant) {
    eraseMinedCases(draft);
    await updateState(context, DRAFTS, ({ drafts }) => delete drafts[id]?.quotes);
  }
  return meant.length;
}
