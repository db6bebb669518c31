// Every command that records something in a workspace ends here.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { valueAt } from '../../files/data.js';
import { readHead } from '../../ledger/files.js';
import { readProposals } from '../../proposals/queue.js';
import { readShortlist } from '../../sources/skills/saved.js';
import type { Context } from '../../store/context.js';
import { withLock } from '../../store/lock.js';
import { redactData } from '../../text/redact.js';
import { isWorkspace, workspaceAt } from '../../workspace/workspace.js';
import { type Audit, auditOf, basisOf } from '../audit/audit.js';
import { AUDIT_EVENT } from '../audit/recorded.js';
import { Book } from '../book.js';
import { takeDecisions, workspaceFolderOf } from '../decisions.js';
import { listCards } from '../evidence/check.js';
import { openQuestions, type Question } from '../requirements/questions.js';
import type { Standing, Step, WorkshopEvent } from '../state.js';
import { type Judged, judgedOf } from './judged.js';
import { nextStep } from './next.js';
import { projectCurrent } from './project.js';

export interface Settled {
  book: Book;
  audit: Audit;
  questions: Question[];
  judged: Judged;
  next: Step;
}

const SUGGESTED_SKILLS = 3;

/** Whether the ledger would hold the same of both. */
const isRecorded = (data: object, recorded: object | undefined): boolean =>
  isDeepStrictEqual(redactData(JSON.parse(JSON.stringify(data))), recorded);

function auditEvents({ state }: Book, audit: Audit, isCandidate?: true): WorkshopEvent[] {
  const { digest, verified, applicable, waived, partial, stale, requirements } = audit;
  const ids = {
    verified: requirements.filter(({ status }) => status === 'verified').map(({ id }) => id),
    partial,
    stale,
  };
  const data = { digest, verified, applicable, waived, basis: basisOf(audit), ids, isCandidate };
  const isKnown = isRecorded(data, state.auditsByDigest.get(digest)) && (isCandidate || isRecorded(data, state.audit));
  return isKnown || requirements.length === 0 ? [] : [{ type: AUDIT_EVENT, data }];
}

function standingOf({ book, audit, questions, judged, next }: Settled): Standing {
  const { workspace } = book;
  const failing = audit.requirements.filter(({ gaps }) => gaps.some(({ kind }) => kind === 'not-passed'));
  const conflicts = questions.filter(({ kind, isCertain }) => kind === 'conflict' && isCertain);
  const shortlist = readShortlist(workspace)?.shortlist.slice(0, SUGGESTED_SKILLS) ?? [];
  const cards = book.state.acceptedCards.size > 0 ? listCards(book.context, workspace) : [];
  const stale = cards.filter((card) => card.stale && card.status === 'accepted').map(({ id }) => id);
  return {
    name: path.basename(workspace.skill ?? workspace.folder),
    questions: questions.length,
    blockers: [
      ...(judged.rejection ? ['an eval rejected these bytes'] : []),
      ...book.applicable.flatMap(({ id, asked }) => (asked ? `the waiver of ${id} awaits ${asked.proposal}` : [])),
      ...conflicts.map(({ requirements }) => requirements.join(' conflicts with ')),
      ...failing.map(({ id }) => `${id} fails`),
      ...(stale.length > 0 ? [`evidence check finds stale cards: ${stale.join(', ')}`] : []),
    ],
    skills: ['skillwright', ...shortlist.map(({ name }) => name)],
    next,
  };
}

/**
 * Looks at the skill and the proposal queue, records what has changed, and brings the projections up to date.
 * With a `candidate`, the audit that is returned is that folder's.
 */
export async function settle(book: Book, candidate?: string): Promise<Settled> {
  const { state, workspace } = book;
  await takeDecisions(book);
  const look = (skill?: string, questions = openQuestions(book)): Settled => {
    const audit = auditOf(book, skill);
    const judged = judgedOf(book, audit);
    return { book, audit, questions, judged, next: nextStep(book, audit, questions, judged) };
  };
  // Looking at a skill that has no workspace does not make one.
  if (!isWorkspace(workspace.folder)) return look(candidate);
  let settled!: Settled;
  await book.record(() => {
    const own = look();
    const standing = standingOf(own);
    settled = candidate ? look(candidate, own.questions) : own;
    return [
      ...auditEvents(book, own.audit),
      ...(settled.audit.digest === own.audit.digest ? [] : auditEvents(book, settled.audit, true)),
      ...(isRecorded(standing, state.standing) ? [] : [{ type: 'progress.standing', data: standing } as const]),
    ];
  });
  if (book.dryRun) return settled;
  // Whoever has appended since will project after us, and our older view must not overwrite theirs.
  await withLock(path.join(workspace.folder, 'locks', 'progress'), () => {
    if (readHead(workspace.folder)?.events === state.sequence) projectCurrent(workspace, state);
  });
  return settled;
}

/** Settles the workspaces that a command's events bear on: its own, and those whose proposals it decided. */
export async function settleAfter(
  context: Context,
  appended: ReadonlyMap<string, readonly { type: string; data: unknown }[]>,
): Promise<Settled[]> {
  const decided = new Set(appended.get(context.home)?.map(({ data }) => valueAt(data, 'id')));
  const proposals = decided.size > 0 ? readProposals(context).filter(({ id }) => decided.has(id)) : [];
  const folders = new Set([...appended.keys(), ...proposals.flatMap((proposal) => workspaceFolderOf(proposal) ?? [])]);
  const settled: Settled[] = [];
  for (const folder of [...folders].filter(isWorkspace))
    settled.push(await settle(new Book(context, workspaceAt(folder))));
  return settled;
}
