// The shortlist's shape, as it is reported and as the workspace keeps it.

import path from 'node:path';
import * as z from 'zod';
import { presentHash } from '../../files/present-hash.js';
import { listContents } from '../../skill/contents.js';
import type { Context } from '../../store/context.js';
import type { Workspace } from '../../workspace/workspace.js';
import { portablePaths } from '../portable.js';
import { readRecord, writeRecord } from '../registry.js';
import { languageOf } from '../units/kinds.js';
import { OVERFLOW_REASONS } from './choose.js';
import type { Facet } from './fuse.js';

const RECORD = 'shortlist.json';

const skill = z.object({ id: z.string(), name: z.string(), path: z.string() });
const badReference = z.object({ rule: z.string(), file: z.string(), line: z.number(), message: z.string() });

const entry = skill.extend({
  description: z.string(),
  sha256: z.string(),
  score: z.number(),
  parts: z.object({ best: z.number(), reciprocalRank: z.number(), coverage: z.number() }),
  references: z.object({ checked: z.number(), bad: z.array(badReference) }),
});

const keptSchema = z.object({
  roots: z.array(z.string()),
  /** It is `complete` unless a limit cut the scan short. */
  catalogue: z.object({ digest: z.string(), skills: z.number(), bytes: z.number(), complete: z.boolean() }),
  shortlist: z.array(entry),
  /** A `strong` one is nearly the best for some facet, so it needs a decision as the shortlisted do. */
  overflow: z.array(
    skill.extend({
      reason: z.enum(OVERFLOW_REASONS),
      score: z.number().optional(),
      strong: z.literal(true).optional(),
    }),
  ),
});

type KeptShortlist = z.output<typeof keptSchema>;

export interface Shortlist extends KeptShortlist {
  facets: Facet[];
  shortlist: (z.output<typeof entry> & { reasons: { facet: string; rank: number; score: number; why: string }[] })[];
}

export type BadReference = z.output<typeof badReference>;

export interface ListedSkill extends z.output<typeof skill> {
  list: 'shortlist' | 'overflow';
  /** Of its SKILL.md as it now is; empty if that is gone. */
  digest: string;
  hasCode: boolean;
}

/** Without the facets and their words: one may be a user's prompt, which `forget` must be able to erase. */
export function keepShortlist(context: Context, workspace: Workspace, found: Shortlist): void {
  const { record } = portablePaths(context, workspace);
  const kept = keptSchema.parse(found);
  for (const one of [...kept.shortlist, ...kept.overflow]) one.path = record(one.path);
  for (const bad of kept.shortlist.flatMap(({ references }) => references.bad)) bad.file = record(bad.file);
  writeRecord(workspace, RECORD, { ...kept, roots: kept.roots.map(record) });
}

/** What the last `source skills` in this workspace found, if there was one. Its paths are as recorded. */
export function readShortlist(workspace: Workspace): KeptShortlist | undefined {
  return readRecord(workspace, RECORD, keptSchema.optional(), 'Run `skillwright source skills` again.');
}

/** The shortlisted skills and the strong overflow. */
export function skillsToDecide(context: Context, workspace: Workspace): ListedSkill[] {
  const { find } = portablePaths(context, workspace);
  const { shortlist = [], overflow = [] } = readShortlist(workspace) ?? {};
  return [...shortlist, ...overflow.filter(({ strong }) => strong)].map(({ id, name, path: recorded }, place) => {
    const file = find(recorded);
    const digest = presentHash(file) ?? '';
    const hasCode = digest !== '' && listContents(path.dirname(file)).files.some(languageOf);
    return { id, name, path: file, list: place < shortlist.length ? 'shortlist' : 'overflow', digest, hasCode };
  });
}
