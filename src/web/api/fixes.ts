import { type FixPlan, planFixes } from '../../lint/fix.js';
import { lintSelection } from '../../lint/lint.js';
import { selectSkills } from '../../lint/targets.js';
import type { Context } from '../../store/context.js';

/** What the Fix button of the skill in that folder does. */
export async function fixesIn(context: Context, folder: string): Promise<FixPlan> {
  const selection = await selectSkills(context, [folder], { config: false });
  return planFixes(context, (await lintSelection(context, selection)).mendable, selection.folders);
}
