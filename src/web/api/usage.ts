import * as z from 'zod';
import { findSkill } from '../../library/find.js';
import { sum } from '../../text/tally.js';
import { DAY_MS, formatDay } from '../../text/time.js';
import { parsePeriod } from '../../transcripts/period.js';
import { reportUsage } from '../../upkeep/usage/recall.js';
import { reportPeriods, type SkillUsage, type UsageReport } from '../../upkeep/usage/report.js';
import { type Desk, endpoint } from './desk.js';

const WEEKS = 8;
const MOST_USED = 8;

function totalsOf(skills: readonly SkillUsage[]): Pick<SkillUsage, 'uses' | 'offered' | 'taken'> {
  const total = (key: 'uses' | 'offered' | 'taken'): number => sum(skills.map((skill) => skill[key]));
  return { uses: total('uses'), offered: total('offered'), taken: total('taken') };
}

/** The last weeks together, and each by itself. */
export async function activity(desk: Desk) {
  const { context, setup } = desk;
  const now = context.now();
  const daysAgo = (days: number): string => formatDay(now - days * DAY_MS);
  const spans = Array.from({ length: WEEKS }, (_, week) => ({
    since: daysAgo(week * 7 + 6),
    until: daysAgo(week * 7),
  })).reverse();
  const periods = [{ since: daysAgo(WEEKS * 7 - 1) }, ...spans].map((span) => parsePeriod(span, now));
  const [whole, ...byWeek] = await reportPeriods(context, desk.library(), periods, { dryRun: setup.dryRun });
  const { skills, conversations, diagnostics } = whole as UsageReport;
  const totals = totalsOf(skills);
  const weeks = spans.map((span, week) => ({ ...span, ...totalsOf(byWeek[week]?.skills ?? []) }));
  const mostUsed = skills
    .filter(({ uses }) => uses > 0)
    .slice(0, MOST_USED)
    .map(({ cost: _, ...used }) => used);
  return { ...totals, conversations, weeks: totals.uses + totals.offered > 0 ? weeks : [], mostUsed, diagnostics };
}

export const usage = endpoint(z.object({ id: z.string() }), async (desk, input) => {
  const { id } = findSkill(desk.library(), input.id);
  const { skills, period } = await reportUsage(desk.context, { dryRun: desk.setup.dryRun });
  return { period, usage: skills.find((skill) => skill.id === id) };
});
