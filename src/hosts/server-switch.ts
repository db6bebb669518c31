// The ways in which a host's settings switch off an MCP server that is wired.
import { itemsAt, valueAt } from '../files/data.js';
import { type ConfigFile, SERVER_NAME, type ServerSwitch } from './wiring.js';

const namesUs = (list: unknown): boolean =>
  [list].flat().some((item) => (valueAt(item, 'serverName') ?? item) === SERVER_NAME);

/** `enabled: false` in our entry under those keys. The strongest of the files comes first. */
export function enabledKey(files: ConfigFile[], ...under: string[]): ServerSwitch {
  return { files, at: [...under, SERVER_NAME, 'enabled'], isOff: (value) => value === false };
}

/** `disabled: true` in our entry, as most MCP clients write it. */
export function disabledKey(file: ConfigFile): ServerSwitch {
  return { files: [file], at: ['mcpServers', SERVER_NAME, 'disabled'], isOff: (value) => value === true };
}

/** A list of servers that are off. Each file's list holds, whatever the others say. */
export function denyLists(files: ConfigFile[], ...at: string[]): ServerSwitch[] {
  return files.map((file) => ({ files: [file], at, isOff: namesUs }));
}

/** A list of the only servers that are on, unless it is empty. */
export function allowList(files: ConfigFile[], ...at: string[]): ServerSwitch {
  return { files, at, isOff: (value) => itemsAt(value).length > 0 && !namesUs(value) };
}
