// Lessons are events in the ledger of our home. All else that is said of them is worked out from those.

import path from 'node:path';
import * as z from 'zod';
import { Renames } from '../changes/renames.js';
import { readLedger } from '../ledger/read.js';
import { resolveOriginal } from '../library/original.js';
import { workspaceOf } from '../library/workspaces.js';
import type { Freshness } from '../receipts/freshness.js';
import { type Receipt, readReceipts } from '../receipts/receipt.js';
import { digestSkill } from '../skill/digest.js';
import { cached } from '../store/cached.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { shorten } from '../text/format.js';
import { hashName } from '../text/hash.js';
import { inOurHome } from '../workspace/in-home.js';
import { holdsSkill } from '../workspace/marker.js';
import { isWorkspace, workspaceAt } from '../workspace/workspace.js';
import { freshnessOf, whyNoProof } from './proof.js';

export const LESSON_KINDS = ['workflow', 'error'] as const;
/** `stale`: it was verified, and its receipt no longer holds. */
export const LESSON_STATES = ['observed', 'verified', 'stale'] as const;
const MAX_TEXT_LENGTH = 2000;
const MAX_ITEMS = 50;

const text = z.string().trim().min(1).max(MAX_TEXT_LENGTH);
const texts = z.array(text).max(MAX_ITEMS).default([]);

export const contentSchema = z.object({
  kind: z.enum(LESSON_KINDS),
  summary: text,
  steps: texts,
  /** For an error: what was seen, and what repaired it. */
  error: text.optional(),
  fix: text.optional(),
  tags: texts,
  /** The ids of earlier lessons that it builds on. */
  related: texts,
  /** Where it comes from, such as a run, a file or a conversation. */
  source: text.optional(),
});

export interface Recorded extends z.output<typeof contentSchema> {
  id: string;
  /** The skill that it is about, with the digest that it had then. */
  skill?: { name: string; folder: string; digest: string };
}

export interface Verification {
  id: string;
  receipt: string;
  workspace: string;
}

export interface Lesson extends Recorded {
  /** ISO 8601. */
  at: string;
  state: (typeof LESSON_STATES)[number];
  /** Why it is stale. */
  reason?: string;
  receipt?: Pick<Receipt, 'id' | 'name' | 'skill' | 'evidence'>;
}

export const RECORDED = 'lesson.recorded';
export const VERIFIED = 'lesson.verified';

function remembered<Value>(work: (key: string) => Value): (key: string) => Value | undefined {
  const known = new Map<string, Value | undefined>();
  return (key) => {
    try {
      if (!known.has(key)) known.set(key, work(key));
    } catch {
      // A skill that has gone or a damaged workspace proves nothing, and must not hide the other lessons.
      known.set(key, undefined);
    }
    return known.get(key);
  };
}

export const cited = ({ id, name, evidence, skill }: Receipt): Lesson['receipt'] => ({ id, name, evidence, skill });

/** Every lesson, oldest first. A verification is checked again each time. A damaged ledger is an error. */
export function readLessons(context: Context): Lesson[] {
  const events = readLedger<Recorded | Verification>(context.home, 'lesson.');
  const verifications = new Map(
    events.filter(({ type }) => type === VERIFIED).map(({ data }) => [data.id, data as Verification]),
  );
  const treeOf = remembered(digestSkill);
  const freshnesses = new Map<string, Freshness>();
  const receiptsIn = remembered((folder) => readReceipts({ folder }));
  const skillAt = remembered((typed) => resolveOriginal(context, typed));
  const movedFrom = remembered((folder) => workspaceAt(inOurHome(context, hashName(folder))).skill ?? folder);
  const workspaceOfSkill = remembered((folder) => workspaceOf(context, folder).folder);
  const renames = new Renames(context);
  /** A skill that has left is sought where a rename or its workspace left it, and by its name. Its receipts tell whether it is the same. */
  const followed = (skill: NonNullable<Recorded['skill']>): Recorded['skill'] => {
    if (holdsSkill(skill.folder)) return skill;
    const renamed = renames.presentFolder(skill.folder);
    const folder = holdsSkill(renamed) ? renamed : (movedFrom(skill.folder) ?? skill.folder);
    const found = skillAt(holdsSkill(folder) ? folder : skill.name);
    return found?.kind === 'skill' ? { ...skill, name: found.name, folder: path.dirname(found.path) } : skill;
  };
  return events
    .filter(({ type }) => type === RECORDED)
    .map(({ data, at }): Lesson => {
      const { skill } = data as Recorded;
      const lesson = { ...(data as Recorded), ...(skill && { skill: followed(skill) }), at };
      const verification = verifications.get(lesson.id);
      if (!verification || !lesson.skill) return { ...lesson, state: 'observed' };
      const { folder } = lesson.skill;
      const workspace = (!isWorkspace(verification.workspace) && workspaceOfSkill(folder)) || verification.workspace;
      const [receipts = [], tree] = [receiptsIn(workspace), treeOf(folder)];
      const receipt = receipts.find(({ id }) => id === verification.receipt);
      if (!tree) return { ...lesson, state: 'stale', reason: `Its skill cannot be read in ${folder}.` };
      if (!receipt) return { ...lesson, state: 'stale', reason: `Its receipt cannot be read in ${workspace}.` };
      const opened = workspaceAt(workspace);
      const freshness = cached(freshnesses, `${workspace}\0${folder}`, () =>
        freshnessOf(context, opened, folder, tree),
      );
      const why = whyNoProof(receipt, { workspace: opened, receipts, freshness });
      const reason = why && `Receipt ${receipt.id} ${why}.`;
      return { ...lesson, state: reason ? 'stale' : 'verified', reason, receipt: cited(receipt) };
    });
}

/** The lessons that hold for the skill in this folder, as it is now. */
export function verifiedLessons(lessons: readonly Lesson[], folder: string): Lesson[] {
  return lessons.filter(({ state, skill }) => state === 'verified' && skill?.folder === folder);
}

/** The one lesson with that id, or the start of it. */
export function findLesson<Known extends { id: string }>(lessons: readonly Known[], typed: string): Known {
  const wanted = typed.trim().toLowerCase();
  const [lesson, another] = lessons.filter(
    ({ id }) => wanted && (id.startsWith(wanted) || id.startsWith(`lesson-${wanted}`)),
  );
  if (lesson && !another) return lesson;
  throw new SkillwrightError({
    code: lesson ? 'ambiguous_lesson' : 'lesson_not_found',
    message: `${lesson ? 'Several lessons fit' : 'No lesson fits'} "${shorten(typed, 100)}".`,
    hint: 'Run `skillwright lesson query` to see their ids.',
  });
}

/** The lesson as one sentence or a few, for a skill or a model to read. */
export function lessonText({ summary, steps, error, fix }: Recorded): string {
  const parts = [
    summary,
    error && `Error: ${error}`,
    fix && `Fix: ${fix}`,
    steps.length > 0 && `Steps: ${steps.join('; ')}`,
  ];
  return parts.flatMap((part) => (part ? part.replace(/\s+/g, ' ').replace(/(?<![.。!?])$/, '.') : [])).join(' ');
}
