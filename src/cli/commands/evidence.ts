import { type Command, InvalidArgumentError } from 'commander';
import { findWorkspace } from '../../library/workspaces.js';
import { workspaceToFill } from '../../sources/workspace.js';
import { addCard, type CardDraft, judgeCard } from '../../workshop/evidence/add.js';
import { capabilityOf } from '../../workshop/evidence/capability.js';
import { CARD_KINDS, type JudgedCard, type Judgement } from '../../workshop/evidence/card.js';
import { checkCards, listCards } from '../../workshop/evidence/check.js';
import { type ContractDraft, readContracts, setContract } from '../../workshop/evidence/contract.js';
import type { Workspace } from '../../workspace/workspace.js';
import { describeCapability, describeCard, describeCards, describeCheck } from '../evidence-text.js';
import { collect, examples, oneOf, wholeNumber } from '../options.js';
import type { Define } from '../session.js';
import { type InWorkspace, subcommand, unlessDry } from '../source-parts.js';

type AddOptions = Omit<CardDraft, 'line'> & { line?: Pick<CardDraft, 'line' | 'endLine'> };
type ContractOptions = ContractDraft & Partial<Record<'card' | 'action' | 'output' | 'sideEffect', string[]>>;

const position = wholeNumber(1, 2 ** 31);

function lineRange(value: string): AddOptions['line'] {
  const [line = 1, endLine = line] = value.split('-').map(position);
  if (endLine < line) throw new InvalidArgumentError('Put the lower line first, as in 10-12.');
  return { line, endLine };
}

function judgementOptions(command: Command): Command {
  return command
    .option('--changes <text>', 'the decision that it would change on a new task')
    .option('--novel <text>', 'why it is not common sense')
    .option('--reject <reason>', 'keep it as rejected, for this reason');
}

export const define: Define = (command, session) => {
  const workspaceOf = (named?: string): Workspace => findWorkspace(session.context, named);
  const presentCard = (card: JudgedCard): void =>
    session.present(
      card,
      () => unlessDry(session, ...describeCard(session.context, card)),
      card.untraceable ? 'problem' : 'fine',
    );
  command
    .description('keep what sources say as checked cards, and build capability contracts on them')
    .addHelpText('after', examples('evidence add --hit 3fa1-2s-0-9k', 'evidence check'));

  judgementOptions(subcommand(command, 'add', 'make a card from a corpus hit, or from a place in a source'))
    .argument('[claim...]', 'what you take from it; by default, the quotation')
    .option('--kind <kind>', `${CARD_KINDS.join(', ')}; by default the first`, oneOf(CARD_KINDS))
    .option('--hit <id>', 'a hit of `corpus query`')
    .option('--source <file>', 'a file, or a URL that has a snapshot')
    .option('--quote <text>', 'the exact words, which are looked up in the source')
    .option('--line <n>', 'a line, or lines such as 10-12', lineRange)
    .option('--page <n>', 'a page or a slide', position)
    .option('--member <path>', 'a member of an archive')
    .option('--part <name>', 'a sheet, or a part such as notes')
    .addHelpText(
      'after',
      examples(
        'evidence add --hit 3fa1-2s-0-9k --changes "when to retry" --novel "most APIs allow it"',
        'evidence add --source api.pdf --quote "never retry a 409"',
      ),
    )
    .action(async (words: string[], { workspace, line, ...options }: InWorkspace<AddOptions>) => {
      const draft = { ...options, ...line, claim: words.join(' ') };
      presentCard(await addCard(session.context, workspaceToFill(session.context, workspace), draft, session.options));
    });

  judgementOptions(subcommand(command, 'judge', 'accept a card by answering for it, or reject it'))
    .argument('<card>', 'its id')
    .addHelpText('after', examples('evidence judge E3 --reject "common sense"'))
    .action(async (id: string, { workspace, ...judgement }: InWorkspace<Judgement>) => {
      presentCard(await judgeCard(session.context, workspaceOf(workspace), id, judgement, session.options));
    });

  subcommand(command, 'list', 'list the cards and the contracts')
    .option(
      '--status <status>',
      'only the accepted, pending, rejected or stale',
      oneOf(['accepted', 'pending', 'rejected', 'stale']),
    )
    .addHelpText('after', examples('evidence list --status pending'))
    .action(({ workspace: named, status }: InWorkspace<{ status?: string }>) => {
      const workspace = workspaceOf(named);
      const cards = listCards(session.context, workspace).filter((card) =>
        [undefined, card.status, card.stale && 'stale'].includes(status),
      );
      const contracts = [...readContracts(workspace).values()];
      session.present({ cards, contracts }, () => describeCards(cards, contracts));
    });

  subcommand(command, 'check', 'check every quotation against its source as that now is')
    .option('--refresh', 'make fresh again the cards whose quotation still stands')
    .addHelpText('after', examples('evidence check --refresh'))
    .action(async ({ workspace, refresh }: InWorkspace<{ refresh?: true }>) => {
      const result = await checkCards(session.context, workspaceOf(workspace), {
        refresh: refresh && !session.options.dryRun,
      });
      const ok = result.stale.every(({ refreshed }) => refreshed);
      session.present({ ok, ...result }, () => describeCheck(result), ok ? 'fine' : 'problem');
    });

  subcommand(command, 'contract', 'make a capability contract from accepted cards, or change parts of one')
    .argument('<name>', 'what to call it')
    .option('--card <id>', 'an accepted card that it rests on; repeatable', collect)
    .option('--trigger <text>', 'when it applies')
    .option('--action <text>', 'a step; repeatable, in order', collect)
    .option('--output <text>', 'what it gives; repeatable', collect)
    .option('--validation <text>', 'how to tell that it worked; repeatable', collect)
    .option('--failure <text>', 'how it goes wrong')
    .option('--recovery <text>', 'what to do then')
    .option('--side-effect <text>', 'what else it changes; repeatable', collect)
    .option('--prerequisite <name>', 'a contract that must come first; repeatable', collect)
    .option('--enhancement <name>', 'a contract that improves on it; repeatable', collect)
    .option('--alternative <name>', 'a contract that could replace it; repeatable', collect)
    .option('--conflict <name>', 'a contract that must not be used with it; repeatable', collect)
    .addHelpText(
      'after',
      examples(
        'evidence contract retry --card E1 --trigger "a call fails" --action "wait, then repeat" \\\n    --output "a reply" --validation "status 200" --failure "a 409" --recovery "read the state again"',
        'evidence contract retry --prerequisite sign-in',
      ),
    )
    .action(
      async (name: string, { workspace, card, action, output, sideEffect, ...rest }: InWorkspace<ContractOptions>) => {
        const draft = { ...rest, cards: card, actions: action, outputs: output, sideEffects: sideEffect };
        const contract = await setContract(session.context, workspaceOf(workspace), name, draft, session.options);
        session.present(contract, () =>
          unlessDry(
            session,
            `The contract ${name} rests on ${contract.cards.join(', ')}.`,
            `See all that it takes with \`skillwright evidence capability ${name}\`.`,
          ),
        );
      },
    );

  subcommand(command, 'capability', 'give a contract with all that it takes to carry it out')
    .argument('<name>', "the contract's name")
    .addHelpText('after', examples('evidence capability retry'))
    .action((name: string, { workspace }: InWorkspace) => {
      const capability = capabilityOf(session.context, workspaceOf(workspace), name);
      session.present(
        capability,
        () => describeCapability(session.context, capability),
        capability.executable ? 'fine' : 'problem',
      );
    });
};
