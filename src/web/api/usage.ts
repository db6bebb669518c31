import * as z from 'zod';
import { findSkill } from '../../library/find.js';
import { sum } from '../../text/tally.js';
import { DAY_MS, formatDay } from '../../text/time.js';
import { reportUsage } from '../../upkeep/usage/recall.js';
import type { SkillUsage } from '../../upkeep/usage/report.js';
import { type Desk, endpoint } from './desk.js';

const WEEKS = 8;
const MOST_USED = 8;

function totalsOf(skills: readonly SkillUsage[]): Pick<SkillUsage, 'uses' | 'offered' | 'taken'> {
  const total = (key: 'uses' | 'offered' | 'taken'): number => sum(skills.map((skill) => skill[key]));
  return { uses: total('uses'), offered: total('offered'), taken: total('taken') };
}

/** The last weeks together, and each by itself. */
export async function activity({ context, setup: { dryRun } }: Desk) {
  const daysAgo = (days: number): string => formatDay(context.now() - days * DAY_MS);
  const { skills, conversations, diagnostics } = await reportUsage(context, { since: daysAgo(WEEKS * 7 - 1), dryRun });
  const totals = totalsOf(skills);
  const weeks = [];
  for (let week = totals.uses + totals.offered > 0 ? WEEKS : 0; week > 0; week--) {
    const period = { since: daysAgo(week * 7 - 1), until: daysAgo(week * 7 - 7) };
    weeks.push({ ...period, ...totalsOf((await reportUsage(context, { ...period, dryRun })).skills) });
  }
  const mostUsed = skills.filter(({ uses }) => uses > 0).slice(0, MOST_USED);
  return { ...totals, conversations, weeks, mostUsed, diagnostics };
}

export const usage = endpoint(z.object({ id: z.string() }), async (desk, input) => {
  const { id } = findSkill(desk.library(), input.id);
  const { skills, period } = await reportUsage(desk.context, { dryRun: desk.setup.dryRun });
  return { period, usage: skills.find((skill) => skill.id === id) };
});
