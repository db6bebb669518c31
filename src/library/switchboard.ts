import path from 'node:path';
import { realPath } from '../files/paths.js';
import type { HostConfig } from '../hosts/config.js';
import { fitsPattern } from '../text/glob.js';
import type { Switchboard } from './policy.js';

/** Settles a host's switches into tables. `hidden` are the names, patterns and files that we switched off ourselves. */
export function buildSwitchboard(
  { switches = [], plugins = [], hiddenAs = 'off' }: HostConfig,
  hidden: ReadonlySet<string>,
): Switchboard {
  const board: Switchboard = {
    names: Object.create(null),
    patterns: [],
    files: {},
    disabledPlugins: plugins.filter((plugin) => !plugin.enabled).map((plugin) => plugin.key),
  };
  for (const line of switches) {
    if ('system' in line) {
      board.system = line.state;
      continue;
    }
    // We hide a skill once. A project that switches it off as well means it.
    const isTheirs = line.isForeign && 'name' in line && line.name in board.names;
    const isOurs = line.state === hiddenAs && hidden.has('file' in line ? line.file : line.name) && !isTheirs;
    const state = isOurs ? 'hidden' : line.state;
    if ('file' in line) {
      const folder = path.dirname(line.file);
      board.files[path.join(realPath(folder) ?? folder, path.basename(line.file))] = state;
    } else if (line.name.includes('*')) {
      for (const name of Object.keys(board.names)) if (fitsPattern(line.name, name)) delete board.names[name];
      board.patterns.push([line.name, state]);
    } else board.names[line.name] = state;
  }
  return board;
}
