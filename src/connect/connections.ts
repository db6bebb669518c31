// One record for each connection, in connected/<host>/. That folder's presence tells the hook that the server is wired.

import path from 'node:path';
import type { Step } from '../changes/change.js';
import { writeFile } from '../changes/steps.js';
import { namesIn } from '../files/folders.js';
import { shortPath } from '../files/paths.js';
import { pathArgument } from '../files/spelling.js';
import { HOSTS } from '../hosts/table.js';
import type { Context } from '../store/context.js';
import { readState } from '../store/state.js';
import { type Connection, connectionSchema, type Target } from './connection.js';
import { RECORDS, recordName } from './record-names.js';

const VERSION = 1;

export const isSameTarget = (a: Target, b: Target): boolean => recordName(a) === recordName(b);

export function titleOf(context: Context, { host, project, config, rulesFile }: Target): string {
  if (!host) return shortPath(context, config ?? rulesFile ?? '');
  return project ? `${HOSTS[host].title} in ${shortPath(context, project)}` : HOSTS[host].title;
}

/** The command that makes or renews the connection, quoted for a message. */
export function connectCommand(context: Context, { host, project, config, rulesFile = '' }: Target): string {
  const named = host ?? `${config ? '--config' : '--rules-file'} ${pathArgument(context, config ?? rulesFile)}`;
  return `\`skillwright connect ${named}${project ? ' --project' : ''}\``;
}

/** From our home. */
export const recordNames = (context: Context): string[] =>
  namesIn(path.join(context.home, RECORDS), { recursive: true })
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => path.join(RECORDS, name));

export const readConnections = (context: Context): Connection[] =>
  recordNames(context).map((name) => readState(context, { name, version: VERSION, schema: connectionSchema }));

export const recordPath = (context: Context, target: Target): string => path.join(context.home, recordName(target));

/** Stores the connection, or with none forgets it. */
export function recordStep(context: Context, target: Target, connection?: Connection): Step {
  // Through the schema, its keys come in one order, so an unchanged connection has unchanged bytes.
  const text = connection && `${JSON.stringify({ version: VERSION, ...connectionSchema.parse(connection) })}\n`;
  return writeFile(recordPath(context, target), text ?? null, { mode: 0o600 });
}
