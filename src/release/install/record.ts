// Where each installed skill came from. It is written as part of the change, so undo takes it back too.
import * as z from 'zod';
import type { Edit, Step } from '../../changes/change.js';
import { Renames } from '../../changes/renames.js';
import { editConfig } from '../../changes/steps.js';
import { followInstalls, INSTALLS_FILE } from '../../library/origin.js';
import type { Context } from '../../store/context.js';
import { readState, statePath } from '../../store/state.js';
import { holdsSkill } from '../../workspace/marker.js';
import { timeOfRecord } from '../place.js';

const installSchema = z.object({
  source: z.string(),
  ref: z.string().optional(),
  commit: z.string().optional(),
  path: z.string().optional(),
  digest: z.string(),
  /** When it was put there. Earlier renames of that folder were of another skill. */
  at: z.number().optional(),
});
const INSTALLS = {
  name: INSTALLS_FILE,
  version: 1,
  schema: z.object({ skills: z.record(z.string(), installSchema).default({}) }),
};

export type Install = z.output<typeof installSchema>;

/** By the skill's real folder. */
export const readInstalls = (context: Context): Record<string, Install> =>
  followInstalls(context, readState(context, INSTALLS).skills);

/** Where each skill lies that has been renamed since, by the folder that it was installed to and its record goes by. */
export function renamedInstalls(context: Context): Map<string, string> {
  const records = Object.entries(readState(context, INSTALLS).skills).map(([folder, { at }]) => ({ folder, at }));
  const moved = [...new Renames(context).followRecords(records)].filter(
    ([present, { folder }]) => present !== folder && holdsSkill(present),
  );
  return new Map(moved.map(([present, { folder }]) => [folder, present]));
}

export function recordSteps(context: Context, installs: readonly (readonly [folder: string, Install])[]): Step[] {
  if (installs.length === 0) return [];
  const known = readState(context, INSTALLS).skills;
  const present = followInstalls(context, known);
  const edits = installs.map(([folder, install]): Edit => {
    const at = timeOfRecord(context, folder, present[folder], present[folder]?.digest === install.digest);
    return { at: ['skills', folder], before: known[folder], after: JSON.parse(JSON.stringify({ ...install, at })) };
  });
  const edit = (some: Edit[]) => editConfig(statePath(context, INSTALLS), 'json', some, 0o600);
  return [{ ...edit([{ at: ['version'], after: INSTALLS.version }]), lasting: true }, edit(edits)];
}
