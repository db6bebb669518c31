import * as z from 'zod';
import { quoteForShell } from '../hosts/shell.js';
import type { Proposal } from './proposal.js';

const candidateSchema = z.object({ folder: z.string(), candidate: z.string() });

/** Some approvals only open the way: to a draft that is yet to be written, or a candidate that is yet to be judged. */
export function nextCommandOf({ id, kind, details }: Proposal): string | undefined {
  if (kind === 'skill' || kind === 'workflow') return `skillwright distill ${id}`;
  const { folder, candidate } = (kind === 'lesson' && candidateSchema.safeParse(details).data) || {};
  return folder && candidate && `skillwright eval ${quoteForShell(folder)} --candidate ${quoteForShell(candidate)}`;
}
