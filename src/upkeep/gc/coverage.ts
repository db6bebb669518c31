import { isWithin } from '../../files/recorded.js';
import type { Origin } from '../../hosts/events.js';
import { installedHosts } from '../../hosts/table.js';
import { TRANSCRIPT_FORMATS, titleOf } from '../../hosts/transcripts.js';
import { projectRoot } from '../../library/project.js';
import type { Skill } from '../../library/skill.js';
import type { Context } from '../../store/context.js';
import type { Database } from '../../store/sqlite.js';
import { formatDay } from '../../text/time.js';
import { forgottenOf, type Privacy } from '../../transcripts/privacy.js';
import type { SpanFact } from '../usage/facts.js';
import type { Scan } from '../usage/scan.js';

/** Either why the absence of a use proves nothing, or in how many conversations the skill could have been used. */
export type Coverage = { gap: string } | { gap?: undefined; conversations: number };

/**
 * Whether a host that is in use may have deleted transcripts of the window in a time without scans.
 * The oldest go first, so a conversation that ended in that time and before the window shows that it did not.
 */
function mayHaveLost(store: Database, { host, first, last }: SpanFact, start: number): boolean {
  const { conversations, survivors } = store
    .prepare(`SELECT count(*) AS conversations, total(last > :first AND last <= :start) AS survivors
      FROM spans WHERE host = :host AND sight IN ('read', 'excluded')`)
    .get({ host, first, start });
  return last > start && conversations > 0 && survivors === 0;
}

/** Whether a use in this project, or without one in any, may be among what the settings keep from us. */
function mayBeExcluded({ excluded }: Privacy, hidden: readonly SpanFact[], project: string | undefined): boolean {
  if (!project) return hidden.length > 0;
  const excludesPart = excluded.some((pattern) => pattern.startsWith('*') || isWithin([project], pattern));
  // An excluded span names a project only where the conversation began outside the excluded folder.
  return (
    isWithin(excluded, project) ||
    hidden.some((span) => (span.project ? isWithin([project], span.project) : excludesPart))
  );
}

/** Makes the test of whether we would have seen a use of a skill, had there been one since `start`. */
export function coverageSince(
  context: Context,
  store: Database,
  scan: Scan,
  start: number,
): (skill: Skill) => Coverage {
  const spans: SpanFact[] = store.prepare('SELECT * FROM spans WHERE last >= ?').all(start);
  const earliest: { host: Origin; project: string; first: number }[] = store
    .prepare("SELECT host, project, min(first) AS first FROM spans WHERE sight = 'read' GROUP BY host, project")
    .all();
  const lost = spans.filter((span) => span.sight === 'unwatched' && mayHaveLost(store, span, start));
  const unreadable = installedHosts(context).filter(({ id }) => !TRANSCRIPT_FORMATS.some(({ host }) => host === id));

  /** No hosts stands for all of them. */
  function cover(hosts: readonly Origin[], project: string | undefined): Coverage {
    const loads = (host: Origin): boolean => hosts.length === 0 || hosts.includes(host);
    // An import may hide a use, but its silence says nothing of a host.
    const sees = (host: Origin): boolean => host === 'other' || loads(host);
    const inReach = (span: { host: Origin; project: string }): boolean =>
      loads(span.host) && (!project || isWithin([project], span.project));
    const blind = (sight: SpanFact['sight']): SpanFact[] =>
      spans.filter((span) => span.sight === sight && sees(span.host));
    const seen = spans.filter((span) => span.sight === 'read' && inReach(span));

    const closed = unreadable.find(({ id }) => hosts.includes(id));
    if (closed) return { gap: `${closed.title} can load it, and we cannot read that host's transcripts` };
    const unclear = blind('unclear')[0]?.host ?? scan.unsearched.find(sees);
    if (unclear) return { gap: `some transcripts of ${titleOf(unclear)} could not be read or understood` };
    if (mayBeExcluded(scan.privacy, blind('excluded'), project)) {
      return { gap: 'it may have been used in an excluded project' };
    }
    const forgotten = project ? forgottenOf(scan.privacy, project) : scan.privacy.forgotten;
    if (forgotten.some(({ until, lastActive = until }) => lastActive > start))
      return { gap: 'a part of the window was forgotten' };
    if (seen.length === 0) return { gap: `no conversation since ${formatDay(start)} could have used it` };
    const isEarly = ({ host }: SpanFact): boolean =>
      earliest.some((span) => span.host === host && span.first <= start && inReach(span));
    if (!seen.some(isEarly)) return { gap: `the transcripts do not reach back to ${formatDay(start)}` };
    const gap = lost.find(({ host }) => loads(host));
    return gap
      ? { gap: `${titleOf(gap.host)} may have deleted transcripts from before ${formatDay(gap.last)} unread` }
      : { conversations: seen.length };
  }

  const known = new Map<string, Coverage>();
  const root = projectRoot(context);
  return ({ hosts: sightings, scope }) => {
    const hosts = sightings.filter(({ state }) => state !== 'dropped' && state !== 'off').map(({ host }) => host);
    const key = `${hosts} ${scope}`;
    const coverage = known.get(key) ?? cover(hosts, scope === 'project' ? root : undefined);
    known.set(key, coverage);
    return coverage;
  };
}
