import { distill } from '../../evolve/distill/distill.js';
import type { DraftOptions } from '../../evolve/distill/draft.js';
import { draftWorkflow, isProposedAs } from '../../evolve/workflow/workflow.js';
import { readProposals } from '../../proposals/queue.js';
import { count } from '../../text/format.js';
import { draftOptions, presentDraft } from '../draft-view.js';
import { commaList, examples } from '../options.js';
import type { Define, Session } from '../session.js';
import { style, table } from '../terminal.js';

function listProposed(session: Session): void {
  const proposals = readProposals(session.context).filter(
    ({ kind, state }) => kind === 'workflow' && state !== 'rejected',
  );
  const rows = proposals.map(({ id, state, title }) => [style.bold(id), style.dim(state), title]);
  session.present({ proposals }, () =>
    rows.length === 0
      ? 'No workflow is proposed. Run `skillwright mine` to look for some, or name the skills in order.'
      : `${count(rows.length, 'workflow')} proposed.\n\n${table(rows)}\n\nOnce one is approved, run \`skillwright workflow ID\`.`,
  );
}

export const define: Define = (command, session) => {
  draftOptions(command)
    .description('write a skill that runs other skills in order')
    .argument('[skill...]', 'the skills in order, or an approved proposal; none lists the proposals', commaList)
    .addHelpText(
      'after',
      examples(
        'workflow',
        'workflow workflow-1a2b',
        'workflow transcribe summarise make-slides --name talk-to-slides --install',
      ),
    )
    .action(async (typed: string[], given: DraftOptions) => {
      const { context } = session;
      const [first, second] = typed;
      if (first === undefined) return listProposed(session);
      const options = { ...given, dryRun: session.options.dryRun };
      const isProposal = second === undefined && (first.startsWith('workflow-') || isProposedAs(context, first));
      const draft = await (isProposal ? distill(context, first, options) : draftWorkflow(context, typed, options));
      await presentDraft(session, draft, given.install === true, `workflow ${typed.join(' ')}`);
    });
};
