import type { Command } from 'commander';
import type { Edited } from '../library/registry/edit.js';
import { count } from '../text/format.js';

export interface SelectionOptions {
  tagged?: string;
  source?: string;
}

/** The three ways in which `edit` and `remove` name what they act on. */
export function withSelection(command: Command): Command {
  return command
    .argument('[skill]', 'its name, id or path')
    .option('--tagged <tag>', 'every skill with this tag')
    .option('--source <label>', 'a whole registered source');
}

export function describeSelected({ source, skills }: Edited): string {
  const amount = count(skills.length, 'skill');
  if (source !== undefined) return `the source "${source}"${skills.length > 0 ? ` (${amount})` : ''}`;
  return skills.length === 1 ? (skills[0]?.name ?? amount) : amount;
}
