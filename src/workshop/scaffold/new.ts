import fs from 'node:fs';
import path from 'node:path';
import type { Change } from '../../changes/change.js';
import { entryAt } from '../../changes/content.js';
import { placeFolder } from '../../changes/steps.js';
import { starterCases } from '../../evals/scaffold.js';
import { workspaceOf } from '../../library/workspaces.js';
import { isLegal, lengthOf, MAX_DESCRIPTION_LENGTH } from '../../lint/rules/identity.js';
import { skillFiles, titleOf } from '../../skill/write.js';
import { type Context, resolvePath } from '../../store/context.js';
import { refusal } from '../../store/refusal.js';
import { listOf, shorten } from '../../text/format.js';
import {
  besideSkill,
  EARLY_WORKSPACES,
  isWorkspace,
  refuseOccupied,
  type Workspace,
  workspaceAt,
} from '../../workspace/workspace.js';
import { capabilityOf } from '../evidence/capability.js';
import type { Contract } from '../evidence/contract.js';
import { type Shape, WRITERS } from './shapes.js';

export interface NewOptions {
  shape?: Shape;
  description?: string;
  part?: readonly string[];
  contract?: readonly string[];
  workspace?: string;
}

function contractsOf(context: Context, workspace: Workspace, names: readonly string[]): Contract[] {
  const steps = names.flatMap((name) => {
    const { steps: own, problems } = capabilityOf(context, workspace, name);
    if (problems.length === 0) return own;
    throw refusal('contract_unsound', problems.join(' '), `See \`skillwright evidence capability ${name}\`.`);
  });
  return [...new Map(steps.map((contract) => [contract.name, contract])).values()];
}

function refuseUnfit(folder: string, { shape = 'focused', part = [], description = '' }: NewOptions): void {
  const name = path.basename(folder);
  if (!isLegal(name)) {
    const hint = 'Use up to 64 lower-case letters, digits and single hyphens.';
    throw refusal('invalid_name', `"${shorten(name, 80)}" cannot be a skill's name.`, hint);
  }
  const entry = entryAt(folder);
  if (entry && !(entry.isDirectory() && fs.readdirSync(folder).length === 0))
    throw refusal(
      'already_exists',
      `${folder} already exists.`,
      'Choose another name. To carry on there, run `skillwright progress resume` in it.',
    );
  if (shape === 'focused' && part.length > 0)
    throw refusal('usage', 'A focused skill has no parts.', 'Add --shape orchestrator or --shape family.');
  if (lengthOf(description) > MAX_DESCRIPTION_LENGTH)
    throw refusal('usage', `The description has more than ${MAX_DESCRIPTION_LENGTH} characters.`, 'Shorten it.');
}

/** Sources that were gathered here for no skill yet were gathered for this one. */
function sourcesFor(folder: string): string | undefined {
  const gathered = path.join(folder, '..', EARLY_WORKSPACES.sources);
  const isFree = isWorkspace(gathered) && !workspaceAt(gathered).skill;
  return isFree && !isWorkspace(besideSkill(folder)) ? gathered : undefined;
}

/** The Change that writes a new skill, and the workspace that will serve it. `typed` is a name, or a path that ends in one. */
export function planNewSkill(
  context: Context,
  typed: string,
  options: NewOptions,
): { change: Change; folder: string; workspace: Workspace } {
  const folder = resolvePath(context, typed);
  refuseUnfit(folder, options);
  const name = path.basename(folder);
  const workspace = workspaceOf(context, folder, options.workspace ?? sourcesFor(folder));
  if (workspace.skill !== folder)
    throw refusal(
      'workspace_taken',
      `${workspace.folder} already serves ${workspace.skill}.`,
      'Name another with --workspace.',
    );
  refuseOccupied(workspace);
  const contracts = contractsOf(context, workspace, options.contract ?? []);
  const occasions =
    listOf(
      contracts.map(({ trigger }) => trigger),
      'or',
    ) || `the user asks for help with ${name.replaceAll('-', ' ')}`;
  const description =
    options.description?.trim() ||
    shorten(`Handles ${titleOf(name).toLowerCase()} tasks. Use when ${occasions}.`, MAX_DESCRIPTION_LENGTH);
  const { body, files } = WRITERS[options.shape ?? 'focused']({ name, parts: options.part ?? [], contracts });
  const cases = Object.values(starterCases({ name, description, triggers: [] })).map((file) => ({
    path: file.path,
    bytes: file.text,
  }));
  const steps = [placeFolder(folder, [...skillFiles({ name, description, body }), ...files, ...cases])];
  return { change: { title: `Make the skill ${name}`, steps }, folder, workspace };
}
