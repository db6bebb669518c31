import * as z from 'zod';
import { type HistoryEntry, readHistory, undoerOf } from '../changes/history.js';
import { isWithin } from '../files/recorded.js';
import { appendEvents } from '../ledger/append.js';
import { replayLedger } from '../ledger/read.js';
import { excludedFolders } from '../settings/exclusion.js';
import type { Context } from '../store/context.js';
import { SkillwrightError } from '../store/errors.js';
import { readState, type StateFile, updateState } from '../store/state.js';
import { shorten } from '../text/format.js';
import { hashName } from '../text/hash.js';
import { redact, redactData } from '../text/redact.js';
import { isoTime } from '../text/time.js';
import {
  changesFiles,
  type Identity,
  idOf,
  type Proposal,
  type ProposalDraft,
  type ProposalKind,
  proposalSchema,
  type StoredProposal,
} from './proposal.js';
import { followRenames, presentIdOf } from './renamed.js';

const schema = z.object({ proposals: z.array(proposalSchema).default([]) });
const QUEUE: StateFile<typeof schema> = { name: 'proposals.json', version: 1, schema };
const MAX_REASON_LENGTH = 2000;

/** Every change that has carried it out, the newest first. */
const changesOf = ({ kind, decision, earlierChanges = [] }: Proposal): string[] =>
  changesFiles({ kind }) ? [...new Set([decision?.change ?? [], earlierChanges].flat())] : [];

/** The newest change that carried the proposal out and stands. */
export function standingChange(history: readonly HistoryEntry[], proposal: Proposal): string | undefined {
  return changesOf(proposal).find((change) => !undoerOf(history, change, proposal.id));
}

/** The proposals, with those whose changes have all been reverted as undone. */
function asTheyStand(context: Context, proposals: readonly Proposal[]): Proposal[] {
  const changeOf = (proposal: Proposal) => (changesFiles(proposal) ? proposal.decision?.change : undefined);
  const history = proposals.some(changeOf) ? readHistory(context) : [];
  return proposals.map((proposal) => {
    const change = changeOf(proposal);
    const undoneBy = change && undoerOf(history, change, proposal.id);
    return undoneBy && !standingChange(history, proposal) ? { ...proposal, state: 'undone', undoneBy } : proposal;
  });
}

/** Less those that quote a project which has been excluded since. */
function visible(context: Context, proposals: readonly Proposal[]): Proposal[] {
  const excluded = proposals.some(({ quotes }) => quotes) ? excludedFolders(context) : [];
  return proposals.filter(({ quotes }) => !quotes?.projects.some((project) => isWithin(excluded, project)));
}

/** Every proposal that may be shown, oldest first. */
export function readProposals(context: Context, { withHidden = false } = {}): Proposal[] {
  const proposals = followRenames(context, asTheyStand(context, readState(context, QUEUE).proposals));
  return withHidden ? proposals : visible(context, proposals);
}

/** The one proposal with that id, the start of it, or that skill's name. Of several, those that wait come first. */
export function findProposal(proposals: readonly Proposal[], typed: string): Proposal {
  const wanted = typed.trim().toLowerCase();
  const fitting = proposals.filter(
    ({ id, skill }) => (wanted && id.startsWith(wanted)) || skill?.toLowerCase() === wanted,
  );
  const pending = fitting.filter(({ state }) => state === 'pending');
  const [proposal, another] = pending.length > 0 ? pending : fitting;
  if (proposal && !another) return proposal;
  throw new SkillwrightError({
    code: proposal ? 'ambiguous_proposal' : 'proposal_not_found',
    message: `${proposal ? 'Several proposals fit' : 'No proposal fits'} "${shorten(typed, 100)}".`,
    hint: 'Run `skillwright proposal list --all` to see their ids.',
  });
}

/** Whether this was rejected or undone, and has gained no evidence since. */
export function wasRejected(proposals: readonly Proposal[], identity: Identity): boolean {
  const id = idOf(identity);
  const earlier = proposals.find((one) => one.id === id) ?? proposals.findLast((one) => presentIdOf(one) === id);
  const known = new Set(earlier?.basis);
  const isRefused = earlier?.state === 'rejected' || earlier?.state === 'undone';
  return isRefused && identity.basis.every((key) => known.has(hashName(key)));
}

export interface ProposeOptions {
  /** Picks the waiting proposals that no longer hold, which are then withdrawn. */
  isObsolete?: (proposal: Proposal) => boolean;
  /** The user asked for these, so an earlier rejection does not stand in the way. */
  isAskedFor?: boolean;
}

/** Queues the drafts, or renews the proposals that they repeat. Returns those of them that now wait for a person. */
export function propose(
  context: Context,
  drafts: readonly ProposalDraft[],
  { isObsolete, isAskedFor }: ProposeOptions = {},
): Promise<Proposal[]> {
  return updateState(context, QUEUE, (queue) => {
    const drafted = new Set(drafts.map(idOf));
    const isReplaced = (proposal: Proposal): boolean => !drafted.has(proposal.id) && drafted.has(presentIdOf(proposal));
    const followed = followRenames(context, queue.proposals);
    const standing = queue.proposals.filter((_, place) => {
      const proposal = followed[place] as Proposal;
      return proposal.state !== 'pending' || !(isReplaced(proposal) || isObsolete?.(proposal));
    });
    const byId = new Map(standing.map((proposal) => [proposal.id, proposal]));
    const known = new Map(visible(context, asTheyStand(context, standing)).map((proposal) => [proposal.id, proposal]));
    const waiting = drafts.flatMap((draft): StoredProposal[] => {
      const { subject: _, basis, ...content } = draft;
      const id = idOf(draft);
      const earlier = known.get(id);
      if (earlier?.state === 'approved' && !earlier.recurs) return [];
      if (earlier && !isAskedFor && wasRejected([earlier], draft)) return [];
      const proposedAt = earlier?.state === 'pending' ? earlier.proposedAt : isoTime(context.now());
      const earlierChanges = earlier ? changesOf(earlier) : [];
      const past = earlierChanges.length > 0 && { earlierChanges };
      return [{ id, ...redactData(content), basis: basis.map(hashName), state: 'pending', proposedAt, ...past }];
    });
    for (const proposal of waiting) byId.set(proposal.id, proposal);
    queue.proposals = [...byId.values()];
    return waiting;
  });
}

export function refuseDecided({ id, state, undoneBy }: Proposal): void {
  if (state === 'pending') return;
  throw new SkillwrightError({
    code: 'already_decided',
    message: `Proposal ${id} was already ${undoneBy ? 'approved, and then undone' : state}.`,
    hint: undoneBy
      ? `Run \`skillwright undo ${undoneBy}\` to carry it out after all.`
      : `Run \`skillwright proposal show ${id}\` to see when and why.`,
  });
}

/** Stops before anything is changed if a decision could not be recorded afterwards. */
export function requireSoundLedger(context: Context): void {
  replayLedger(context.home);
}

export interface Decision {
  state: 'approved' | 'rejected';
  reason?: string;
  /** The id of the Change that carried it out. */
  change?: string;
}

/** Records a person's decision, in the ledger first. The ledger gets none of the evidence, which may quote prompts. */
export function decide(
  context: Context,
  ids: readonly string[],
  { state, reason: given, change }: Decision,
): Promise<Proposal[]> {
  const reason = given === undefined ? undefined : shorten(redact(given), MAX_REASON_LENGTH);
  return updateState(context, QUEUE, async ({ proposals }) => {
    const decided = ids.map((id) => findProposal(proposals, id));
    for (const proposal of decided) refuseDecided(proposal);
    // From here on, only later renames are followed.
    for (const proposal of decided) Object.assign(proposal, ...followRenames(context, [proposal]));
    const grounds = (kind: ProposalKind) => ({ reason, change: changesFiles({ kind }) ? change : undefined });
    const events = decided.map(({ id, kind, skill }) => ({
      type: `proposal.${state}`,
      data: { id, kind, skill, ...grounds(kind) },
    }));
    await appendEvents(context, context.home, events);
    const at = isoTime(context.now());
    return decided.map((proposal) => Object.assign(proposal, { state, decision: { at, ...grounds(proposal.kind) } }));
  });
}

/** Turns the proposals down. A dry run only checks that it could. */
export async function rejectProposals(
  context: Context,
  proposals: readonly Proposal[],
  { reason, dryRun }: { reason?: string; dryRun?: boolean },
): Promise<readonly Proposal[]> {
  for (const proposal of proposals) refuseDecided(proposal);
  const ids = proposals.map(({ id }) => id);
  return dryRun ? proposals : decide(context, ids, { state: 'rejected', reason });
}

/** Erases the proposals that are picked, whatever their state. */
export function eraseProposals(context: Context, isErased: (proposal: Proposal) => boolean): Promise<void> {
  return updateState(context, QUEUE, (queue) => {
    queue.proposals = queue.proposals.filter((proposal) => !isErased(proposal));
  });
}
