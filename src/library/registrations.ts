import fs from 'node:fs';
import type { Diagnostic } from '../store/errors.js';
import type { Library } from './library.js';
import { missingSources } from './registry/effects.js';
import { isMarked } from './registry.js';

/** A registered skill, or with no id a whole source, that cannot be had. */
export interface Unavailable extends Diagnostic {
  id?: string;
  name: string;
  /** The label of the source that it belongs to. */
  source?: string;
}

/** The registrations whose path has gone, or whose plugin has. A missing source comes before its skills. */
export function unavailable({ skills, dormant, survey }: Library): Unavailable[] {
  const { sources, skills: records } = survey.registry;
  const present = new Set([...skills, ...dormant].map(({ id }) => id));
  const missingSkills = Object.entries(records).flatMap(([id, record]): Unavailable[] => {
    const { name = id, folder, plugin, source, movedFrom } = record;
    if (present.has(id) || folder === undefined || !(source || movedFrom || isMarked(record))) return [];
    const forget = `\`skillwright remove ${id}\``;
    if (plugin !== undefined && survey.isDiscovered) {
      const message = `The skill ${name} belongs to the plugin ${plugin}, which is gone.`;
      return [
        { code: 'plugin_gone', id, name, path: folder, message, hint: `Install the plugin again, or run ${forget}.` },
      ];
    }
    if (fs.existsSync(`${folder}/SKILL.md`)) return [];
    const message = `The skill ${name} is registered at ${folder}, and is no longer there.`;
    return [
      {
        code: 'path_missing',
        id,
        name,
        source,
        path: folder,
        message,
        hint: `Run \`skillwright edit ${id} --path NEW\`, or ${forget}.`,
      },
    ];
  });
  return [...missingSources(sources), ...missingSkills];
}
