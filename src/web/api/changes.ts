// Whatever changes a user's files is first shown as a plan, and applied only if planning it again gives that very plan.
import path from 'node:path';
import * as z from 'zod';
import { applyChange } from '../../changes/apply.js';
import type { Change } from '../../changes/change.js';
import { previewChange } from '../../changes/preview.js';
import { planUndo } from '../../changes/undo.js';
import { planPromotion } from '../../evals/promote.js';
import { candidateOf } from '../../evals/report/stored.js';
import { shortPath } from '../../files/paths.js';
import { findSkill } from '../../library/find.js';
import type { FixPlan } from '../../lint/fix.js';
import { nextCommandOf } from '../../proposals/next-step.js';
import { findProposal, readProposals } from '../../proposals/queue.js';
import { planApproval } from '../../review/approve.js';
import { quoteForShell } from '../../text/quote.js';
import { planTreatment } from '../../upkeep/doctor/treat.js';
import { type Desk, endpoint, fingerprint, refuseStale } from './desk.js';
import { byEval, evalAt } from './evals.js';
import { fixesIn } from './fixes.js';

const MAX_DIFFS = 200;

const wishSchema = z.discriminatedUnion('action', [
  z.object({ action: z.literal('fix'), id: z.string() }),
  z.object({ action: z.literal('fix-all') }),
  // `proposal` is its fingerprint, where a person has read its evidence before asking for the plan.
  z.object({ action: z.literal('approve'), id: z.string(), proposal: z.string().optional() }),
  z.object({ action: z.literal('undo'), id: z.string() }),
  byEval.extend({ action: z.literal('promote'), unproven: z.boolean().optional() }),
]);
export type Wish = z.output<typeof wishSchema>;

interface Planned {
  /** Called under the lock. */
  change: () => Change;
  /** What else the person judged it by. */
  grounds?: unknown;
  notes?: string[];
  /** What to say afterwards in place of "done". */
  caveat?: string;
  /** Where the skill lies afterwards. A fix may rename it, which gives it another id. */
  folder?: string;
  /** The command that the person runs afterwards. */
  next?: string;
  /** What follows once it is applied. */
  record?: (change: string | undefined, reason: string | undefined) => Promise<unknown>;
}

function plannedFixes({ change, fixed, leftAlone }: Omit<FixPlan, 'renamed'>): Planned {
  const about = (file: string, note: string): string => `${path.basename(path.dirname(file))}: ${note}`;
  const notes = [
    ...fixed.flatMap((one) => one.notes.map((note) => about(one.file, note))),
    ...leftAlone.map(({ file, reason }) => about(file, `left alone, since ${reason}`)),
  ];
  return { change: () => change, notes };
}

async function planFix(desk: Desk, id: string): Promise<Planned> {
  const folder = path.dirname(findSkill(desk.library(), id).path);
  const fixes = await fixesIn(desk.context, folder);
  return { ...plannedFixes(fixes), folder: fixes.renamed.get(folder) ?? folder };
}

async function planApprove({ context, setup }: Desk, id: string, seen?: string): Promise<Planned> {
  const proposal = findProposal(readProposals(context), id);
  if (seen !== undefined) refuseStale(seen, proposal);
  const { change, record } = await planApproval(context, [proposal], setup.dryRun);
  return {
    change: () => change,
    grounds: proposal,
    next: nextCommandOf(proposal, (file) => quoteForShell(file, context.platform)),
    record,
  };
}

async function planPromote(desk: Desk, wish: Extract<Wish, { action: 'promote' }>): Promise<Planned> {
  const { workspace, iteration, report } = evalAt(desk, wish);
  const options = {
    workspace: workspace.folder,
    candidate: candidateOf(desk.context, workspace, iteration),
    unproven: wish.unproven,
  };
  const promotion = await planPromotion(desk.context, workspace.skill ?? report.skillFolder, options);
  return {
    change: promotion.change,
    grounds: promotion.verdict,
    notes: [promotion.reason],
    record: promotion.record,
  };
}

function plannedUndo({ context }: Desk, id: string): Planned {
  const { missing, notes } = planUndo(context, id);
  return { change: () => planUndo(context, id).change, grounds: missing, notes, caveat: notes[0] };
}

async function planFor(desk: Desk, wish: Wish): Promise<Planned> {
  if (wish.action === 'fix') return planFix(desk, wish.id);
  if (wish.action === 'approve') return planApprove(desk, wish.id, wish.proposal);
  if (wish.action === 'promote') return planPromote(desk, wish);
  if (wish.action === 'undo') return plannedUndo(desk, wish.id);
  return plannedFixes(await planTreatment(desk.context, { fix: true }));
}

export const plan = endpoint(wishSchema, async (desk, wish) => {
  const { grounds, notes = [], ...planned } = await planFor(desk, wish);
  const change = planned.change();
  const files = previewChange(change).map(({ action, path: file, to, diff }, place) => ({
    action,
    path: shortPath(desk.context, file),
    to: to && shortPath(desk.context, to),
    diff: place < MAX_DIFFS ? diff() : [],
  }));
  return { title: change.title, files, notes, seen: fingerprint([change, grounds]) };
});

export const apply = endpoint(
  z.object({ wish: wishSchema, seen: z.string(), reason: z.string().optional() }),
  async (desk, { wish, seen, reason }) => {
    const planned = await planFor(desk, wish);
    const applied = await applyChange(desk.context, () => {
      const change = planned.change();
      refuseStale(seen, [change, planned.grounds]);
      return change;
    });
    await planned.record?.(applied?.id, reason);
    const skill = planned.folder && desk.library().skills.find((one) => path.dirname(one.path) === planned.folder)?.id;
    return { change: applied, skill, next: planned.next, caveat: planned.caveat };
  },
);
