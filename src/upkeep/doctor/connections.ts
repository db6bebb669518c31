import { type HostStatus, hostStatuses } from '../../connect/host-status.js';
import type { Library } from '../../library/library.js';
import { isOfferable } from '../../library/policy.js';
import type { Context } from '../../store/context.js';
import { type HostReport, type Sight, SQUEEZED } from './visibility.js';

function connectionOf(statuses: readonly HostStatus[]): HostReport['connection'] {
  // The hook offers skills without the server.
  const offers = ({ wired, hook, problems }: HostStatus): boolean =>
    wired && problems.every(({ code }) => hook && code === 'server_off');
  if (statuses.some(offers)) return 'working';
  return statuses.some(({ problems }) => problems.length > 0) ? 'faulty' : undefined;
}

const unserved = (sight: Sight): Sight =>
  sight.verdict === 'served'
    ? { ...sight, verdict: 'omitted', reason: 'hidden by --slim, and the connection needs a fix', isProblem: true }
    : sight;

/** A skill that a host's list has too little room for is not lost where we offer it to that host. */
export function withConnections(context: Context, { skills, survey }: Library, reports: HostReport[]): HostReport[] {
  if (!survey.isDiscovered) return reports;
  const statuses = hostStatuses(context, survey.settings);
  return reports.map((report) => {
    const connection = connectionOf(statuses.filter(({ host }) => host === report.host));
    if (connection === 'faulty') return { ...report, connection, skills: report.skills.map(unserved) };
    if (connection !== 'working') return { ...report, connection };
    const offered = new Set(
      skills.filter((skill) => isOfferable(survey.policy, skill, report.host)).map(({ id }) => id),
    );
    const sights = report.skills.map((sight) =>
      SQUEEZED.includes(sight.verdict) && offered.has(sight.id)
        ? { ...sight, isProblem: false, isOffered: true }
        : sight,
    );
    return { ...report, connection, skills: sights };
  });
}
