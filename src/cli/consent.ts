import type { Command } from 'commander';
import { applyChange, applyUnderLock } from '../changes/apply.js';
import type { Change } from '../changes/change.js';
import { type Effect, previewChange } from '../changes/preview.js';
import { recoverChanges, withChangeLock } from '../changes/recover.js';
import { savePlan } from '../changes/saved.js';
import { type Context, resolvePath } from '../store/context.js';
import type { ErrorKind } from '../store/errors.js';
import { quoteForShell } from '../text/quote.js';
import { consentTo, type Withheld, withheldLines } from './ask.js';
import { type Extent, planLines } from './plan.js';
import type { Session } from './session.js';

/** What `planOptions` adds to a command. */
export interface PlanOptions {
  savePlan?: string;
  force?: boolean;
}

export interface Offer extends PlanOptions, Extent {
  /** The command line itself is consent, as with `lint --fix`. */
  consented?: boolean;
  /** More fields for --json. */
  data?: object;
  /** Lines under the plan or the result. */
  notes?: readonly string[];
  /** Lines under the result alone: what to do next. */
  next?: readonly string[];
  /** What to say in place of "done". */
  result?: string;
  /** What to say if there is nothing to do. */
  unchanged?: string;
  /** The exit status, unless consent is lacking. */
  outcome?: ErrorKind | 'fine';
  /** The planner's bookkeeping. It follows once the files are as planned, with the change's id if it took one. */
  record?: (change: string | undefined) => unknown;
}

/** A change, or a function that plans one, and may add to the offer what only planning tells. */
export type Plan = Change | (() => Change | (Offer & { change: Change }));

/** How a change fared. Under --json it is the field `change`. */
export interface Settled {
  title: string;
  status: 'unchanged' | 'saved' | 'applied' | Withheld;
  /** Its id in the history, once applied. */
  id?: string;
  files: (Omit<Effect, 'diff'> & { diff?: string })[];
}

/** Gives a command `--save-plan` and `--force`. Pass its options on in the offer. */
export function planOptions(command: Command): Command {
  command.option('--save-plan <file>', 'write the plan to a file for `skillwright apply`, and change nothing');
  return command.options.some(({ long }) => long === '--force')
    ? command
    : command.option('--force', 'let --save-plan replace a file');
}

const paragraph = (lines: readonly string[] = []): string[] => (lines.length > 0 ? ['', ...lines] : []);

/** A change as planned, with what it would do. */
type Proposed = Offer & { change: Change; effects: Effect[] };

interface Decided {
  proposed: Proposed;
  status: Settled['status'];
  id?: string;
  /** The user has just read the plan, at the question. */
  wasShown?: true;
}

function propose(plan: Plan, given: Offer): Proposed {
  const result = typeof plan === 'function' ? plan() : plan;
  const offer = { ...given, ...('change' in result ? result : { change: result }) };
  return { ...offer, effects: previewChange(offer.change) };
}

function planText(context: Context, proposed: Proposed): string[] {
  const { change, effects, notes } = proposed;
  return [`${change.title}:`, '', ...planLines(context, effects, proposed), ...paragraph(notes)];
}

/** With consent given beforehand, the plan is made under the lock, so that no other change comes between. */
function applyUnasked(context: Context, plan: Plan, offer: Offer): Promise<Decided> {
  return withChangeLock(context, async () => {
    const proposed = propose(plan, offer);
    const record = await applyUnderLock(context, proposed.change);
    return { proposed, status: record ? 'applied' : 'unchanged', id: record?.id };
  });
}

async function decide({ context, options }: Session, plan: Plan, offer: Offer): Promise<Decided> {
  const { dryRun, yes } = options;
  if (!dryRun && offer.savePlan === undefined && (yes || offer.consented)) return applyUnasked(context, plan, offer);
  if (!dryRun) await recoverChanges(context);
  const proposed = propose(plan, offer);
  if (!dryRun && offer.savePlan !== undefined) {
    savePlan(resolvePath(context, offer.savePlan), proposed.change, offer);
    return { proposed, status: 'saved' };
  }
  if (proposed.effects.length === 0 && !proposed.change.undoes) return { proposed, status: 'unchanged' };
  const answer = await consentTo(options, 'Apply this plan?', () => planText(context, proposed));
  if (answer !== 'given') return { proposed, status: answer };
  const record = await applyChange(context, proposed.change);
  return { proposed, status: record ? 'applied' : 'unchanged', id: record?.id, wasShown: true };
}

function resultText(context: Context, { proposed, status, id, wasShown }: Decided): string[] {
  const { change, effects, notes, next, savePlan: file = '', unchanged = 'There is nothing to change.' } = proposed;
  const plan = (): string[] => planText(context, proposed);
  if (status === 'unchanged') return [unchanged, ...paragraph(notes)];
  if (status === 'saved')
    return [...plan(), '', `Saved. Apply it with \`skillwright apply ${quoteForShell(file, context.platform)}\`.`];
  if (status !== 'applied') return withheldLines(status, plan);
  const files = planLines(
    context,
    effects.map((effect) => ({ ...effect, diff: () => [] })),
  );
  return [
    `${change.title}: ${proposed.result ?? 'done'}.`,
    ...(wasShown ? [] : [...paragraph(files), ...paragraph(notes)]),
    ...paragraph(next),
    '',
    `To revert it, run \`skillwright undo ${id}\`.`,
  ];
}

/**
 * Applies the change if the user consents, and presents nothing: for a command that has more to do or to say.
 * Given a function, it plans after any interrupted change is taken back.
 */
export async function settleChange(
  session: Session,
  plan: Plan,
  offer: Offer = {},
): Promise<{ change: Settled; data?: object; isDone: boolean; lines: () => string[]; outcome: ErrorKind | 'fine' }> {
  const decided = await decide(session, plan, offer);
  const { proposed, status, id } = decided;
  const isDone = !session.options.dryRun && (status === 'applied' || status === 'unchanged');
  if (isDone) await proposed.record?.(id);
  const hasDiffs = session.options.json && status !== 'applied';
  const files = proposed.effects.map(({ diff, ...rest }) => ({
    ...rest,
    diff: hasDiffs ? diff().join('\n') : undefined,
  }));
  return {
    change: { title: proposed.change.title, status, id, files },
    data: proposed.data,
    isDone,
    lines: () => resultText(session.context, decided),
    outcome: status === 'unconfirmed' || status === 'declined' ? 'blocked' : (proposed.outcome ?? 'fine'),
  };
}

/** Shows the plan, honours --dry-run and --yes, asks in a terminal and elsewhere exits 3, applies, and presents. */
export async function offerChange(session: Session, plan: Plan, offer: Offer = {}): Promise<Settled> {
  const { change, data, lines, outcome } = await settleChange(session, plan, offer);
  session.present({ ...data, change }, () => lines().join('\n'), outcome);
  return change;
}
