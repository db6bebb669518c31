import fs from 'node:fs';
import path from 'node:path';
import { readExactText, readText } from '../../files/read.js';
import { parseStrictJson } from '../../files/strict.js';
import { SkillwrightError } from '../../store/errors.js';
import { CASES_FOLDER, type CaseSet, MAX_CASE_FILE_BYTES, ROOT_CASES_FILE } from './case.js';
import { CASE_FOLDER_FILES, misnamedCase, readFolderCase } from './folder-cases.js';
import { holdsCases, type Owner, readJsonCases } from './json-cases.js';

const MAIN_FILE = 'evals.json';
const TELLING_NAME = /^(?:evals|test-prompts|eval.?(?:set|queries)|.*trigger.*)\.json$/i;
/** Folders under `evals/` that hold inputs or results. */
const NOT_CASES = new Set(['results', 'files', 'fixtures', 'mocks', 'node_modules']);
const MAX_GROUP_DEPTH = 12;

/** A file with another name may be some case's input, and malformed on purpose. */
function looksLikeCases(file: string): boolean {
  if (TELLING_NAME.test(path.basename(file))) return true;
  if (fs.statSync(file).size > MAX_CASE_FILE_BYTES) return false;
  const text = readText(file, MAX_CASE_FILE_BYTES);
  try {
    return holdsCases(JSON.parse(text));
  } catch {
    return /"(?:should_trigger|assertions|expectations)"\s*:/.test(text);
  }
}

function readFile(file: string, owner: Owner): CaseSet {
  const { base, name } = path.parse(file);
  const idPrefix = owner.idPrefix + (base.toLowerCase() === MAIN_FILE ? '' : `${name}:`);
  return readJsonCases(parseStrictJson(readExactText(file, MAX_CASE_FILE_BYTES), file), { ...owner, idPrefix });
}

function readFolder(folder: string, owner: Owner, route: readonly string[] = []): CaseSet[] {
  if (route.length > MAX_GROUP_DEPTH) {
    throw new SkillwrightError({
      code: 'too_deep',
      message: `${folder} lies more than ${MAX_GROUP_DEPTH} folders deep among the cases.`,
      hint: 'Move its cases nearer the top, or keep inputs in a folder named files or fixtures.',
    });
  }
  const entries = fs.readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith('.'));
  const names = entries.map(({ name }) => name);
  const id = owner.idPrefix + (route.join('/') || path.basename(folder));
  if (CASE_FOLDER_FILES.some((name) => names.includes(name)))
    return [{ behaviour: [readFolderCase(folder, id, names)], triggers: [] }];
  const sets = entries
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const inside = path.join(folder, entry.name);
      if (entry.isDirectory())
        return NOT_CASES.has(entry.name) ? [] : readFolder(inside, owner, [...route, entry.name]);
      return route.length === 0 && /\.json$/i.test(entry.name) && looksLikeCases(inside) ? readFile(inside, owner) : [];
    });
  const misnamed = sets.length === 0 ? misnamedCase(folder, id, names) : [];
  return misnamed.length > 0 ? [{ behaviour: misnamed, triggers: [] }] : sets;
}

function refuseRepeatedIds(cases: readonly { id: string; source: string }[]): void {
  const sources = new Map<string, string>();
  for (const { id, source } of cases) {
    if (sources.has(id)) {
      throw new SkillwrightError({
        code: 'duplicate_id',
        message: `The id "${id}" is used in both ${sources.get(id)} and ${source}.`,
        hint: 'Give one of the two cases another id.',
      });
    }
    sources.set(id, source);
  }
}

function mergeCases(sets: readonly CaseSet[]): CaseSet {
  const merged = {
    behaviour: sets.flatMap(({ behaviour }) => behaviour),
    triggers: sets.flatMap(({ triggers }) => triggers),
  };
  refuseRepeatedIds(merged.behaviour);
  refuseRepeatedIds(merged.triggers);
  return merged;
}

/** The cases in one named file or folder of cases, whose paths start from `folder`. */
export function readCasesAt(target: string, folder: string, skillName: string): CaseSet {
  const owner = { folder, skillName, idPrefix: '' };
  return fs.statSync(target).isDirectory() ? mergeCases(readFolder(target, owner)) : readFile(target, owner);
}

/**
 * Every eval case that a skill's folder, or its workspace, holds; none is no error.
 * A file that is wrong throws, with its position. A case that cannot be run here is marked `unsupported`.
 */
export function readCases(folder: string, skillName: string = path.basename(folder), idPrefix = ''): CaseSet {
  const owner = { folder, skillName, idPrefix };
  const cases = path.join(folder, CASES_FOLDER);
  const rootFile = path.join(folder, ROOT_CASES_FILE);
  return mergeCases([
    ...(fs.statSync(cases, { throwIfNoEntry: false })?.isDirectory() ? readFolder(cases, owner) : []),
    ...(fs.existsSync(rootFile) ? [readFile(rootFile, owner)] : []),
  ]);
}

/** The skill's own cases, and the private ones in its workspace. */
export function readAllCases(folder: string, skillName: string, workspaceFolder: string): CaseSet {
  return mergeCases([readCases(folder, skillName), readCases(workspaceFolder, skillName, 'workspace:')]);
}
