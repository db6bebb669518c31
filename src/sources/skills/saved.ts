// The shortlist's shape, as it is reported and as the workspace keeps it.
import path from 'node:path';
import * as z from 'zod';
import { listContents } from '../../skill/contents.js';
import type { Workspace } from '../../workspace/workspace.js';
import { readRecord } from '../registry.js';
import { languageOf } from '../units/kinds.js';
import { presentHash } from '../walk.js';
import { OVERFLOW_REASONS } from './choose.js';

export const SHORTLIST_RECORD = 'shortlist.json';

const skill = z.object({ id: z.string(), name: z.string(), path: z.string() });
const badReference = z.object({ rule: z.string(), file: z.string(), line: z.number(), message: z.string() });

const shortlistSchema = z.object({
  roots: z.array(z.string()),
  facets: z.array(z.object({ id: z.string(), text: z.string() })),
  /** It is `complete` unless a limit cut the scan short. */
  catalogue: z.object({ digest: z.string(), skills: z.number(), bytes: z.number(), complete: z.boolean() }),
  shortlist: z.array(
    skill.extend({
      description: z.string(),
      sha256: z.string(),
      score: z.number(),
      parts: z.object({ best: z.number(), reciprocalRank: z.number(), coverage: z.number() }),
      reasons: z.array(z.object({ facet: z.string(), rank: z.number(), score: z.number(), why: z.string() })),
      references: z.object({ checked: z.number(), bad: z.array(badReference) }),
    }),
  ),
  /** A `strong` one is nearly the best for some facet, so it needs a decision as the shortlisted do. */
  overflow: z.array(
    skill.extend({
      reason: z.enum(OVERFLOW_REASONS),
      score: z.number().optional(),
      strong: z.literal(true).optional(),
    }),
  ),
});

export type Shortlist = z.output<typeof shortlistSchema>;
export type BadReference = z.output<typeof badReference>;

export interface ListedSkill extends z.output<typeof skill> {
  list: 'shortlist' | 'overflow';
  /** Of its SKILL.md as it now is; empty if that is gone. */
  digest: string;
  hasCode: boolean;
}

/** What the last `source skills` in this workspace found, if there was one. */
export function readShortlist(workspace: Workspace): Shortlist | undefined {
  return readRecord(workspace, SHORTLIST_RECORD, shortlistSchema.optional(), 'Run `skillwright source skills` again.');
}

/** The shortlisted skills and the strong overflow. */
export function skillsToDecide(workspace: Workspace): ListedSkill[] {
  const { shortlist = [], overflow = [] } = readShortlist(workspace) ?? {};
  return [...shortlist, ...overflow.filter(({ strong }) => strong)].map(({ id, name, path: file }, place) => {
    const digest = presentHash(file) ?? '';
    const hasCode = digest !== '' && listContents(path.dirname(file)).files.some(languageOf);
    return { id, name, path: file, list: place < shortlist.length ? 'shortlist' : 'overflow', digest, hasCode };
  });
}
