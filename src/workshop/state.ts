// What a workspace's ledger adds up to. Nothing here looks at a file, so any point of the history can be rebuilt.
import { type LedgerEvent, START } from '../ledger/chain.js';
import { isScripted, RECEIPT_EVENT, type ReceiptDraft } from '../receipts/receipt.js';
import { AUDIT_EVENT, type AuditRecord } from './audit/recorded.js';
import { type Card, judged } from './evidence/card.js';
import { type Entry, keyOf, type Requirement, type Terms } from './requirements/requirement.js';

/** One thing to do. `<skill>` and `<workspace>` stand for the paths of those folders. */
export interface Step {
  action: string;
  command: string;
}

/** What was seen on disk and in the proposal queue, which the ledger alone could not tell. */
export interface Standing {
  name: string;
  questions: number;
  blockers: string[];
  skills: string[];
  next: Step;
}

export interface Note {
  done?: string;
  blocker?: string;
  /** The number of a blocker that is gone. */
  resolve?: number;
  next?: string;
  skill?: string[];
}

export interface FindingRecord {
  id: string;
  relevance: 'high' | 'medium' | 'low';
  /** Whether it was queued, and not left in the overflow. */
  selected: boolean;
}

/** The data of each type of event that has a bearing on progress. */
export interface EventData {
  'requirement.added': Entry;
  'requirement.revised': { id: string } & Partial<Terms>;
  'requirement.waived': { id: string; reason: string; proposal?: string };
  'requirement.restored': { id: string };
  'waiver.asked': { id: string; reason: string; proposal: string };
  'waiver.refused': { id: string };
  'question.settled': { question: string };
  'audit.linked': { id: string; files: string[] };
  [AUDIT_EVENT]: AuditRecord & { isCandidate?: true; ids: Record<'verified' | 'partial' | 'stale', string[]> };
  [RECEIPT_EVENT]: ReceiptDraft;
  'discover.found': { findings: FindingRecord[] };
  'discover.decided': { id: string; adopted: boolean };
  'progress.noted': Note;
  'progress.standing': Standing;
  'source.added': { id: string };
  'source.removed': { id: string };
  'corpus.built': unknown;
  'evidence.card': Card;
  'evidence.contract': { name: string };
  'skill.promoted': { to: string; unproven: boolean };
  'release.unproven': { digest: string };
  'release.packed': { digest: string };
  'release.published': { digest: string };
}

export type WorkshopEvent = { [Type in keyof EventData]: { type: Type; data: EventData[Type] } }[keyof EventData];

export class State {
  sequence = 0;
  anchor: string = START.hash;
  /** By `keyOf` their ids, in the order in which they were added. */
  readonly requirements = new Map<string, Requirement>();
  readonly settledQuestions = new Set<string>();
  readonly receipts: LedgerEvent<ReceiptDraft>[] = [];
  /** The last audit of the skill itself, and the last of anything since the requirements changed. */
  audit?: EventData[typeof AUDIT_EVENT];
  readonly auditsByDigest = new Map<string | undefined, EventData[typeof AUDIT_EVENT]>();
  standing?: Standing;
  hasDiscovered = false;
  findings: FindingRecord[] = [];
  /** Whether each decided finding was adopted. */
  readonly adoptions = new Map<string, boolean>();
  readonly sources = new Set<string>();
  hasCorpus = false;
  readonly acceptedCards = new Set<string>();
  readonly contracts = new Set<string>();
  /** The last that was not scripted. */
  verdict?: ReceiptDraft;
  hasScriptedVerdict = false;
  promotions = 0;
  /** The digests that were packed or published. */
  readonly shipped = new Set<string | undefined>();
  /** The digests that a person promoted or published with `--unproven`. */
  readonly vouched = new Set<string>();
  readonly done: string[] = [];
  /** By number, from 1. A resolved one leaves a hole. */
  readonly blockers: (string | undefined)[] = [];
  skills: string[] = [];
  /** A next action that the author gave. It holds until they record anything else. */
  ownNext?: string;

  apply(event: LedgerEvent): void {
    this.sequence = event.sequence;
    this.anchor = event.hash;
    if (event.type !== 'progress.standing' && event.type !== AUDIT_EVENT) this.ownNext = undefined;
    if (event.type.startsWith('requirement.')) this.auditsByDigest.clear();
    (EFFECTS[event.type as keyof EventData] as Effect<unknown> | undefined)?.(this, event.data, event);
  }
}

type Effect<Data> = (state: State, data: Data, event: LedgerEvent<Data>) => unknown;

function amend({ requirements }: State, id: string, changes: (was: Requirement) => Partial<Requirement>): void {
  const requirement = requirements.get(keyOf(id));
  if (requirement) Object.assign(requirement, changes(requirement));
}

const EFFECTS: { [Type in keyof EventData]: Effect<EventData[Type]> } = {
  'requirement.added': ({ requirements }, entry, { sequence }) =>
    requirements.set(keyOf(entry.id), {
      ...entry,
      first: entry,
      revision: sequence,
      isCritical: entry.priority === 'P0',
      files: [],
    }),
  'requirement.revised': (state, terms, { sequence }) =>
    amend(state, terms.id, ({ isCritical }) => ({
      ...terms,
      ...((terms.text || terms.accept) && { revision: sequence, asked: undefined }),
      ...(terms.text && { request: undefined }),
      isCritical: isCritical || terms.priority === 'P0',
    })),
  'requirement.waived': (state, { id, ...waiver }) => amend(state, id, () => ({ waiver, asked: undefined })),
  'requirement.restored': (state, { id }) => amend(state, id, () => ({ waiver: undefined, asked: undefined })),
  'waiver.asked': (state, { id, ...asked }) => amend(state, id, () => ({ asked })),
  'waiver.refused': (state, { id }) => amend(state, id, () => ({ asked: undefined })),
  'question.settled': ({ settledQuestions }, { question }) => settledQuestions.add(question),
  'audit.linked': (state, { id, files }) => amend(state, id, () => ({ files })),
  [AUDIT_EVENT](state, audit) {
    state.auditsByDigest.set(audit.digest, audit);
    if (!audit.isCandidate) state.audit = audit;
  },
  [RECEIPT_EVENT](state, receipt, event) {
    state.receipts.push(event);
    if (receipt.kind !== 'verdict') return;
    if (isScripted(receipt)) state.hasScriptedVerdict = true;
    else state.verdict = receipt;
  },
  'discover.found'(state, { findings }) {
    Object.assign(state, { findings, hasDiscovered: true });
    // A rejected finding that is listed again has new evidence, and needs a new decision.
    for (const { id } of findings) state.adoptions.delete(id);
  },
  'discover.decided': ({ adoptions }, { id, adopted }) => adoptions.set(id, adopted),
  'progress.noted'(state, { done, blocker, resolve, next, skill }) {
    if (done) state.done.push(done);
    if (resolve) state.blockers[resolve - 1] = undefined;
    if (blocker) state.blockers.push(blocker);
    state.skills = skill ?? state.skills;
    state.ownNext = next;
  },
  'progress.standing': (state, standing) => Object.assign(state, { standing }),
  'source.added': ({ sources }, { id }) => sources.add(id),
  'source.removed': ({ sources }, { id }) => sources.delete(id),
  'corpus.built': (state) => Object.assign(state, { hasCorpus: true }),
  'evidence.card': ({ acceptedCards }, card) =>
    judged(card).status === 'accepted' ? acceptedCards.add(card.id) : acceptedCards.delete(card.id),
  'evidence.contract': ({ contracts }, { name }) => contracts.add(name),
  'skill.promoted'(state, { to, unproven }) {
    state.promotions++;
    if (unproven) state.vouched.add(to);
  },
  'release.unproven': ({ vouched }, { digest }) => vouched.add(digest),
  'release.packed': ({ shipped }, { digest }) => shipped.add(digest),
  'release.published': ({ shipped }, { digest }) => shipped.add(digest),
};
