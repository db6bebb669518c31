import fs from 'node:fs';
import { canEnforce } from '../hosts/dialects.js';
import { installedHosts } from '../hosts/table.js';
import type { Obstacle } from '../hosts/wiring.js';
import { WIRINGS } from '../hosts/wirings.js';
import type { Settings } from '../settings/schema.js';
import { type Failure, isFailing, readActivity } from '../store/activity.js';
import type { Context } from '../store/context.js';
import { explain } from '../store/errors.js';
import type { Connection, Target } from './connection.js';
import { connectCommand, recordPath, titleOf } from './connections.js';
import { lastFiring } from './firings.js';
import { launcherTrouble } from './launcher.js';
import { isEnforcing } from './mode.js';
import { foldersOf, serverTrouble } from './server-off.js';
import { type Standing, wiredHere } from './wired.js';

export interface HostStatus extends Target {
  title: string;
  /** Whether all that `connect` put in its files is still there. */
  wired: boolean;
  hook: boolean;
  server: boolean;
  rules: boolean;
  /** Whether the mode is `enforce`, and it has the hooks for that. */
  enforces: boolean;
  /** How many skills we took out of its list. */
  hidden: number;
  /** When its hook last ran, in its project if it has one, and if that is since `connect` last changed anything. ISO 8601. */
  lastFired?: string;
  lastError?: Failure;
  /** Each with its fix. */
  problems: Obstacle[];
}

/** Whether the gate is set to enforce, or why the settings do not say. */
function readMode(context: Context, settings?: Settings): boolean | Obstacle {
  try {
    return isEnforcing(context, settings);
  } catch (error) {
    const { code, message, hint } = explain(error);
    return { code, message, hint };
  }
}

function modeTrouble(context: Context, connection: Connection, mode: boolean | Obstacle): Obstacle | undefined {
  if (typeof mode === 'object') return mode;
  if (!mode || connection.enforces) return undefined;
  const message = 'The gate is set to enforce, and the hooks for that are not wired.';
  return { code: 'gate_not_wired', message, hint: `Run ${connectCommand(context, connection)}.` };
}

const connectedAt = (context: Context, target: Target): string =>
  fs.statSync(recordPath(context, target), { throwIfNoEntry: false })?.mtime.toISOString() ?? '';

function statusOf(context: Context, { connection, unwired }: Standing, settings?: Settings): HostStatus {
  const { host, project, config, rulesFile, parts, hidden, slim } = connection;
  const hook = parts.hooks.length > 0;
  const { lastRun, lastFailure } = host && hook ? readActivity(context, host) : {};
  const fired = host && project && lastRun ? lastFiring(context, host, project) : lastRun;
  const mode = canEnforce(host) && readMode(context, settings);
  const obstacle =
    host && !unwired
      ? WIRINGS[host].obstacle?.({ context, project }, parts.hooks, foldersOf(context, project))
      : undefined;
  const problems = [
    unwired ?? modeTrouble(context, connection, mode),
    hook || parts.server.length > 0 ? launcherTrouble(context) : undefined,
    obstacle && slim && hidden.length === 0
      ? { ...obstacle, hint: `${obstacle.hint} Then run ${connectCommand(context, connection)}.` }
      : obstacle,
    !unwired && parts.server.length > 0 ? serverTrouble(context, connection) : undefined,
    lastFailure && isFailing({ lastRun, lastFailure })
      ? { code: lastFailure.code, message: `Its hook last failed: ${lastFailure.message}`, hint: lastFailure.hint }
      : undefined,
  ];
  return {
    host,
    project,
    config,
    rulesFile,
    title: titleOf(context, connection),
    wired: !unwired,
    hook,
    server: parts.server.length > 0,
    rules: parts.rules.length > 0,
    enforces: connection.enforces === true && mode === true,
    hidden: hidden.length,
    lastFired: fired && fired >= connectedAt(context, connection) ? fired : undefined,
    lastError: lastFailure,
    problems: problems.filter((problem) => problem !== undefined),
  };
}

/** The connections that hold in the working folder, then the installed hosts that have none. `settings` at hand spare reading them. */
export function hostStatuses(context: Context, settings?: Settings): HostStatus[] {
  const connections = wiredHere(context);
  const unconnected = installedHosts(context).filter(
    ({ id }) => !connections.some(({ connection }) => connection.host === id),
  );
  const nothing = { wired: false, hook: false, server: false, rules: false, enforces: false, hidden: 0, problems: [] };
  return [
    ...connections.map((connection) => statusOf(context, connection, settings)),
    ...unconnected.map(({ id, title }) => ({ host: id, title, ...nothing })),
  ];
}
