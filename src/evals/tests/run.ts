import path from 'node:path';
import { sha256 } from '../../files/digest.js';
import { realPath } from '../../files/paths.js';
import { replaceFile } from '../../files/replace.js';
import type { Tree } from '../../files/tree.js';
import { workspaceOf } from '../../library/workspaces.js';
import { INVENTORY_FILE, readInventory, type SkillTest } from '../../receipts/inventory.js';
import { artifactOf, type EvidenceClass, recordReceipts, runBitsIn } from '../../receipts/receipt.js';
import { digestOfOtherFiles } from '../../receipts/test-files.js';
import { isAllowed } from '../../settings/load.js';
import type { Permission } from '../../settings/permissions.js';
import { PERMISSIONS } from '../../settings/permissions.js';
import { digestSkill } from '../../skill/digest.js';
import { type Context, resolvePath } from '../../store/context.js';
import { type Diagnostic, diagnose, SkillwrightError } from '../../store/errors.js';
import { ensureWorkspace } from '../../workspace/workspace.js';
import type { Watch } from '../evaluate.js';
import { presentProof } from '../proof.js';
import { type Claims, claimsOf } from './claims.js';
import { type RepositorySkill, repositorySkills, unlistedFiles, whatIsMissing } from './reconcile.js';
import { classOf, type Ending, obstacleTo, runTest } from './run-test.js';

export interface TestOptions {
  inventory?: string;
  /** Each list that is given narrows the selection. Skills go by name or folder. */
  skill?: readonly string[];
  class?: readonly EvidenceClass[];
  id?: readonly string[];
  workspace?: string;
  allow?: readonly Permission[];
  dryRun?: boolean;
}

export interface TestResult extends Omit<Ending, 'output'> {
  id: string;
  skill: string;
  class: EvidenceClass;
  command: string;
  /** The file that holds its output, and the id of its receipt. */
  log?: string;
  receipt?: string;
}

export interface TestReport {
  inventory: string;
  /** `passed` is said only of the whole inventory. `incomplete` means that nothing failed and something could not run. */
  outcome: 'passed' | 'selection-passed' | 'incomplete' | 'failed' | 'planned';
  tests: TestResult[];
  skills: (Claims & { name: string; folder: string; unlisted: string[] })[];
  /** The folders that were passed over as copies of a skill. */
  copies: string[];
  diagnostics: Diagnostic[];
}

const FAILURES = ['failed', 'timed-out', 'ran-no-test', 'missing-file'];

function nothingSelected(what: string): SkillwrightError {
  return new SkillwrightError({
    code: 'test_not_found',
    message: `The inventory has no ${what}.`,
    hint: 'List its tests with `skillwright test --dry-run`.',
  });
}

function selectSkills(
  context: Context,
  skills: readonly RepositorySkill[],
  typed: readonly string[] = [],
): readonly RepositorySkill[] {
  const answering = (word: string): RepositorySkill[] => {
    const found = skills.filter(({ name, folder }) => name === word || folder === realPath(resolvePath(context, word)));
    if (found.length === 0) throw nothingSelected(`skill "${word}"`);
    return found;
  };
  return typed.length === 0 ? skills : [...new Set(typed.flatMap(answering))];
}

/** Runs a test and leaves its receipt, bound to the skill and the test's files as they were just before. */
async function runForReceipt(
  context: Context,
  test: SkillTest,
  { workspace: named }: TestOptions,
  report: TestReport,
  signal?: AbortSignal,
) {
  let tree: Tree | undefined;
  try {
    tree = digestSkill(test.folder);
  } catch (error) {
    report.diagnostics.push({
      ...diagnose(test.folder, error),
      hint: `Until that is mended, ${test.id} leaves no receipt.`,
    });
  }
  const otherFiles = digestOfOtherFiles(test);
  const { output = '', ...ending } = await runTest(context, test, signal);
  if (tree === undefined || ending.state === 'interrupted') return ending;
  if (digestOfOtherFiles(test) !== otherFiles)
    report.diagnostics.push({
      code: 'test_changed_its_files',
      path: test.folder,
      message: `The files of ${test.id} changed while it ran, so its receipt is stale already.`,
      hint: 'Have it write elsewhere, or name in its `files` only what it reads.',
    });
  const workspace = ensureWorkspace(workspaceOf(context, test.folder, named));
  const log = path.join(workspace.folder, 'tests', `${sha256(output).slice(0, 16)}.log`);
  replaceFile(log, [output]);
  const outcome = ending.state === 'passed' || ending.state === 'failed' ? ending.state : 'unsettled';
  const { id: name, requirements, command } = test;
  const details = { state: ending.state, command, otherFiles, runBits: runBitsIn(tree.files), ...ending.tally };
  const draft = {
    kind: 'test',
    name,
    skill: tree.digest,
    evidence: classOf(context, test),
    outcome,
    requirements,
    details,
  } as const;
  const [receipt] = await recordReceipts(context, workspace, [{ ...draft, artifacts: [artifactOf(workspace, log)] }]);
  return { ...ending, log, receipt: receipt?.id };
}

function outcomeOf({ tests, skills }: TestReport, isWhole: boolean): TestReport['outcome'] {
  const has = (...states: string[]): boolean => tests.some(({ state }) => states.includes(state));
  if (has(...FAILURES) || skills.some(({ unlisted }) => unlisted.length > 0)) return 'failed';
  if (has('planned')) return 'planned';
  if (has('blocked', 'missing-dependency', 'interrupted')) return 'incomplete';
  return isWhole ? 'passed' : 'selection-passed';
}

/** Runs the selected tests of the inventory, one at a time, and accounts for all the others. */
export async function runTests(
  context: Context,
  options: TestOptions = {},
  { progress, signal }: Watch = {},
): Promise<TestReport> {
  const inventory = readInventory(context, options.inventory);
  if (!inventory.exists) {
    const message = `There is no ${options.inventory ?? INVENTORY_FILE} here.`;
    throw new SkillwrightError({
      code: 'inventory_not_found',
      message,
      hint: 'Write one with `skillwright test --init`.',
    });
  }
  const { skills: all, copies } = repositorySkills(context, inventory);
  const skills = selectSkills(context, all, options.skill);
  const unknown = options.id?.find((id) => !inventory.tests.some((test) => test.id === id));
  if (unknown !== undefined) throw nothingSelected(`test "${unknown}"`);
  const selected = inventory.tests.filter(
    (test) =>
      (skills === all || skills.some(({ folder }) => folder === test.folder)) &&
      (options.class?.includes(classOf(context, test)) ?? true) &&
      (options.id?.includes(test.id) ?? true),
  );
  if (selected.length === 0)
    throw nothingSelected(inventory.tests.length > 0 ? 'test that fits that selection' : 'test');

  const allowed = PERMISSIONS.filter((needed) => isAllowed(context, options.allow ?? [], needed));
  const report: TestReport = {
    inventory: inventory.file,
    outcome: 'failed',
    tests: [],
    skills: [],
    copies,
    diagnostics: [],
  };
  const settle = async (test: SkillTest, skill: RepositorySkill | undefined): Promise<Ending> => {
    if (!selected.includes(test)) return { state: 'not-selected' };
    const missing = whatIsMissing(test, skill);
    if (missing) return { state: 'missing-file', reason: missing };
    if (signal?.aborted) return { state: 'interrupted' };
    return (
      obstacleTo(context, test, allowed) ??
      (options.dryRun ? { state: 'planned' } : runForReceipt(context, test, options, report, signal))
    );
  };
  for (const test of inventory.tests) {
    const skill = all.find(({ folder }) => folder === test.folder);
    report.tests.push({
      id: test.id,
      skill: skill?.name ?? test.skill,
      class: classOf(context, test),
      command: test.command,
      ...(await settle(test, skill)),
    });
    progress?.('Tests', report.tests.length, inventory.tests.length);
  }
  report.skills = skills.map((skill) => {
    const own = report.tests.filter((_, place) => inventory.tests[place]?.folder === skill.folder);
    const unlisted = unlistedFiles(skill, all, inventory.tests);
    return {
      name: skill.name,
      folder: skill.folder,
      unlisted,
      ...claimsOf(own, unlisted, presentProof(workspaceOf(context, skill.folder, options.workspace), skill.folder)),
    };
  });
  return {
    ...report,
    outcome: outcomeOf(report, selected.length === inventory.tests.length && skills.length === all.length),
  };
}
