// The file in which a repository lists its skills' tests.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { valueAt } from '../files/data.js';
import { isInside, realPath, upwardsFrom } from '../files/paths.js';
import { readExactText } from '../files/read.js';
import { errorAt, validateAt } from '../files/strict.js';
import { parseStrictYaml } from '../files/strict-yaml.js';
import { list } from '../settings/fields.js';
import { PERMISSIONS } from '../settings/permissions.js';
import { type Context, resolvePath } from '../store/context.js';
import { refuseNewer } from '../store/state.js';
import { EVIDENCE_CLASSES, type EvidenceClass } from './receipt.js';

export const INVENTORY_FILE = 'skill-tests.yaml';
export const INVENTORY_VERSION = 1;
export const MAX_INVENTORY_BYTES: number = 8 * 2 ** 20;

/** A class as people spell it. */
export function spellClass(typed: string): string {
  return typed
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-')
    .replace(/^behaviou?r(?:al)?$/, 'behaviour');
}

const testSchema = z.strictObject({
  id: z.union([z.string().min(1), z.number().transform(String)], 'expected text'),
  /** The skill's folder, from the inventory's. The command runs there. */
  skill: z.string().min(1).default('.'),
  command: z.string().trim().min(1),
  class: z.string().transform(spellClass).pipe(z.enum(EVIDENCE_CLASSES)),
  /** Patterns of the test files that it runs, from the skill's folder. */
  files: list(),
  /** Programs, and `$NAME` for an environment variable. */
  needs: list(),
  effects: list(z.enum([...PERMISSIONS, 'files'])),
  /** In seconds. */
  timeout: z.coerce.number().positive().max(86_400).default(120),
  requirements: list(),
  /** The profile whose model it uses. A scripted one makes it fake-pipeline evidence. */
  profile: z.string().optional(),
});
const inventorySchema = z.strictObject({
  version: z.literal(INVENTORY_VERSION).optional(),
  tests: z.array(testSchema).nullish(),
});

export type SkillTest = z.output<typeof testSchema> & { class: EvidenceClass; folder: string };

export interface Inventory {
  file: string;
  exists: boolean;
  tests: SkillTest[];
}

/** The inventory that is named, or the nearest from the current folder upwards, or else where a new one would go. */
export function readInventory(context: Context, named?: string): Inventory {
  const places = upwardsFrom(context.cwd).map((folder) => path.join(folder, INVENTORY_FILE));
  // One above the repository is not this repository's, and may be anybody's.
  const top = upwardsFrom(context.cwd).findIndex((folder) => fs.existsSync(path.join(folder, '.git')));
  const own = places.filter((place, height) =>
    top < 0 ? height === 0 || isInside(context.userHome, place) : height <= top,
  );
  const file =
    named === undefined
      ? (own.find((place) => fs.existsSync(place)) ?? (places[0] as string))
      : resolvePath(context, named);
  if (!fs.existsSync(file)) return { file, exists: false, tests: [] };

  const source = parseStrictYaml(readExactText(file, MAX_INVENTORY_BYTES), file);
  refuseNewer(file, valueAt(source.data, 'version'), INVENTORY_VERSION);
  const ids = new Set<string>();
  const tests = (validateAt(source, [], inventorySchema, source.data).tests ?? []).map((test, place) => {
    if (ids.has(test.id))
      throw errorAt(source, ['tests', place, 'id'], 'duplicate_id', `the id "${test.id}" is used twice`);
    ids.add(test.id);
    const folder = path.resolve(path.dirname(file), test.skill.replaceAll('\\', '/'));
    return { ...test, folder: realPath(folder) ?? folder };
  });
  return { file, exists: true, tests };
}
