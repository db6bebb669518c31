// Reads whether the user has approved our hooks in Codex. Nothing here, or anywhere, writes an approval.
import { readConfig } from '../../changes/config.js';
import { digestOf } from '../../changes/content.js';
import { identityOf, isSame } from '../../changes/edits.js';
import { isMapping, itemsAt, valueAt } from '../../files/data.js';
import { realPath } from '../../files/paths.js';
import type { Entry } from '../wiring.js';

const snakeCase = (event: string): string => event.replace(/\B[A-Z]/g, '_$&').toLowerCase();

/** Whether other hooks come after this one, and so would move up without it. */
export function isFollowed(group: Entry): boolean {
  return itemsAt(readConfig(group), ...group.at)
    .slice(0, -1)
    .some((other) => isSame(other, group.after));
}

/** Codex files an approval under the hook's position, with a hash of its definition, and voids it if either changes. */
export function isApproved(config: unknown, group: Entry): boolean {
  const position = itemsAt(readConfig(group), ...group.at).findIndex((other) => isSame(other, group.after));
  const event = snakeCase(group.at.at(-1) ?? '');
  const hooks = itemsAt(group.after, 'hooks')
    .filter(isMapping)
    .map((handler) => ({ async: false, ...handler }));
  const hash = `sha256:${digestOf(identityOf({ event_name: event, hooks }) ?? '')}`;
  return [group.path, realPath(group.path)].some((file) => {
    const state = valueAt(config, 'hooks', 'state', `${file}:${event}:${position}:0`);
    return valueAt(state, 'trusted_hash') === hash && valueAt(state, 'enabled') !== false;
  });
}
