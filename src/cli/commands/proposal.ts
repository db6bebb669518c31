import { pathArgument } from '../../files/spelling.js';
import { nextCommandOf } from '../../proposals/next-step.js';
import type { Proposal } from '../../proposals/proposal.js';
import { findProposal, readProposals, rejectProposals } from '../../proposals/queue.js';
import { count, listOf } from '../../text/format.js';
import { formatDay } from '../../text/time.js';
import { settleChange } from '../consent.js';
import { examples } from '../options.js';
import type { Define, Session } from '../session.js';
import { style, table } from '../terminal.js';

const SHOWN = 50;

function listing(proposals: readonly Proposal[], all: boolean): string[] {
  if (proposals.length === 0) return [all ? 'There are no proposals.' : 'Nothing awaits a decision.'];
  const shown = all ? proposals : proposals.slice(0, SHOWN);
  const rows = shown.map(({ id, state, title, evidence }) => [
    style.bold(id),
    style.dim(state),
    title,
    evidence[0] ?? '',
  ]);
  const rest = shown.length < proposals.length ? 'Add --all for the rest. ' : '';
  return [
    `${count(proposals.length, 'proposal')}.`,
    '',
    table(rows, { fit: true }),
    '',
    `${rest}Read one with \`skillwright proposal show ID\`.`,
  ];
}

function ending({ id, state, decision, undoneBy }: Proposal): string[] {
  if (!decision) return [`Run \`skillwright proposal approve ${id}\`, or \`reject\` it with a --reason.`];
  const { at, change, reason } = decision;
  return [
    `It was ${undoneBy ? 'approved' : state} on ${formatDay(at)}${change ? `, as change ${change}` : ''}${reason ? `: ${reason}` : '.'}`,
    ...(undoneBy ? [`That was undone. To carry it out after all, run \`skillwright undo ${undoneBy}\`.`] : []),
  ];
}

function detail(proposal: Proposal): string[] {
  const { id, title, proposedAt, evidence, effect } = proposal;
  const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
  const heading = `${style.bold(title)} ${style.dim(`(${id}, proposed on ${formatDay(proposedAt)})`)}`;
  return [
    heading,
    '',
    'Evidence:',
    ...indented(evidence),
    '',
    'On approval:',
    ...indented(effect),
    '',
    ...ending(proposal),
  ];
}

function chosen(session: Session, typed: readonly string[]): Proposal[] {
  const proposals = readProposals(session.context);
  return [...new Set(typed.map((id) => findProposal(proposals, id)))];
}

async function approve(session: Session, typed: string[], { reason }: { reason?: string }): Promise<void> {
  const { context, options } = session;
  const asked = chosen(session, typed);
  const { planApproval } = await import('../../review/approve.js');
  const commands = asked.flatMap((proposal) => nextCommandOf(proposal, (file) => pathArgument(context, file)) ?? []);
  const next = commands.map((command) => `Next, run \`${command}\`.`);
  const offer = next.length > 0 && !options.dryRun ? { next, unchanged: next.join('\n') } : {};
  const plan = await planApproval(context, asked, options.dryRun);
  const record = (id?: string): unknown => plan.record(id, reason);
  const { change, isDone, lines, outcome } = await settleChange(session, plan.change, { ...offer, record });
  const ids = asked.map(({ id }) => id);
  session.present(
    { proposals: isDone ? chosen(session, ids) : asked, change },
    () => [...(isDone ? [`Approved ${listOf(ids)}.`] : []), ...lines()].join('\n'),
    outcome,
  );
}

async function reject(session: Session, typed: string[], { reason }: { reason?: string }): Promise<void> {
  const { dryRun } = session.options;
  const proposals = await rejectProposals(session.context, chosen(session, typed), { reason, dryRun });
  const ids = listOf(proposals.map(({ id }) => id));
  session.present({ proposals }, () =>
    dryRun
      ? `This would reject ${ids}. Nothing was changed.`
      : `Rejected ${ids}. Only new evidence brings a rejected proposal back.`,
  );
}

export const define: Define = (command, session) => {
  command
    .description('decide on what Skillwright suggests')
    .addHelpText(
      'after',
      examples('proposal list', 'proposal reject retire-1a2b --reason "I need it at the end of each quarter"'),
    );
  command
    .command('list')
    .description('list the proposals that await a decision')
    .option('--all', 'list the decided ones too')
    .action(({ all = false }: { all?: boolean }) => {
      const proposals = readProposals(session.context).filter(({ state }) => all || state === 'pending');
      session.present({ proposals }, () => listing(proposals, all).join('\n'));
    });
  command
    .command('show <id>')
    .description('show its evidence and what approval will do')
    .action((id: string) => {
      const proposal = findProposal(readProposals(session.context), id);
      session.present({ proposal }, () => detail(proposal).join('\n'));
    });
  for (const [name, description, action] of [
    ['approve', 'carry proposals out', approve],
    ['reject', 'turn proposals down until there is new evidence', reject],
  ] as const) {
    command
      .command(`${name} <id...>`)
      .description(description)
      .option('--reason <text>', 'why; it goes into the ledger')
      .action((ids: string[], options: { reason?: string }) => action(session, ids, options));
  }
};
