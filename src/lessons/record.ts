import path from 'node:path';
import type * as z from 'zod';
import { digestData } from '../files/digest.js';
import { appendEvents } from '../ledger/append.js';
import { readLedger } from '../ledger/read.js';
import { resolveOriginal } from '../library/original.js';
import { workspaceOf } from '../library/workspaces.js';
import { type Receipt, readReceipts } from '../receipts/receipt.js';
import { digestSkill } from '../skill/digest.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { validate } from '../store/schema.js';
import { withoutAddresses } from '../text/addresses.js';
import { environmentRedactor, inStrings } from '../text/environment.js';
import { redactData } from '../text/redact.js';
import { holdsSkill } from '../workspace/marker.js';
import {
  cited,
  contentSchema,
  findLesson,
  type Lesson,
  RECORDED,
  type Recorded,
  readLessons,
  VERIFIED,
  type Verification,
} from './lesson.js';
import { freshnessOf, whyNoProof } from './proof.js';

export type LessonInput = Partial<z.input<typeof contentSchema>> & { skill?: string; dryRun?: boolean };

const RECEIPTS_IN_HINT = 5;

function subjectOf(context: Context, typed: string): Recorded['skill'] {
  const { name, kind, path: file } = resolveOriginal(context, typed);
  if (kind === 'skill') return { name, folder: path.dirname(file), digest: digestSkill(path.dirname(file)).digest };
  throw new SkillwrightError({
    code: 'not_a_folder',
    message: `${name} is a single command file, so it has no digest.`,
    hint: 'Leave out --skill.',
  });
}

/** Records a lesson, redacted, as observed. The same lesson is recorded once. */
export async function recordLesson(
  context: Context,
  { skill: typed, dryRun, ...given }: LessonInput,
): Promise<{ lesson: Recorded; isNew: boolean }> {
  const kind = given.kind ?? (given.error || given.fix ? 'error' : 'workflow');
  const details = { source: 'The lesson', code: 'invalid_lesson', hint: 'Run `skillwright lesson record --help`.' };
  const valid = validate(contentSchema, { ...given, kind }, details);
  // Nothing can be erased from a ledger, and an error that is pasted in may name anybody.
  const content = inStrings(redactData(inStrings(valid, environmentRedactor(context.env))), withoutAddresses);
  const known = (): Recorded[] => readLedger<Recorded>(context.home, RECORDED).map(({ data }) => data);
  const earlier = known();
  content.related = content.related.map((id) => findLesson(earlier, id).id);
  const skill = typed === undefined ? undefined : subjectOf(context, typed);
  const lesson = {
    id: `lesson-${digestData({ ...content, folder: skill?.folder }).slice(0, 10)}`,
    ...content,
    skill,
  };
  const isNew = (): boolean => !known().some(({ id }) => id === lesson.id);
  if (dryRun) return { lesson, isNew: isNew() };
  const added = await appendEvents(context, context.home, () => (isNew() ? [{ type: RECORDED, data: lesson }] : []));
  return { lesson, isNew: added.length > 0 };
}

export interface VerifyOptions {
  /** Its id, or the name of its test or case. */
  receipt?: string;
  workspace?: string;
  dryRun?: boolean;
}

/** Ties a lesson to a passing receipt for its skill's present bytes. There is no other way to verify one. */
export async function verifyLesson(context: Context, typed: string, options: VerifyOptions): Promise<Lesson> {
  const lesson = findLesson(readLessons(context), typed);
  if (!lesson.skill)
    throw new SkillwrightError({
      code: 'no_skill',
      message: `${lesson.id} is about no skill, so no receipt can speak for it.`,
      hint: 'Record it with --skill.',
    });
  const { name, folder } = lesson.skill;
  if (!holdsSkill(folder))
    throw new SkillwrightError({
      code: 'skill_not_found',
      message: `${lesson.id} is about ${name}, which is no longer in ${folder}.`,
      hint: 'If it has moved, run this in its folder. If it was renamed, record the lesson again with --skill.',
    });
  const workspace = workspaceOf(context, folder, options.workspace);
  const receipts = readReceipts(workspace);
  const freshness = freshnessOf(context, workspace, folder, digestSkill(folder));
  const faultOf = (one: Receipt) => whyNoProof(one, { workspace, receipts, freshness });
  const refusal = (code: string, message: string): SkillwrightError => {
    const passing = receipts.filter((one) => !faultOf(one)).slice(-RECEIPTS_IN_HINT);
    const hint =
      passing.length > 0
        ? `Give --receipt one that bears on the lesson: ${passing.map((one) => `${one.id} (${one.name})`).join(', ')}.`
        : `Run \`skillwright test\` or \`skillwright eval ${name}\` to earn one.`;
    return new SkillwrightError({ code, kind: options.receipt === undefined ? 'input' : 'problem', message, hint });
  };

  if (options.receipt === undefined) throw refusal('receipt_needed', 'Only a passing receipt verifies a lesson.');
  const named = receipts.filter((one) => one.id === options.receipt || one.name === options.receipt);
  // A candidate, or another skill in the same workspace, has receipts of the same names.
  const receipt = named.findLast(({ skill }) => skill === freshness.digest) ?? named.at(-1);
  if (!receipt) throw refusal('receipt_not_found', `${name} has no receipt "${options.receipt}".`);
  const fault = faultOf(receipt);
  if (fault) throw refusal('receipt_refused', `Receipt ${receipt.id} ${fault}.`);
  const data: Verification = { id: lesson.id, receipt: receipt.id, workspace: workspace.folder };
  if (!options.dryRun) await appendEvents(context, context.home, [{ type: VERIFIED, data }]);
  return { ...lesson, state: 'verified', reason: undefined, receipt: cited(receipt) };
}
