import path from 'node:path';
import { entriesAt, stringsAt } from '../../files/data.js';
import type { Context } from '../../store/context.js';
import type { ConfigFiles } from '../config.js';
import { hermesRoots } from './hermes-transcript.js';

/** A skill that is preloaded with `--skills` leaves no trace in a transcript, only here. */
export function hermesLastUses(context: Context, files: ConfigFiles): { skill: string; at: number }[] {
  return hermesRoots(context)
    .flatMap((root) => entriesAt(files.read(path.join(root, 'skills', '.usage.json'), 'json')))
    .flatMap(([skill, counts]) => stringsAt(counts, 'last_used_at').map((time) => ({ skill, at: Date.parse(time) })));
}
