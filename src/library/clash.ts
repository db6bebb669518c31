import type { HostId } from '../hosts/host.js';
import { HOSTS } from '../hosts/table.js';
import type { Skill } from './skill.js';

/** Of skills that the host calls by one name, the one that it loads. Undefined where it keeps them all. */
export function clashWinner<Copy extends Pick<Skill, 'hosts' | 'path'>>(
  host: HostId,
  copies: readonly Copy[],
): Copy | undefined {
  if (HOSTS[host].discovery.clash === 'both') return undefined;
  const rankOf = (copy: Copy): number =>
    copy.hosts.find((seen) => seen.host === host)?.rank ?? Number.POSITIVE_INFINITY;
  return copies.toSorted((a, b) => rankOf(a) - rankOf(b) || (a.path < b.path ? -1 : 1))[0];
}
