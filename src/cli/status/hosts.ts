import { type HostStatus, hostStatuses } from '../../connect/host-status.js';
import type { Context } from '../../store/context.js';
import { count, listOf } from '../../text/format.js';
import { groupBy } from '../../text/tally.js';
import { DAY_MS } from '../../text/time.js';
import { style, table } from '../terminal.js';
import { fixLines, type Section } from './section.js';

const UNITS = [
  ['day', DAY_MS],
  ['hour', 3_600_000],
  ['minute', 60_000],
] as const;

const FIRST_STEPS =
  'Try `skillwright route "a task"` to see what your agent would be offered. `skillwright --help` lists the commands.';

function ago(context: Context, time: string): string {
  const age = context.now() - Date.parse(time);
  const unit = UNITS.find(([, length]) => age >= length);
  return unit ? `${count(Math.floor(age / unit[1]), unit[0])} ago` : 'just now';
}

const isConnected = ({ hook, server, rules }: HostStatus): boolean => hook || server || rules;

function rowOf(context: Context, status: HostStatus): string[] {
  const { title, host, hook, server, rules, enforces, hidden, lastFired, problems } = status;
  if (!isConnected(status)) return [style.bold(title), style.dim('not connected'), `fix: skillwright connect ${host}`];
  const fired = lastFired ? `hook fired ${ago(context, lastFired)}` : 'hook has not fired yet';
  const details = [
    enforces && 'gate enforces',
    server && 'MCP server',
    rules && 'rule',
    hidden > 0 && `${count(hidden, 'name')} taken out of its list`,
    hook && fired,
  ];
  const state = problems.length > 0 ? style.red('needs a fix') : style.green('connected');
  return [style.bold(title), state, details.filter(Boolean).join(', ')];
}

/** A problem that several hosts share, such as a Node that has moved, is told once. */
function fixesOf(hosts: readonly HostStatus[]): string[] {
  const all = hosts.flatMap(({ title, problems }) => problems.map(({ message, hint }) => ({ title, message, hint })));
  return [...groupBy(all, ({ message, hint }) => message + hint).values()].flatMap((same) => {
    const [{ message, hint }] = same;
    return fixLines({ message: `${listOf(same.map(({ title }) => title))}: ${message}`, hint });
  });
}

export function hostsSection(context: Context): Section {
  const hosts = hostStatuses(context);
  const connected = hosts.filter(isConnected);
  const troubled = hosts.filter(({ problems }) => problems.length > 0);
  const silent = connected.filter(({ hook, lastFired, problems }) => hook && !lastFired && problems.length === 0);
  const headline =
    connected.length === 0
      ? 'No host is connected. Run `skillwright connect`.'
      : `${count(connected.length, 'connection')}${troubled.length > 0 ? `, ${troubled.length} in need of a fix` : ''}.`;
  const paragraphs = [
    [headline],
    hosts.length > 0 ? [table(hosts.map((status) => rowOf(context, status)))] : [],
    fixesOf(troubled),
    connected.length === 0 ? [FIRST_STEPS] : [],
    silent.length > 0 ? ['A hook first fires in a new conversation: restart the host, then send it a prompt.'] : [],
  ];
  const lines = paragraphs.filter((paragraph) => paragraph.length > 0).flatMap((paragraph) => ['', ...paragraph]);
  return { data: { hosts }, lines: lines.slice(1), hasProblem: troubled.length > 0 };
}
