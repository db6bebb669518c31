import fs from 'node:fs';
import path from 'node:path';
import { namesIn } from '../../files/folders.js';
import { isWithin } from '../../files/recorded.js';
import { forgetRulings } from '../../gate/rulings.js';
import { forgetMined } from '../../proposals/private-stores.js';
import type { Proposal, Quotes } from '../../proposals/proposal.js';
import { eraseProposals, readProposals } from '../../proposals/queue.js';
import type { Example } from '../../routing/learning/example.js';
import { forgetLearned } from '../../routing/learning/examples.js';
import type { Context } from '../../store/context.js';
import { dropWholeCache } from '../../store/drop.js';
import type { Database } from '../../store/sqlite.js';
import { updateState } from '../../store/state.js';
import { type Period, parsePeriod } from '../../transcripts/period.js';
import { projectKey } from '../../transcripts/privacy.js';
import { FORGOTTEN, loadPrivacy } from '../../transcripts/privacy-state.js';
import { forgetRequests } from '../../workshop/requirements/kept-requests.js';
import { dropCaches } from './files.js';
import { noSuchProject, projectsNamed, type UsageFilter } from './filter.js';
import { withUsage } from './scan.js';
import { knownProjects } from './store.js';

/** With none of them, everything. */
export type ForgetFilter = Omit<UsageFilter, 'host'>;

/** How many of each were erased, or in a dry run would be. */
export interface Erased {
  uses: number;
  offers: number;
  conversations: number;
  proposals: number;
  /** What the router and the gate had learned. */
  examples: number;
  /** Sets of eval cases that `distill` made from held-out tasks. */
  minedCases: number;
  /** Those that `requirement import` made into requirements. */
  requests: number;
  /** Mined drafts in our home, and the copies and candidates made from them. */
  drafts: number;
}

export interface Forgetting {
  erased: Erased;
  /** The paths of what `erased.drafts` counts. */
  drafts: string[];
  /** The paths of what came from those drafts and is the user's own to delete. */
  kept: string[];
}

const IN_PROJECTS = '(:projects IS NULL OR project IN (SELECT value FROM json_each(:projects)))';
/** A time without scans is no conversation, and `gc` must go on knowing of it. */
const SPANS_IN_PERIOD = "sight != 'unwatched' AND last >= :since AND first < :until";
const AROUND_PERIOD = "sight = 'read' AND first < :since AND last >= :until";

/** `projects` is a JSON array, or null for all. */
type Scope = Period & { projects: string | null };

function lastActiveIn(store: Database, scope: Scope): number {
  const query = `SELECT ifnull(max(last), 0) AS last FROM spans WHERE ${SPANS_IN_PERIOD} AND ${IN_PROJECTS}`;
  return Math.min(store.prepare(query).get(scope).last, scope.until);
}

/** A conversation that reaches out of the period keeps that part, since its transcript may be gone. */
function trimSpans(store: Database, scope: Scope): number {
  const trim = `UPDATE spans SET first = iif(first < :since, first, :until), last = iif(last < :until, :since - 1, last)
    WHERE sight = 'read' AND (first < :since OR last >= :until) AND ${SPANS_IN_PERIOD} AND ${IN_PROJECTS}`;
  return Number(store.prepare(trim).run(scope).changes);
}

function eraseFacts(store: Database, scope: Scope): Pick<Erased, 'uses' | 'offers' | 'conversations'> {
  const erase = (table: string, condition: string): number =>
    Number(store.prepare(`DELETE FROM ${table} WHERE ${condition} AND ${IN_PROJECTS}`).run(scope).changes);
  const inPeriod = 'at >= :since AND at < :until';
  const whollyIn = `${SPANS_IN_PERIOD} AND NOT (${AROUND_PERIOD})`;
  // A conversation that was read and later excluded has a span of each kind.
  erase('spans', `sight = 'excluded' AND ${whollyIn}`);
  return {
    uses: erase('uses', inPeriod),
    offers: erase('offers', inPeriod),
    conversations: trimSpans(store, scope) + erase('spans', whollyIn),
  };
}

/** The hook's notes do not say which project they are of, and live for a week, so all that may be meant go. */
function eraseHookNotes(context: Context, { since }: Period): void {
  const folder = path.join(context.home, 'conversations');
  for (const name of namesIn(folder)) {
    const file = path.join(folder, name);
    if ((fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= since)
      fs.rmSync(file, { recursive: true, force: true });
  }
}

/** A slip in a path must not pass for an erasure. */
function requireProject(context: Context, folders: readonly string[], known: readonly string[]): void {
  const privacy = loadPrivacy(context);
  const isReal = (folder: string): boolean =>
    fs.existsSync(folder) ||
    isWithin(privacy.excluded, folder) ||
    privacy.forgotten.some(({ project }) => project === projectKey(folder));
  if (known.length > 0 || folders.some(isReal)) return;
  throw noSuchProject(folders[0], 'Check the path. Nothing was erased.');
}

/** Erases what was kept from transcripts, and sees that it is never read from them again. It leaves them as they are. */
export function forget(context: Context, filter: ForgetFilter, dryRun = false): Promise<Forgetting> {
  const period = parsePeriod(filter, context.now());
  const eraseFrom = async (store: Database): Promise<Forgetting> => {
    const named =
      filter.project === undefined ? undefined : projectsNamed(context, filter.project, knownProjects(store));
    const known = knownProjects(store).filter((project) => named && isWithin(named, project));
    const scope = { ...period, projects: named ? JSON.stringify(known) : null };
    const lastActive = lastActiveIn(store, scope);
    const isQuoted = (quotes: Quotes): boolean =>
      quotes.until >= period.since &&
      quotes.since < period.until &&
      (!named || quotes.projects.some((project) => isWithin(named, project)));
    const isQuoting = ({ quotes }: Proposal): boolean => quotes !== undefined && isQuoted(quotes);
    const isMeant = ({ at, project }: Pick<Example, 'at' | 'project'>): boolean =>
      at >= period.since && at < period.until && (!named || isWithin(named, project));
    const examples =
      (await forgetLearned(context, isMeant, dryRun)).length + (await forgetRulings(context, isMeant, dryRun)).length;
    const mined = await forgetMined(context, isQuoted, dryRun);
    const erased = {
      ...eraseFacts(store, scope),
      examples,
      minedCases: mined.count,
      requests: await forgetRequests(context, isQuoted, dryRun),
      proposals: readProposals(context, { withHidden: true }).filter(isQuoting).length,
      drafts: mined.ours.length,
    };
    const result = { erased, drafts: mined.ours, kept: mined.theirs };
    if (named && !Object.values(erased).some(Boolean)) requireProject(context, named, known);
    if (dryRun) return result;
    // What happens from now on is counted again; the setting `transcripts.exclude` is for that.
    const past = { since: period.since, until: Math.min(period.until, context.now()) };
    await updateState(context, FORGOTTEN, ({ forgotten }) => {
      forgotten.push(...(named?.map((folder) => ({ project: projectKey(folder), ...past, lastActive })) ?? [past]));
    });
    if (erased.proposals > 0) await eraseProposals(context, isQuoting);
    // A draft is indexed when it is scored, and again when it is installed.
    if (mined.count > 0) dropWholeCache(context);
    else dropCaches(context);
    eraseHookNotes(context, period);
    return result;
  };
  // What no scan has seen yet is shut out too, so the plan must count it.
  return withUsage(context, { dryRun }, eraseFrom);
}
