import { stripVTControlCharacters } from 'node:util';
import type { Quotes } from '../../proposals/proposal.js';
import { spellClass } from '../../receipts/inventory.js';
import { PROOF_CLASSES, type ProofClass } from '../../receipts/receipt.js';
import { SkillwrightError } from '../../store/errors.js';
import { formatNumber, listOf, oneLine, shorten } from '../../text/format.js';
import { redact } from '../../text/redact.js';

export const PRIORITIES = ['P0', 'P1', 'P2', 'P3'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** What a requirement asks for. */
export interface Terms {
  text: string;
  /** The conditions under which it is met. */
  accept: string[];
  priority: Priority;
  /** The class of evidence that it needs. Absent means any that ran the skill or its scripts. */
  evidence?: ProofClass;
}

/** A requirement as the ledger first records it. */
export interface Entry extends Terms {
  id: string;
  source: string;
  /** The name under which its text is kept outside the ledger, because it quotes a prompt. */
  request?: string;
}

export interface Requirement extends Entry {
  /** As it was added, which is how its source still has it. */
  first: Entry;
  /** The event that last changed what it asks for. Receipts from before are stale. */
  revision: number;
  /** It is or ever was a P0, so lowering its priority is no way round an approval. */
  isCritical: boolean;
  /** The skill's files that implement it. */
  files: string[];
  waiver?: { reason: string; proposal?: string };
  /** A waiver that waits in the proposal queue. */
  asked?: { reason: string; proposal: string };
}

/** A requirement as somebody typed or saved it. */
export interface Draft {
  text: string;
  source: string;
  id?: string;
  accept?: readonly string[];
  priority?: string;
  evidence?: string;
  /** Where and when the user said it, if it is a past request. */
  quotes?: Quotes;
}

export const MAX_REQUIREMENTS = 20_000;
export const MAX_TEXT_LENGTH = 4000;
const MAX_CONDITIONS = 100;
const ID = /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,39}$/u;

const PRIORITY_NAMES: Record<Priority, RegExp> = {
  P0: /^(?:p? ?0|critical|blocker|highest|must(?:[ -]have)?|紧急|最高|必须)$/,
  P1: /^(?:p? ?1|high|major|should(?:[ -]have)?|高|重要|应该)$/,
  P2: /^(?:p? ?2|medium|normal|could(?:[ -]have)?|中|一般|普通)$/,
  P3: /^(?:p? ?3|low|lowest|minor|optional|nice[ -]to[ -]have|低|可选)$/,
};

export function priorityNamed(typed: string): Priority | undefined {
  const word = typed
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/[.,]0+$/, '');
  return PRIORITIES.find((priority) => PRIORITY_NAMES[priority].test(word));
}

export function classNamed(typed: string): ProofClass | undefined {
  const spelled = spellClass(typed);
  return PROOF_CLASSES.find((name) => name === spelled);
}

/** Ids are the same in any letter case, and a bare number `7` is `R7`. */
export const keyOf = (id: string): string => spellId(id).toUpperCase();

const spellId = (typed: string): string => typed.trim().replace(/^#?0{0,9}(\d{1,9})(?:\.0?)?$/, 'R$1');

export const byPriority = (a: Pick<Terms, 'priority'>, b: Pick<Terms, 'priority'>): number =>
  PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority);

/** What of a draft is given, checked and spelled as it is stored. `source` says where a fault is. */
export function readDraft(draft: Partial<Draft> & Pick<Draft, 'source'>): Partial<Terms> & { id?: string } {
  const refuse = (what: string, hint: string): never => {
    throw new SkillwrightError({ code: 'invalid_requirement', message: `${draft.source}: ${what}.`, hint });
  };
  const tidy = (text: string): string =>
    text.length > MAX_TEXT_LENGTH
      ? refuse(`a text has more than ${formatNumber(MAX_TEXT_LENGTH)} characters`, 'Split it into several.')
      : redact(oneLine(stripVTControlCharacters(text).replace(/\p{Cc}/gu, ' ')).normalize('NFC'));
  const named = <Name>(
    what: string,
    typed: string | undefined,
    read: (typed: string) => Name,
    all: readonly string[],
  ) =>
    typed?.trim()
      ? (read(typed) ?? refuse(`"${shorten(typed, 40)}" is no ${what}`, `Use ${listOf(all, 'or')}.`))
      : undefined;

  const id = draft.id?.trim() ? spellId(draft.id) : undefined;
  if (id && !ID.test(id))
    refuse(`"${shorten(id, 60)}" cannot be an id`, 'Use up to 40 letters, digits, dots and hyphens.');
  const text = draft.text === undefined ? undefined : tidy(draft.text);
  if (text === '') refuse('the requirement has no text', 'Say in one sentence what the skill must do.');
  const accept = [...new Set(draft.accept?.map(tidy).filter(Boolean))];
  if (accept.length > MAX_CONDITIONS)
    refuse(`there are more than ${MAX_CONDITIONS} conditions`, 'Split it into several.');
  const given = {
    id,
    text,
    accept: accept.length > 0 ? accept : undefined,
    priority: named('priority', draft.priority, priorityNamed, PRIORITIES),
    evidence: named('class of evidence', draft.evidence, classNamed, PROOF_CLASSES),
  };
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
}
