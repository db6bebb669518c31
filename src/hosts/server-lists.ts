import type { Context } from '../store/context.js';
import type { ServerList } from './extras.js';
import { EXTRAS } from './extras-table.js';
import type { HostId } from './host.js';
import { isEntry, SERVER_NAME } from './wiring.js';
import { WIRINGS } from './wirings.js';

/** Where a host lists its MCP servers: wherever ours would be put, and the places that only it knows. */
export function serverLists(context: Context, host: HostId, project?: string): ServerList[] {
  const ours = WIRINGS[host].server({ context, project }, { command: '', args: [], env: {}, tools: [] });
  return [
    ...ours
      .filter(isEntry)
      .flatMap(({ path, format, at }) =>
        format !== 'text' && at.at(-1) === SERVER_NAME ? [{ path, format, at: at.slice(0, -1) }] : [],
      ),
    ...(EXTRAS[host]?.servers?.(context, project) ?? []),
  ];
}
