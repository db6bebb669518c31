import fs from 'node:fs';
import type { Change } from '../changes/change.js';
import { previewChange } from '../changes/preview.js';
import { shortPath } from '../files/paths.js';
import { installedHosts } from '../hosts/table.js';
import { isEntry, type Part, SERVER_NAME } from '../hosts/wiring.js';
import { WIRINGS } from '../hosts/wirings.js';
import type { Context } from '../store/context.js';
import { listOf } from '../text/format.js';
import { editedCopies } from './bundled-skill.js';
import type { Connection, Target } from './connection.js';
import { isSameTarget, readConnections, titleOf } from './connections.js';
import { isSwitch } from './reconcile.js';
import { namedTargets, projectOf, type TargetRequest } from './targets.js';
import { transition } from './transition.js';
import { wire } from './wire.js';

export interface DisconnectRequest extends TargetRequest {
  /** In every project too. */
  all?: boolean;
}

/** A connection whose record is gone, as when our home was deleted, is known by the parts that bear our name. */
function unrecorded(context: Context, known: readonly Connection[], target: Target): Connection[] {
  const { connection } = wire(context, { target, rules: true, enforce: true });
  const named = (parts: readonly Part[]): Part[] =>
    parts.flatMap((part): Part[] => {
      if (!isEntry(part)) return [part];
      return JSON.stringify([part.at, part.after]).includes(SERVER_NAME) ? [{ ...part, stood: 0 }] : [];
    });
  const { server, hooks, rules } = connection.parts;
  const strayOf = (pick: typeof named): Connection => ({
    ...connection,
    parts: { server: pick(server), hooks: pick(hooks), rules: pick(rules), slim: [] },
  });
  // Permissions alone are no sign of a connection.
  const signs = strayOf((parts) => named(parts).filter((part) => !isSwitch(part)));
  return previewChange(transition(context, known, { ended: [signs] })).length > 0 ? [strayOf(named)] : [];
}

function warningFor(context: Context, { host, project, parts }: Connection): string | undefined {
  if (!host) return undefined;
  if (!project || fs.existsSync(project)) return WIRINGS[host].removalWarning?.(parts.hooks);
  return `${shortPath(context, project)} is gone. If it was moved, it is still wired: run \`skillwright disconnect ${host} --project\` there.`;
}

/** Ends the named connections. With none named, it ends those of this project, or else those of no project. */
export function planDisconnect(
  context: Context,
  request: DisconnectRequest = {},
): { change: Change; warnings: string[] } {
  const known = readConnections(context);
  const named = namedTargets(context, request);
  const project = projectOf(context, request);
  const isNamed = (connection: Connection): boolean =>
    named.some((target) => isSameTarget(target, request.all ? { ...connection, project } : connection));
  const recorded = known.filter((connection) =>
    named.length > 0 ? isNamed(connection) : request.all || connection.project === project,
  );
  const suspects =
    named.length > 0 || known.length > 0 ? named : installedHosts(context).map(({ id }) => ({ host: id, project }));
  const strays = suspects
    .filter((target) => !known.some((connection) => isSameTarget(target, connection)))
    .flatMap((target) => unrecorded(context, known, target));
  const ended = [...recorded, ...strays];
  const title = `Disconnect ${listOf(ended.map((connection) => titleOf(context, connection)))}`.trim();
  const change = { title, ...transition(context, known, { ended }) };
  const others = known.filter((connection) => !ended.includes(connection));
  const warnings = [
    ...ended.flatMap((connection) => warningFor(context, connection) ?? []),
    ...editedCopies(ended, others).map((folder) => `${shortPath(context, folder)} has edits of yours, so it stays.`),
  ];
  return { change, warnings };
}
