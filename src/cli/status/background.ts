import { hostStatuses } from '../../connect/host-status.js';
import { currentFailures } from '../../store/activity.js';
import type { Context } from '../../store/context.js';
import { count } from '../../text/format.js';
import { problemsSection, type Section } from './section.js';

/** Background jobs, and hooks that were wired by hand. A connected host's own failure is shown beside that host. */
export function backgroundSection(context: Context): Section {
  const connected: unknown[] = hostStatuses(context).flatMap(({ host, hook }) => (hook ? [host] : []));
  const failures = currentFailures(context).filter(({ actor }) => !connected.includes(actor));
  const problems = failures.map(({ actor, at, message, hint }) => ({
    message: `${actor}, at ${at}: ${message}`,
    hint,
  }));
  return problemsSection(
    { failures },
    `${count(failures.length, 'hook or background job has', 'hooks or background jobs have')} failed.`,
    problems,
  );
}
