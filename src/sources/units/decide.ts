import { appendEvents } from '../../ledger/append.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { ensureWorkspace, type Workspace } from '../../workspace/workspace.js';
import { portablePaths } from '../portable.js';
import { skillsToDecide } from '../skills/saved.js';
import { DECIDED, readHistory, subjectsOf, type Verdict, withPaths } from './history.js';
import { type TypedProof, takeProof } from './proof.js';
import { isPattern, selectFrom } from './select.js';
import { readUnits } from './units.js';

export interface DecideOptions extends TypedProof {
  verdict: Verdict;
  reason: string;
  dryRun?: boolean;
}

export interface Decided {
  decided: { id: string; name: string; verdict: Verdict }[];
  /** How many a pattern or a folder passed over, because they were decided already. */
  kept: number;
}

/**
 * Records one verdict on units and listed skills. A pattern or a folder takes only those that are still undecided, so
 * "all the rest" never undoes careful work. Proof that was given before for the same content is kept.
 */
export async function decide(
  context: Context,
  workspace: Workspace,
  selectors: readonly string[],
  { verdict, reason, dryRun, ...typed }: DecideOptions,
): Promise<Decided> {
  if (!reason.trim())
    throw new SkillwrightError({ code: 'usage', message: 'The reason is empty.', hint: 'Say why, with --reason.' });
  const subjects = [...readUnits(context, workspace), ...skillsToDecide(context, workspace)];
  const standing = readHistory(context, workspace).decisionOn;
  const groups = selectors.map((selector) => {
    const fitting = selectFrom(context, subjects, selector);
    const isSweep = isPattern(selector) || fitting.length > 1;
    return { fitting, taken: fitting.filter((subject) => !isSweep || !standing(subject)) };
  });
  const chosen = [...new Set(groups.flatMap(({ taken }) => taken))];
  const given = takeProof(context, workspace, typed);
  const paths = portablePaths(context, workspace);

  const [before, first] = [chosen.filter(standing), chosen.filter((subject) => !standing(subject))];
  const events = [first, ...before.map((subject) => [subject])].flatMap((batch) => {
    const proof = batch[0] && withPaths({ ...standing(batch[0])?.proof, ...given }, paths.record);
    return proof
      ? [{ type: DECIDED, data: { verdict, reason: reason.trim(), proof, ...subjectsOf(batch, paths) } }]
      : [];
  });
  if (!dryRun) await appendEvents(context, ensureWorkspace(workspace).folder, events);
  return {
    decided: chosen.map(({ id, name }) => ({ id, name, verdict })),
    kept: new Set(groups.flatMap(({ fitting }) => fitting)).size - chosen.length,
  };
}
