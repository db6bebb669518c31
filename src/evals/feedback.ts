// A person's blind comparison of two arms, kept in the iteration's feedback.json as the ecosystem's viewers write it.
import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import * as z from 'zod';
import { sha256 } from '../files/digest.js';
import { readData } from '../files/parse.js';
import { replaceFile } from '../files/replace.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { validate } from '../store/schema.js';
import { jsonText } from '../text/format.js';
import { redact } from '../text/redact.js';
import { isoTime } from '../text/time.js';
import { type Arm, rivalsOf } from './gate.js';
import { caseFolder, configurationOf, type Iteration, loadOutput } from './iteration.js';
import { gradedRuns } from './report/figures.js';
import type { EvalReport, Preference } from './report/model.js';
import { ARM_TITLES } from './report/words.js';

export const CHOICES = ['A', 'B', 'tie'] as const;
const MAX_SHOWN_FILE_BYTES = 100_000;

/** What other tools wrote there is kept. */
const feedbackSchema = z.looseObject({
  reviews: z.array(z.looseObject({ run_id: z.string(), comparison: z.string().optional() })).default([]),
});

interface Pair {
  /** Says nothing of the arms. */
  id: string;
  runId: string;
  prompt: string;
  /** The folders of the runs shown as A and B, and which of them is the arm on trial. */
  folders: string[];
  shownAs: 'A' | 'B';
}

/** What a run gave. A file that is binary or large has no text. */
interface Side {
  answer: string;
  files: { path: string; text?: string }[];
}

export interface Comparison {
  pairs: number;
  decided: number;
  next?: { id: string; prompt: string; sides: Side[] };
  /** Only once every pair is decided, since a running score would give the arms away. */
  preference?: Preference;
}

const fileOf = ({ folder }: Iteration): string => path.join(folder, 'feedback.json');

function readFeedback(iteration: Iteration): z.output<typeof feedbackSchema> {
  const source = fileOf(iteration);
  const hint = 'Mend that file, or move it away.';
  return validate(feedbackSchema, readData(source, 'json') ?? {}, { source, code: 'unreadable_state', hint });
}

function pairsOf(iteration: Iteration, { cases }: EvalReport): Pair[] {
  const [arm, rival] = rivalsOf(iteration.digests);
  return cases.flatMap((one) => {
    const rivalRuns = one.kind === 'behaviour' ? gradedRuns(one, rival).map(({ run }) => run) : [];
    return gradedRuns(one, arm)
      .filter(({ run }) => rivalRuns.includes(run))
      .map(({ run }): Pair => {
        const folderOf = (side: Arm): string =>
          path.join(caseFolder(iteration.folder, one), configurationOf(side, iteration.digests), `run-${Number(run)}`);
        const runId = path.relative(iteration.folder, folderOf(arm)).replaceAll(path.sep, '-');
        // The iteration's id is random, so this is a toss of a coin that falls the same way each time.
        const isFirst = sha256(`side ${iteration.id} ${runId}`) < '8';
        const folders = (isFirst ? [arm, rival] : [rival, arm]).map(folderOf);
        return { id: sha256(iteration.id + runId), runId, prompt: one.prompt, folders, shownAs: isFirst ? 'A' : 'B' };
      });
  });
}

function sideIn(folder: string): Side {
  const { answer, files } = loadOutput(folder);
  const textOf = (content: Buffer): string | undefined =>
    content.length <= MAX_SHOWN_FILE_BYTES && isUtf8(content) ? content.toString() : undefined;
  return { answer, files: files.map((file) => ({ path: file.path, text: textOf(file.content) })) };
}

function progressOf(iteration: Iteration, report: EvalReport) {
  const [feedback, pairs] = [readFeedback(iteration), pairsOf(iteration, report)];
  const results = new Map(feedback.reviews.map((review) => [review.run_id, review.comparison]));
  return { feedback, pairs, results, open: pairs.filter(({ runId }) => !results.get(runId)) };
}

export function comparisonOf(iteration: Iteration, report: EvalReport): Comparison {
  const { pairs, results, open } = progressOf(iteration, report);
  const counts = { pairs: pairs.length, decided: pairs.length - open.length };
  const [next] = open;
  if (next) return { ...counts, next: { id: next.id, prompt: next.prompt, sides: next.folders.map(sideIn) } };
  const [arm, rival] = rivalsOf(iteration.digests);
  const tally = (result: string): number => pairs.filter(({ runId }) => results.get(runId) === result).length;
  return {
    ...counts,
    preference: { arm, rival, win: tally('win'), loss: tally('loss'), tie: tally('tie'), undecided: 0 },
  };
}

/** Records the choice as a review of the run on trial. In that format, empty feedback means no complaint. */
export function recordChoice(
  context: Context,
  iteration: Iteration,
  report: EvalReport,
  { pair: id, choice, note = '' }: { pair: string; choice: (typeof CHOICES)[number]; note?: string },
): void {
  const { feedback, open } = progressOf(iteration, report);
  const pair = open.find((one) => one.id === id);
  if (!pair) {
    const message = 'That pair has been decided meanwhile, so nothing was saved.';
    throw new SkillwrightError({ code: 'stale', kind: 'problem', message, hint: 'Go on with the next one.' });
  }
  const comparison = choice === 'tie' ? 'tie' : choice === pair.shownAs ? 'win' : 'loss';
  const earlier = feedback.reviews.find((review) => review.run_id === pair.runId);
  const said = [
    earlier?.feedback,
    comparison === 'loss' && `Lost a blind comparison to "${ARM_TITLES[rivalsOf(iteration.digests)[1]]}".`,
    note.trim() && `Shown as ${pair.shownAs}: ${redact(note.trim())}`,
  ];
  const timestamp = isoTime(context.now());
  const review = { ...earlier, run_id: pair.runId, feedback: said.filter(Boolean).join(' '), timestamp, comparison };
  const reviews = [...feedback.reviews.filter((other) => other !== earlier), review];
  const status = open.length === 1 ? 'complete' : 'in_progress';
  replaceFile(fileOf(iteration), [jsonText({ ...feedback, reviews, status })]);
}
