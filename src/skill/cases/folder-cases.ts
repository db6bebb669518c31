// Cases that are folders: those of `claude plugin eval`, and Harbor's tasks.

import path from 'node:path';
import * as z from 'zod';
import { isMapping } from '../../files/data.js';
import { namesIn } from '../../files/folders.js';
import { readExactText } from '../../files/read.js';
import { errorAt, type Located, validateAt } from '../../files/strict.js';
import { parseStrictYaml } from '../../files/strict-yaml.js';
import { withLineFeeds } from '../../text/edits.js';
import { whyLeftOut } from '../digest.js';
import { findLayout } from '../fences.js';
import { type BehaviourCase, type Check, MAX_CASE_FILE_BYTES } from './case.js';
import { readCheck, spellType } from './checks.js';
import { completeCase, findInput, OWN_FIELDS, refuseSlips } from './parts.js';

const HARBOR_FILE = 'instruction.md';
export const CASE_FOLDER_FILES: readonly string[] = ['prompt.md', 'case.yaml', HARBOR_FILE];
const MISNAMED = /^(?:prompt\.md|case\.ya?ml)(?:\.txt)?$/i;

const MISNAMED_GRADER = /\.(?:md\.\w+|markdown|mdx|ya?ml)$/i;

const tools = z.array(z.string());
const described = {
  schema_version: z.union([z.string(), z.number()]).optional(),
  name: z.string().optional(),
  description: z.string().optional(),
  tags: z.array(z.string()).optional(),
  plugins: z.unknown().optional(),
  expected_outcome: z.string().optional(),
  runs: z.int().min(1).max(50).optional(),
  ...OWN_FIELDS,
};
const executed = {
  model: z.string().optional(),
  max_turns: z.int().min(1).max(200).optional(),
  timeout_seconds: z.number().positive().max(3600).optional(),
  allowed_tools: tools.optional(),
  append_system_prompt: z.string().optional(),
  env: z.record(z.string().regex(/^EVAL_\w*$/), z.coerce.string(), 'expected names that begin EVAL_').optional(),
};
const promptSchema = z.strictObject({ ...described, ...executed });
const caseSchema = z.object({
  ...described,
  execution: z.object({ prompt: z.string().optional(), ...executed }).optional(),
  context: z
    .object({ scaffold_script: z.string().optional(), history_file: z.string().optional(), add_dirs: tools.optional() })
    .optional(),
  graders: z.array(z.unknown()).optional(),
});

const read = (file: string): string => readExactText(file, MAX_CASE_FILE_BYTES);
const tidied = (text: string): string => withLineFeeds(text).trim();

function readMarkdown(file: string): Located & { body: string } {
  const text = read(file);
  const { yaml = { start: 0, end: 0 }, bodyStart } = findLayout(text);
  return { ...parseStrictYaml(text, file, yaml), body: tidied(text.slice(bodyStart)) };
}

function readGraderFile(file: string): Check {
  const source = readMarkdown(file);
  if (!isMapping(source.data)) throw errorAt(source, [], 'wrong_type', 'expected keys and values');
  const { type = 'llm' } = source.data;
  const criteria = ['llm', 'baseline'].includes(spellType(type)) && source.body ? { criteria: source.body } : {};
  return readCheck(source, [], { name: path.parse(file).name, type, ...criteria, ...source.data }, 'assertion');
}

const graderNames = (folder: string): string[] => namesIn(folder).filter((name) => /^[^.].*\.md$/i.test(name));

function readGraderFiles(folder: string): Check[] {
  return graderNames(folder)
    .sort()
    .map((name) => readGraderFile(path.join(folder, name)));
}

/** What lies among the graders, is none, and serves none. A script may use files that its command does not name. */
function strayGrader(folder: string, checks: readonly Check[]): string | undefined {
  const uses = checks.flatMap(({ grader }) =>
    grader.type === 'script' ? grader.command : (grader.type === 'llm' && grader.reference) || [],
  );
  const hasScript = checks.some(({ grader }) => grader.type === 'script');
  return namesIn(folder)
    .filter((name) => !/^\.|\.md$/i.test(name) && !whyLeftOut(name) && !uses.some((use) => use.includes(name)))
    .sort()
    .find((name) => !hasScript || MISNAMED_GRADER.test(name));
}

/** The text of a file in the case's folder, so that the case's digest covers it. */
function textIn(folder: string, typed: string): string | undefined {
  const input = findInput([folder], typed);
  return input && tidied(read(input.from));
}

function withReference(folder: string, check: Check): Check {
  const { grader } = check;
  if (grader.type !== 'llm' || grader.reference === undefined) return check;
  const reference = textIn(folder, grader.reference);
  const reason = `its file ${grader.reference} is missing`;
  return { ...check, grader: reference === undefined ? { type: 'unsupported', reason } : { ...grader, reference } };
}

function readPluginCase(folder: string, id: string, names: readonly string[]): BehaviourCase {
  const yamlFile = path.join(folder, 'case.yaml');
  const yaml = parseStrictYaml(names.includes('case.yaml') ? read(yamlFile) : '', yamlFile);
  const markdown = names.includes('prompt.md') ? readMarkdown(path.join(folder, 'prompt.md')) : undefined;
  const { execution, context = {}, graders = [], ...top } = validateAt(yaml, [], caseSchema, yaml.data);
  refuseSlips(yaml, [], yaml.data, ['graders']);
  const given = { ...top, ...execution, ...(markdown && validateAt(markdown, [], promptSchema, markdown.data)) };
  const prompt = markdown?.body || given.prompt;
  if (!prompt) throw errorAt(markdown ?? yaml, ['execution'], 'wrong_type', 'this case has no prompt');

  const checks = [
    ...graders.map((grader, place) => readCheck(yaml, ['graders', place], grader, 'assertion')),
    ...readGraderFiles(path.join(folder, 'graders')),
  ];
  const stray = strayGrader(path.join(folder, 'graders'), checks);
  const scaffold = context.scaffold_script && textIn(folder, context.scaffold_script);
  const lacksScaffold = context.scaffold_script && scaffold === undefined;
  const draft = {
    id,
    name: given.name ?? id,
    prompt,
    type: given.type ?? 'behaviour',
    split: given.split,
    critical: given.critical ?? false,
    requirements: given.requirements ?? [],
    source: folder,
    expectedOutput: given.expected_outcome,
    checks: checks.map((check) => withReference(folder, check)),
    execution: {
      runs: given.runs,
      maxTurns: given.max_turns,
      timeoutSeconds: given.timeout_seconds,
      allowedTools: given.allowed_tools,
      system: given.append_system_prompt,
      env: given.env,
      scaffold,
    },
    unsupported:
      (context.history_file && 'it resumes a stored conversation, and each run here starts afresh') ||
      (stray && `its graders/${stray} would not be read: a grader is a file graders/NAME.md`) ||
      (lacksScaffold ? `its file ${context.scaffold_script} is missing` : undefined),
  };
  return completeCase(draft, context.add_dirs ?? [], [folder]);
}

function unsupportedCase(folder: string, id: string, prompt: string, unsupported: string): BehaviourCase {
  return {
    id,
    name: id,
    prompt,
    type: 'behaviour',
    critical: false,
    requirements: [],
    source: folder,
    inputs: [],
    checks: [],
    execution: {},
    unsupported,
  };
}

/** Reads a folder that has one of `CASE_FOLDER_FILES` among its `names`. */
export function readFolderCase(folder: string, id: string, names: readonly string[]): BehaviourCase {
  if (names.includes('prompt.md') || names.includes('case.yaml')) return readPluginCase(folder, id, names);
  const task = tidied(read(path.join(folder, HARBOR_FILE)));
  return unsupportedCase(folder, id, task, 'it is a Harbor task, whose tests run only inside its container');
}

/** The case that a folder with no other was meant to be, if it looks like one. */
export function misnamedCase(folder: string, id: string, names: readonly string[]): BehaviourCase[] {
  const isMeant = names.some((name) => MISNAMED.test(name)) || graderNames(path.join(folder, 'graders')).length > 0;
  const why = 'its folder has no file that is called exactly prompt.md or case.yaml';
  return isMeant ? [unsupportedCase(folder, id, id, why)] : [];
}
