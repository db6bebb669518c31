// Has a model reflect on failed development cases and verified lessons, and make a few small edits.
import { findIteration, loadRecord, runFolder } from '../../evals/iteration.js';
import { isGraded, type RunRecord } from '../../evals/record.js';
import type { SplitCase } from '../../evals/split.js';
import { lessonText, readLessons, verifiedLessons } from '../../lessons/lesson.js';
import { lintFolder } from '../../lint/folder.js';
import { type Ask, askForData } from '../../model/ask.js';
import type { Context } from '../../store/context.js';
import { count, formatNumber, oneLine, shorten } from '../../text/format.js';
import { blocks, bullets } from '../../text/markdown.js';
import { asData, DATA_NOTICE } from '../model.js';
import { withoutPrivate } from '../private-text.js';
import { applyRevision, EDITS_FORMAT, type Revision, revisionSchema } from '../revision.js';
import { discardCandidate, recordAttempt, rejectedAttempts, type Subject, writeCandidate } from './candidate.js';

export interface Budget {
  /** How many answers a model may give. */
  rounds: number;
  edits: number;
  /** How many it may remove and add, in all. */
  characters: number;
}

export interface Grounds {
  failures: string[];
  lessons: string[];
}

const MAX_SHOWN = 12;
const MAX_QUOTE_LENGTH = 800;

/** Each case's graded runs, from the latest eval of these very bytes that has any for it. */
function latestRuns({ workspace, bundle }: Subject, cases: readonly SplitCase[]): Map<SplitCase, RunRecord[]> {
  const latest = new Map<SplitCase, RunRecord[]>();
  findIteration(workspace, (iteration) => {
    const planned = iteration.digests.current === bundle.digest ? iteration.cases : [];
    const runsOf = new Map(planned.flatMap(({ id, kind, runs }) => (kind === 'behaviour' ? [[id, runs]] : [])));
    for (const one of cases.filter((open) => !latest.has(open))) {
      const records = Array.from({ length: runsOf.get(one.id) ?? 0 }, (_, place) =>
        loadRecord(runFolder(iteration, { case: one, arm: 'current', run: place + 1 })),
      ).flatMap((record) => (record?.digests.case === one.digest && isGraded(record) ? record : []));
      if (records.length > 0) latest.set(one, records);
    }
    return latest.size === cases.length;
  });
  return latest;
}

/** The first failed run of each development case. */
function failuresOf(subject: Subject, cases: readonly SplitCase[]): string[] {
  const behaviour = cases.filter(({ kind }) => kind === 'behaviour');
  const latest = latestRuns(subject, behaviour);
  return behaviour.flatMap((one) => {
    const record = latest.get(one)?.find(({ checks }) => checks.some(({ passed }) => !passed));
    const failed = record?.checks
      .filter(({ passed }) => passed === false)
      .map(
        ({ text, role }) => `${role === 'forbidden' ? 'Forbidden, and it happened' : 'Expected, and missing'}: ${text}`,
      );
    return record && failed
      ? [
          [`Request: ${one.prompt}`, `Answer: ${record.answer}`, ...failed]
            .map((line) => shorten(withoutPrivate(line), MAX_QUOTE_LENGTH))
            .join('\n'),
        ]
      : [];
  });
}

export function groundsOf(context: Context, subject: Subject, cases: readonly SplitCase[]): Grounds {
  return {
    failures: failuresOf(subject, cases).slice(0, MAX_SHOWN),
    lessons: verifiedLessons(readLessons(context), subject.folder)
      .slice(-MAX_SHOWN)
      .map((lesson) => withoutPrivate(lessonText(lesson))),
  };
}

const signatureOf = ({ edits }: Revision): string =>
  edits
    .map(({ find = '', text }) => oneLine(`${find} > ${text}`).toLowerCase())
    .sort()
    .join('\n');

function question(
  { text }: Subject,
  { failures, lessons }: Grounds,
  rejected: readonly { revision: Revision; why: string }[],
  budget: Budget,
): string {
  const tried = rejected
    .slice(-MAX_SHOWN)
    .map(({ revision, why }) => `${shorten(JSON.stringify(revision), MAX_QUOTE_LENGTH)} was refused, since ${why}.`);
  return blocks(
    `Find what in the body of this Agent Skill lets an agent go wrong, and mend the cause. Write general guidance, never the answer to one case. ${DATA_NOTICE}`,
    asData('skill', text),
    ...failures.map((failure) => asData('failure', failure)),
    lessons.length > 0 && asData('verified-lessons', bullets(lessons)),
    tried.length > 0 && asData('rejected-before', bullets(tried)),
    `Make at most ${count(budget.edits, 'edit')}, which remove and add at most ${formatNumber(budget.characters)} characters in all.`,
    `Reply with one JSON object: {"hypothesis": "what will improve, and why", ${EDITS_FORMAT}}`,
  );
}

function overBudget({ edits }: Revision, budget: Budget): string | undefined {
  const size = edits.reduce((sum, { find = '', text }) => sum + find.length + text.length, 0);
  if (edits.length > budget.edits) return `it has more than ${count(budget.edits, 'edit')}`;
  return size > budget.characters ? `it changes more than ${count(budget.characters, 'character')}` : undefined;
}

async function tryRevision(
  context: Context,
  subject: Subject,
  revision: Revision,
): Promise<{ folder: string } | { refusal: string }> {
  const result = applyRevision(subject.text, revision);
  if ('refusal' in result) return result;
  const errorsIn = async (folder: string): Promise<string[]> =>
    (await lintFolder(context, folder)).filter(({ severity }) => severity === 'error').map(({ message }) => message);
  const [folder, known] = [writeCandidate(subject, result.text), await errorsIn(subject.folder)];
  const fresh = (await errorsIn(folder)).find((message) => !known.includes(message));
  if (fresh === undefined) return { folder };
  discardCandidate(folder);
  return { refusal: `it brings a lint error: ${fresh}` };
}

/** The first revision that keeps to the budget, is new and lints, or else why each was refused. */
export async function improveBody(
  context: Context,
  subject: Subject,
  grounds: Grounds,
  ask: Ask,
  budget: Budget,
): Promise<{ folder: string; hypothesis: string } | { refusals: string[] }> {
  const refusals: string[] = [];
  while (refusals.length < budget.rounds) {
    const rejected = rejectedAttempts(context, subject);
    const revision = await askForData(
      ask,
      question(subject, grounds, rejected, budget),
      revisionSchema.omit({ description: true }),
    );
    // What was only too large for another budget may be tried again.
    const isRepeat = rejected.some(
      (one) => signatureOf(one.revision) === signatureOf(revision) && !/ more than /.test(one.why),
    );
    const refusal = overBudget(revision, budget) ?? (isRepeat ? 'the same edits were rejected before' : undefined);
    const outcome = refusal === undefined ? await tryRevision(context, subject, revision) : { refusal };
    await recordAttempt(context, subject, revision, outcome);
    if ('folder' in outcome) return { ...outcome, hypothesis: revision.hypothesis };
    refusals.push(outcome.refusal);
  }
  return { refusals };
}
