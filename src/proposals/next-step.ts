import * as z from 'zod';
import { quoteForShell } from '../text/quote.js';
import type { Proposal } from './proposal.js';

/** The folders of a skill and its candidate, and the workspace if it is not the skill's usual one. */
export const judgedSchema = z.object({ folder: z.string(), candidate: z.string(), workspace: z.string().optional() });

/** Makes a path one word of a command. */
type Spelling = (file: string) => string;

export function judgingCommand(
  { folder, candidate, workspace }: z.output<typeof judgedSchema>,
  spell: Spelling,
): string {
  const elsewhere = workspace === undefined ? '' : ` --workspace ${spell(workspace)}`;
  return `skillwright eval ${spell(folder)} --candidate ${spell(candidate)}${elsewhere}`;
}

/** Some approvals only open the way: to a draft that is yet to be written, or a candidate that is yet to be judged. */
export function nextCommandOf({ id, kind, details }: Proposal, spell: Spelling = quoteForShell): string | undefined {
  if (kind === 'skill' || kind === 'workflow') return `skillwright distill ${id}`;
  const judged = kind === 'lesson' ? judgedSchema.safeParse(details).data : undefined;
  return judged && `${judgingCommand(judged, spell)} --allow model`;
}
