// evals.json and its variants, trigger sets, and test-prompts.json.
import path from 'node:path';
import * as z from 'zod';
import { isMapping, type Mapping, valueAt } from '../../files/data.js';
import { errorAt, type KeyPath, type Located, validateAt } from '../../files/strict.js';
import type { CaseSet, Check } from './case.js';
import { readCheck } from './checks.js';
import { completeCase, OWN_FIELDS, refuseSlips } from './parts.js';

/** Whose cases these are. */
export interface Owner {
  /** The folder that paths start from. */
  folder: string;
  skillName: string;
  /** Put before each id, so that two files may both count from 1. */
  idPrefix: string;
}

const LIST_KEYS = ['evals', 'test_cases', 'cases', 'queries'];
const CHECK_KEYS: Record<Check['role'], readonly string[]> = {
  assertion: ['assertions', 'expectations', 'expected_behavior'],
  required: ['required', 'required_behavior', 'required_behaviors'],
  forbidden: ['forbidden', 'forbidden_behavior', 'forbidden_behaviors'],
};
const TRIGGER_TYPES = new Map([
  ['should_trigger', true],
  ['should_not_trigger', false],
]);

const prose = z.string().nullish();
const entrySchema = z.object({
  id: z.union([z.string().trim().min(1), z.number()], 'expected text or a number').optional(),
  name: prose,
  prompt: prose,
  question: prose,
  query: prose,
  expected_output: prose,
  ground_truth: prose,
  expected: prose,
  expected_skill: prose,
  should_trigger: z.boolean().optional(),
  files: z.array(z.string()).nullish(),
  ...OWN_FIELDS,
});
type Entry = z.output<typeof entrySchema>;

/** The keys of the list of cases: none where the top level is that list. */
function listKeysOf(data: unknown): string[] {
  return LIST_KEYS.filter((key) => valueAt(data, key) !== undefined).slice(0, 1);
}

/** Whether the data of a file with no telling name holds cases, as opposed to an input of one. */
export function holdsCases(data: unknown): boolean {
  const list = valueAt(data, ...listKeysOf(data));
  const isLabelled = (entry: unknown): boolean =>
    ['should_trigger', ...CHECK_KEYS.assertion].some((key) => valueAt(entry, key) !== undefined);
  return Array.isArray(list) && list.some(isLabelled);
}

function readChecks(source: Located, keys: KeyPath, given: Mapping): Check[] {
  return Object.entries(CHECK_KEYS).flatMap(([role, names]) =>
    names.flatMap((name) => {
      const value = given[name] ?? [];
      // One dialect gives its expected behaviour as a single sentence.
      const lone = name === 'expected_behavior' && typeof value === 'string';
      const list = lone ? [value] : validateAt(source, [...keys, name], z.array(z.unknown()), value);
      return list.map((check, place) => readCheck(source, [...keys, name, place], check, role as Check['role']));
    }),
  );
}

function triggerLabel(entry: Entry, skillName: string): boolean | undefined {
  const routed = entry.expected_skill === undefined ? undefined : entry.expected_skill === skillName;
  return entry.should_trigger ?? TRIGGER_TYPES.get(entry.type ?? '') ?? routed;
}

function addEntry(cases: CaseSet, source: Located, keys: KeyPath, given: unknown, owner: Owner): string {
  const entry = validateAt(source, keys, entrySchema, given);
  refuseSlips(source, keys, given, Object.values(CHECK_KEYS).flat());
  const prompt = entry.prompt ?? entry.question ?? entry.query;
  if (!prompt?.trim()) throw errorAt(source, keys, 'wrong_type', 'this case has no "prompt"');
  const id = owner.idPrefix + String(entry.id ?? Number(keys.at(-1)) + 1);
  const { split, critical = false, requirements = [] } = entry;
  const base = { id, prompt, split, critical, requirements, source: source.file };

  const shouldTrigger = triggerLabel(entry, owner.skillName);
  if (shouldTrigger !== undefined) cases.triggers.push({ ...base, type: entry.type ?? 'trigger', shouldTrigger });

  const checks = isMapping(given) ? readChecks(source, keys, given) : [];
  const expectedOutput = (entry.expected_output ?? entry.ground_truth ?? entry.expected)?.trim() || undefined;
  const isTriggerOnly =
    TRIGGER_TYPES.has(entry.type ?? '') || (shouldTrigger !== undefined && checks.length === 0 && !expectedOutput);
  if (!isTriggerOnly) {
    const draft = {
      ...base,
      type: entry.type ?? 'behaviour',
      name: entry.name || id,
      expectedOutput,
      checks,
      execution: {},
    };
    cases.behaviour.push(completeCase(draft, entry.files ?? [], [owner.folder, path.dirname(source.file)]));
  }
  return id;
}

export function readJsonCases(source: Located, owner: Owner): CaseSet {
  const listKeys = listKeysOf(source.data);
  const entries = valueAt(source.data, ...listKeys);
  if (!Array.isArray(entries)) throw errorAt(source, listKeys, 'wrong_type', 'expected a list of cases under "evals"');
  const cases: CaseSet = { behaviour: [], triggers: [] };
  const ids = new Set<string>();
  for (const [place, given] of entries.entries()) {
    const id = addEntry(cases, source, [...listKeys, place], given, owner);
    if (ids.has(id)) throw errorAt(source, [...listKeys, place, 'id'], 'duplicate_id', `the id "${id}" is used twice`);
    ids.add(id);
  }
  return cases;
}
