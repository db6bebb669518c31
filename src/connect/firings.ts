// A project's hook runs the very command that the user's does, so a firing is told by the folder that it comes from.
import fs from 'node:fs';
import path from 'node:path';
import { namesIn } from '../files/folders.js';
import type { HostId } from '../hosts/host.js';
import { readActivity, recordRun } from '../store/activity.js';
import type { Context } from '../store/context.js';
import { hashName } from '../text/hash.js';
import { RECORDS, recordName } from './record-names.js';

const actorOf = (host: HostId, project?: string): string => (project ? `${host}-${hashName(project)}` : host);

/** Notes a run of the host's hook, and notes it for each connected project that the working folder lies in. */
export function recordFiring(context: Context, host: HostId): void {
  recordRun(context, actorOf(host));
  const folder = path.join(context.home, RECORDS, host);
  const fileFor = (project?: string): string => path.basename(recordName({ host, project }));
  const projects = fs.existsSync(folder) ? namesIn(folder).filter((name) => name !== fileFor()) : [];
  if (projects.length === 0) return;
  for (let project = context.cwd, below = ''; project !== below; below = project, project = path.dirname(project))
    if (projects.includes(fileFor(project))) recordRun(context, actorOf(host, project));
}

/** When the host's hook last ran in that project, or with none anywhere. ISO 8601. */
export const lastFiring = (context: Context, host: HostId, project?: string): string | undefined =>
  readActivity(context, actorOf(host, project)).lastRun;
