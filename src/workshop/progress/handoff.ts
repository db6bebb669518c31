// The handoff: all that it takes to carry on, in at most 500 tokens. It is a function of the ledger alone.
import { estimateTokenCount, sliceByTokens } from 'tokenx';
import { sha256 } from '../../files/digest.js';
import { shareOf } from '../../sources/share.js';
import { count, formatNumber, oneLine, shorten } from '../../text/format.js';
import { byPriority, PRIORITIES } from '../requirements/requirement.js';
import type { State, Step } from '../state.js';

export interface Handoff {
  anchor: { events: number; hash: string };
  progress: { verified: number; applicable: number; percent: number };
  completed: string[];
  /** The most pressing of those that are not verified. The others are in `overflow`. */
  remaining: string[];
  capabilities: string[];
  requirements: string;
  optimisation: string;
  blockers: string[];
  skills: string[];
  next: Step;
  /** A file, from the workspace, that holds every list in full. */
  overflow?: { path: string; sha256: string };
}

type Lists = Pick<Handoff, 'completed' | 'remaining' | 'capabilities' | 'blockers' | 'skills'>;

/** Each list's share, in estimated tokens. With the fixed lines they leave room for the estimate to be a fifth low. */
const SHARES: Record<keyof Lists, number> = {
  completed: 35,
  remaining: 55,
  capabilities: 20,
  blockers: 45,
  skills: 20,
};
const NEXT_TOKENS = 85;

/** Tokenizers cut at each change between letters, digits and marks, which the estimate misses in ids. */
const tokensOf = (text: string): number =>
  Math.max(estimateTokenCount(text), text.match(/[a-z]{1,6}|\d{1,2}|\S/gi)?.length ?? 0);

function clip(text: string, tokens: number): string {
  let kept = sliceByTokens(text, 0, tokens);
  while (tokensOf(kept) > tokens) kept = shorten(kept, kept.length - 2);
  return kept === text || kept.endsWith('…') ? kept : `${kept.trimEnd()}…`;
}

function fitting(items: readonly string[], share: number): string[] {
  const [first, ...others] = items.slice(0, share);
  const kept = first === undefined ? [] : [clip(first, share)];
  for (const item of others) {
    if (tokensOf([...kept, item].join(', ')) > share) break;
    kept.push(item);
  }
  return kept;
}

export function listsOf({ requirements, audit, standing, ...state }: Omit<State, 'apply'>): Lists {
  const verified = new Set(audit?.ids.verified);
  const remaining = [...requirements.values()].filter(({ id, waiver }) => !waiver && !verified.has(id));
  const { sources, hasCorpus, acceptedCards } = state;
  return {
    completed: [
      ...state.done.toReversed(),
      ...(sources.size > 0 ? [count(sources.size, 'source')] : []),
      ...(hasCorpus ? ['corpus'] : []),
      ...(acceptedCards.size > 0 ? [count(acceptedCards.size, 'card')] : []),
      ...verified,
    ],
    remaining: remaining.sort(byPriority).map(({ id }) => id),
    capabilities: [...state.contracts],
    blockers: [
      ...state.blockers.flatMap((text, place) => (text ? `#${place + 1} ${text}` : [])),
      ...(standing?.blockers ?? []),
    ],
    skills: [...new Set([...state.skills, ...(standing?.skills ?? [])])],
  };
}

const tally = (amounts: Record<string, number | undefined>): string =>
  Object.entries(amounts)
    .flatMap(([label, amount]) => (amount ? `${formatNumber(amount)} ${label}` : []))
    .join(', ');

function requirementsLine({ requirements, audit, standing }: State): string {
  const all = [...requirements.values()];
  const byLevel = PRIORITIES.map((level) => [
    level,
    all.filter(({ priority, waiver }) => priority === level && !waiver).length,
  ]);
  const { partial, stale } = audit?.ids ?? {};
  const troubles = {
    partial: partial?.length,
    stale: stale?.length,
    waived: audit?.waived.length,
    'to clarify': standing?.questions,
  };
  return [tally(Object.fromEntries(byLevel)), tally(troubles)].filter(Boolean).join('; ') || 'none';
}

function optimisationLine({ verdict, hasScriptedVerdict, audit, promotions, findings, adoptions }: State): string {
  const isCurrent = verdict?.skill === audit?.digest;
  const otherwise = hasScriptedVerdict ? 'only scripted evals' : 'no eval';
  const evaluated = verdict ? `last eval ${verdict.details.verdict}${isCurrent ? '' : ', of other bytes'}` : otherwise;
  const rest = tally({
    promoted: promotions,
    'findings open': findings.filter(({ id }) => !adoptions.has(id)).length,
    adopted: [...adoptions.values()].filter(Boolean).length,
  });
  return [evaluated, rest].filter(Boolean).join('; ');
}

/** The handoff, and the text of its overflow file if it needs one. */
export function handoffOf(state: State): { handoff: Handoff; overflowText?: string } {
  const { verified = 0, applicable = 0 } = state.audit ?? {};
  const lists = Object.entries(listsOf(state)) as [keyof Lists, string[]][];
  const shown = Object.fromEntries(lists.map(([name, items]) => [name, fitting(items, SHARES[name])])) as Lists;
  const isCut = lists.some(([name, items]) => items.some((item, place) => item !== shown[name][place]));
  const overflowText = isCut ? `${JSON.stringify(Object.fromEntries(lists))}\n` : undefined;
  const hash = overflowText && sha256(overflowText);
  const resume = { action: 'See where the work stands.', command: 'skillwright progress resume' };
  const { action, command } = state.ownNext
    ? { action: state.ownNext, command: 'skillwright progress record "WHAT WAS DONE"' }
    : (state.standing?.next ?? resume);
  const handoff = {
    anchor: { events: state.sequence, hash: state.anchor },
    progress: { verified, applicable, percent: shareOf(verified, applicable).percent },
    ...shown,
    requirements: requirementsLine(state),
    optimisation: optimisationLine(state),
    next: { action: clip(oneLine(action), NEXT_TOKENS), command },
    overflow: hash ? { path: `handoffs/overflow-${hash.slice(0, 16)}.json`, sha256: hash } : undefined,
  };
  return { handoff, overflowText };
}

/** Puts real paths in a step. */
export function placed({ action, command }: Step, paths: Record<'skill' | 'workspace', string>): Step {
  const fill = (text: string): string =>
    text.replace(/<(skill|workspace)>/g, (_, name: keyof typeof paths) => paths[name]);
  return { action: fill(action), command: fill(command) };
}

export const stepText = ({ action, command }: Step): string => `Next: ${action}\n  ${command}`;

export function handoffText({ anchor, progress, overflow, next, ...handoff }: Handoff): string {
  const list = (items: readonly string[], between = ', '): string => items.join(between) || 'none';
  const unshown = progress.applicable - progress.verified - handoff.remaining.length;
  return [
    `Anchor: event ${anchor.events}, ${anchor.hash.slice(0, 12)}`,
    `Progress: ${progress.verified} of ${progress.applicable} verified (${progress.percent}%)`,
    `Completed: ${list(handoff.completed)}`,
    `Remaining: ${list(handoff.remaining)}${unshown > 0 ? ` and ${formatNumber(unshown)} more` : ''}`,
    `Capabilities: ${list(handoff.capabilities)}`,
    `Requirements: ${handoff.requirements}`,
    `Optimisation: ${handoff.optimisation}`,
    `Blockers: ${list(handoff.blockers, '; ')}`,
    `Suggested skills: ${list(handoff.skills)}`,
    ...(overflow ? [`Full lists, in the workspace, named by their SHA-256: ${overflow.path}`] : []),
    stepText(next),
  ].join('\n');
}
