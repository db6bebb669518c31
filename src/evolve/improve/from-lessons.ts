// Verified lessons as a proposal, and the candidate that approving it writes.

import path from 'node:path';
import * as z from 'zod';
import type { Change } from '../../changes/change.js';
import { placeFolder } from '../../changes/steps.js';
import { findLesson, type Lesson, lessonText, readLessons, verifiedLessons } from '../../lessons/lesson.js';
import { resolveOriginal } from '../../library/original.js';
import { detailsOf, staleProposal } from '../../proposals/details.js';
import { judgedSchema } from '../../proposals/next-step.js';
import { idOf, type Proposal, type ProposalDraft } from '../../proposals/proposal.js';
import { propose } from '../../proposals/queue.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { refusal } from '../../store/refusal.js';
import { count } from '../../text/format.js';
import { blocks, bullets } from '../../text/markdown.js';
import { applyRevision } from '../revision.js';
import { distinct } from '../sets.js';
import { candidateFolder, filesWith, type Subject, subjectOf } from './candidate.js';

const detailsSchema = judgedSchema.extend({ digest: z.string(), lessons: z.array(z.string()) });

function chosenLessons(context: Context, typed: readonly string[]): Lesson[] {
  const all = readLessons(context);
  return distinct(typed).flatMap((one) => {
    if (/^(?:lesson-[\da-f]+|[\da-f]{4,10})$/i.test(one)) return [findLesson(all, one)];
    return verifiedLessons(all, path.dirname(resolveOriginal(context, one).path));
  });
}

function draftOf(subject: Subject, lessons: readonly Lesson[], workspace?: string): ProposalDraft {
  const { skill, folder, bundle } = subject;
  const ids = distinct(lessons.map(({ id }) => id)).sort();
  const identity = { kind: 'lesson' as const, subject: [folder, bundle.digest, ...ids].join(' '), basis: ids };
  const candidate = candidateFolder(subject, idOf(identity));
  return {
    ...identity,
    title: `Add ${count(ids.length, 'lesson')} to ${skill.name}`,
    skill: skill.name,
    evidence: lessons.map((lesson) => `${lessonText(lesson)} Receipt ${lesson.receipt?.id} verifies it.`),
    effect: [
      `Writes a candidate to ${candidate}, if the skill's digest is still ${bundle.digest}.`,
      'The skill stays as it is: `skillwright eval` judges the candidate, and `promote` swaps it in.',
    ],
    details: { folder, digest: bundle.digest, lessons: ids, candidate, workspace } satisfies z.input<
      typeof detailsSchema
    >,
  };
}

/** Proposes a change from these lessons, or from all the verified ones of a skill that is named. */
export async function proposeFromLessons(
  context: Context,
  typed: readonly string[],
  options: { workspace?: string; dryRun?: boolean } = {},
): Promise<ProposalDraft & { id: string }> {
  const lessons = chosenLessons(context, typed);
  const unverified = lessons.find(({ state }) => state !== 'verified');
  const [folder, another] = distinct(lessons.flatMap(({ skill }) => skill?.folder ?? []));
  if (unverified || folder === undefined) {
    const message = unverified
      ? `${unverified.id} is ${unverified.state}, and only a verified lesson can propose a change.`
      : 'That skill has no verified lesson.';
    const hint = 'Run `skillwright lesson verify ID --receipt RECEIPT`.';
    throw new SkillwrightError({ code: 'lesson_unverified', kind: 'problem', message, hint });
  }
  if (another) throw refusal('usage', 'These lessons are about several skills.', 'Propose for one skill at a time.');
  const subject = subjectOf(context, folder, options.workspace);
  const draft = draftOf(subject, lessons, options.workspace && subject.workspace.folder);
  const id = idOf(draft);
  if (!options.dryRun && (await propose(context, [draft], { isAskedFor: true })).length === 0)
    throw new SkillwrightError({
      code: 'already_decided',
      kind: 'problem',
      message: `This was already approved, as proposal ${id}.`,
      hint: `Run \`skillwright proposal show ${id}\` to find its candidate.`,
    });
  return { ...draft, id };
}

/** The Change writes a candidate into the workspace. No lesson ever touches the skill itself. */
export async function planLessonCandidate(context: Context, proposal: Proposal): Promise<Change> {
  const { folder, digest, lessons: ids, candidate, workspace } = detailsOf(proposal, detailsSchema);
  const subject = subjectOf(context, folder, workspace);
  if (subject.bundle.digest !== digest) throw staleProposal(proposal, `${subject.skill.name} has changed.`);
  const lessons = verifiedLessons(readLessons(context), folder).filter((lesson) => ids.includes(lesson.id));
  if (lessons.length < ids.length) throw staleProposal(proposal, 'A lesson is no longer verified.');
  const revised = applyRevision(subject.text, {
    hypothesis: proposal.title,
    edits: [{ text: blocks('## Lessons', bullets(lessons.map(lessonText))) }],
  });
  const files = filesWith(subject, 'text' in revised ? revised.text : subject.text);
  return {
    title: `Write a candidate for ${subject.skill.name}`,
    steps: [
      placeFolder(
        candidate,
        files.map(({ path: file, content, executable }) => ({
          path: file,
          bytes: content,
          mode: executable ? 0o755 : undefined,
        })),
      ),
    ],
  };
}
