import type { Command } from 'commander';
import { applyChange } from '../changes/apply.js';
import type { Change } from '../changes/change.js';
import { type Effect, previewChange } from '../changes/preview.js';
import { recoverChanges } from '../changes/recover.js';
import { savePlan } from '../changes/saved.js';
import { resolvePath } from '../store/context.js';
import type { ErrorKind } from '../store/errors.js';
import { planLines } from './plan.js';
import type { Session } from './session.js';
import { write } from './terminal.js';

/** What `planOptions` adds to a command. */
export interface PlanOptions {
  savePlan?: string;
  force?: boolean;
}

export interface Offer extends PlanOptions {
  /** The command line itself is consent, as with `lint --fix`. */
  consented?: boolean;
  /** Show every file of the plan, because it was made elsewhere. */
  whole?: boolean;
  /** More fields for --json. */
  data?: object;
  /** Lines under the plan or the result. */
  notes?: readonly string[];
  /** Lines under the result alone: what to do next. */
  next?: readonly string[];
  /** What to say if there is nothing to do. */
  unchanged?: string;
  /** The exit status, unless consent is lacking. */
  outcome?: ErrorKind | 'fine';
}

/** A change, or a function that plans one, and may add to the offer what only planning tells. */
export type Plan = Change | (() => Change | (Offer & { change: Change }));

/** How a change fared. Under --json it is the field `change`. */
export interface Settled {
  title: string;
  status: 'unchanged' | 'planned' | 'saved' | 'unconfirmed' | 'declined' | 'applied';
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

async function ask(plan: readonly string[]): Promise<boolean> {
  write(process.stderr, [...plan, ''].join('\n'));
  const { confirm } = await import('@clack/prompts');
  return (await confirm({ message: 'Apply this plan?', initialValue: false, output: process.stderr })) === true;
}

function planned(plan: Plan): Offer & { change: Change } {
  const result = typeof plan === 'function' ? plan() : plan;
  return 'change' in result ? result : { change: result };
}

const paragraph = (lines: readonly string[] = []): string[] => (lines.length > 0 ? ['', ...lines] : []);

/**
 * Applies the change if the user consents, and presents nothing: for a command that has more to do or to say.
 * Given a function, it plans after any interrupted change is taken back, and under --yes again inside the lock.
 */
export async function settleChange(
  session: Session,
  plan: Plan,
  given: Offer = {},
): Promise<{ change: Settled; data?: object; lines: () => string[]; outcome: ErrorKind | 'fine' }> {
  const { context, options } = session;
  if (!options.dryRun) await recoverChanges(context);
  const { change, ...offer } = { ...given, ...planned(plan) };
  const { title } = change;
  const effects = previewChange(change);
  const notes = paragraph(offer.notes);
  const shown = (): string[] => [`${title}:`, '', ...planLines(context, effects, offer), ...notes];
  const settled = (status: Settled['status'], lines: () => string[], id?: string) => {
    const hasDiffs = options.json && status !== 'applied';
    const files = effects.map(({ diff, ...rest }) => ({ ...rest, diff: hasDiffs ? diff().join('\n') : undefined }));
    const outcome = status === 'unconfirmed' || status === 'declined' ? 'blocked' : (offer.outcome ?? 'fine');
    return { change: { title, status, id, files }, data: offer.data, lines, outcome } as const;
  };
  const unchanged = () => settled('unchanged', () => [offer.unchanged ?? 'There is nothing to change.', ...notes]);

  if (offer.savePlan !== undefined && !options.dryRun) {
    savePlan(resolvePath(context, offer.savePlan), change, offer);
    return settled('saved', () => [...shown(), '', `Saved. Apply it with \`skillwright apply ${offer.savePlan}\`.`]);
  }
  if (effects.length === 0 && !change.undoes) return unchanged();
  if (options.dryRun) return settled('planned', () => [...shown(), '', 'Nothing was changed.']);
  const isUnasked = options.yes || offer.consented;
  if (!isUnasked) {
    if (options.json || !process.stdin.isTTY || !process.stderr.isTTY) {
      return settled('unconfirmed', () => [...shown(), '', 'Nothing was changed. Add --yes to apply this plan.']);
    }
    if (!(await ask(shown()))) return settled('declined', () => ['Nothing was changed.']);
  }
  const record = await applyChange(context, isUnasked ? () => planned(plan).change : change);
  if (!record) return unchanged();
  const done = effects.map((effect) => ({ ...effect, diff: () => [] }));
  const lines = (): string[] => [
    `${title}: done.`,
    ...(isUnasked ? [...paragraph(planLines(context, done)), ...notes] : []),
    ...paragraph(offer.next),
    '',
    `To revert it, run \`skillwright undo ${record.id}\`.`,
  ];
  return settled('applied', lines, record.id);
}

/** Shows the plan, honours --dry-run and --yes, asks in a terminal and elsewhere exits 3, applies, and presents. */
export async function offerChange(session: Session, plan: Plan, offer: Offer = {}): Promise<Settled> {
  const { change, data, lines, outcome } = await settleChange(session, plan, offer);
  session.present({ ...data, change }, () => lines().join('\n'), outcome);
  return change;
}
