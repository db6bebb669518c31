// Why a folder that a change put in place cannot be taken away, and what the user can do.
import { SkillwrightError } from '../store/errors.js';
import { firstFewOf } from '../text/format.js';
import type { StepOf } from './change.js';
import { entryAt, fingerprintsBelow } from './content.js';

/** The files that differ, by what happened to them. None are known of a link, or where the step lists no files. */
function departuresOf({ files }: StepOf<'move'>, location: string): [happening: string, files: string[]][] {
  if (!files || !entryAt(location)?.isDirectory()) return [];
  const [then, now] = [new Map(files), new Map(fingerprintsBelow(location))];
  const kinds = {
    added: [...now.keys()].filter((file) => !then.has(file)),
    edited: [...now.keys()].filter((file) => then.has(file) && then.get(file) !== now.get(file)),
    deleted: [...then.keys()].filter((file) => !now.has(file)),
  };
  return Object.entries(kinds).filter(([, named]) => named.length > 0);
}

/** `location` is where what the step would move lies now. */
export function alteredSince(step: StepOf<'move'>, location: string): SkillwrightError {
  const departures = departuresOf(step, location);
  const what = departures.map(([happening, files]) => `${happening}: ${firstFewOf(files.sort())}`).join('; ');
  const isOnlyAdded = departures.length === 1 && departures[0]?.[0] === 'added';
  return new SkillwrightError({
    code: 'conflict',
    kind: 'problem',
    message: `${step.path} is not as it was put there${what && ` (${what})`}, so nothing was changed.`,
    hint: isOnlyAdded
      ? 'Move what was added out of that folder, or delete it, then run the command again.'
      : 'Move the whole folder elsewhere to keep your work, or delete it, then run the command again.',
  });
}
