import { charterOf, treeOf } from '../audit/audit.js';
import { Receipts } from '../audit/receipts.js';
import type { Book } from '../book.js';
import { CHARTER_PARTS, type CharterPart } from '../requirements/charter.js';

export interface Unproven {
  id: string;
  /** The parts of its charter that have no sound receipt. */
  parts: CharterPart[];
}

export interface DiscoveryCheck {
  ok: boolean;
  /** Whether `discover` has ever been run here. */
  hasRun: boolean;
  /** Findings that wait in the queue. */
  undecided: string[];
  /** Highly relevant findings in the overflow, which the next `discover` queues as room is made. */
  unqueued: string[];
  adopted: number;
  unproven: Unproven[];
}

export function unprovenFindings(book: Book, skill: string | undefined): Unproven[] {
  const adopted = [...book.state.adoptions].filter(([, isAdopted]) => isAdopted);
  if (adopted.length === 0) return [];
  const receipts = new Receipts(book, treeOf(skill), skill);
  return adopted.flatMap(([id]) => {
    const charter = charterOf(receipts.linksOf({ id }));
    const parts = CHARTER_PARTS.filter((part) => charter[part] === 'planned');
    return parts.length > 0 ? { id, parts } : [];
  });
}

/** Whether every finding that calls for it is decided, and every adopted one is shown to hold. */
export function verifyDiscovery(book: Book, skill: string | undefined = book.workspace.skill): DiscoveryCheck {
  const { findings, adoptions } = book.state;
  const open = findings.filter(({ id }) => !adoptions.has(id));
  const undecided = open.filter(({ selected }) => selected).map(({ id }) => id);
  const unqueued = open.filter(({ selected, relevance }) => !selected && relevance === 'high').map(({ id }) => id);
  const unproven = unprovenFindings(book, skill);
  const { hasDiscovered: hasRun } = book.state;
  const ok = hasRun && undecided.length + unqueued.length + unproven.length === 0;
  return { ok, hasRun, undecided, unqueued, adopted: [...adoptions.values()].filter(Boolean).length, unproven };
}
