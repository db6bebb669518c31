import type { EventDraft } from '../../ledger/chain.js';
import { readLedger } from '../../ledger/read.js';
import type { Context } from '../../store/context.js';
import { refusal } from '../../store/refusal.js';
import { listOf } from '../../text/format.js';
import type { Workspace } from '../../workspace/workspace.js';
import { recordOne } from './add.js';
import { cardNamed } from './card.js';
import { type CheckedCard, listCards } from './check.js';

export const RELATIONS = ['prerequisite', 'enhancement', 'alternative', 'conflict'] as const;
export type Relation = (typeof RELATIONS)[number];

/** One thing that the skill can do, in enough detail to be carried out. */
export interface Contract {
  name: string;
  /** The ids of the cards that it rests on. */
  cards: string[];
  trigger: string;
  actions: string[];
  outputs: string[];
  validation: string[];
  failure: string;
  recovery: string;
  sideEffects: string[];
  /** The names of other contracts. An alternative or a conflict holds both ways. */
  relations: Record<Relation, string[]>;
}

/** What is given takes the place of what the contract had. An empty name empties a relation. */
export type ContractDraft = Partial<Omit<Contract, 'name' | 'relations'> & Contract['relations']>;

const CONTRACT_EVENT = 'evidence.contract';
/** The parts that a contract cannot do without, each with the option that gives it. */
const REQUIRED = {
  cards: 'card',
  trigger: 'trigger',
  actions: 'action',
  outputs: 'output',
  validation: 'validation',
  failure: 'failure',
  recovery: 'recovery',
};
const NAME = /^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,63}$/u;

/** Every contract by its name, as it was last set. */
export function readContracts({ folder }: Workspace): Map<string, Contract> {
  return new Map(readLedger<Contract>(folder, CONTRACT_EVENT).map(({ data }) => [data.name, data]));
}

function contractNamed(contracts: ReadonlyMap<string, Contract>, name: string): Contract {
  const contract = contracts.get(name);
  if (contract) return contract;
  throw refusal(
    'contract_not_found',
    `There is no contract "${name}".`,
    'Make it with `skillwright evidence contract`.',
  );
}

/** The contracts with all that they need, each after its prerequisites. A circle of prerequisites is an error. */
export function withPrerequisites(contracts: ReadonlyMap<string, Contract>, names: readonly string[]): Contract[] {
  const ordered = new Set<Contract>();
  const trail = new Set<string>();
  const visit = (name: string): void => {
    const contract = contractNamed(contracts, name);
    if (trail.has(name)) {
      const circle = [...trail, name].join(' needs ');
      throw refusal('prerequisite_cycle', `These could never start: ${circle}.`, 'Drop one of the prerequisites.');
    }
    if (ordered.has(contract)) return;
    trail.add(name);
    contract.relations.prerequisite.forEach(visit);
    trail.delete(name);
    ordered.add(contract);
  };
  names.forEach(visit);
  return [...ordered];
}

function merged(name: string, draft: ContractDraft, before?: Contract): Contract {
  const list = (given?: string[], had: string[] = []): string[] =>
    given?.map((item) => item.trim()).filter(Boolean) ?? had;
  const text = (key: 'trigger' | 'failure' | 'recovery'): string => draft[key]?.trim() ?? before?.[key] ?? '';
  const relations = RELATIONS.map((relation) => [relation, list(draft[relation], before?.relations[relation])]);
  return {
    name,
    cards: list(draft.cards, before?.cards).map((id) => id.toUpperCase()),
    trigger: text('trigger'),
    actions: list(draft.actions, before?.actions),
    outputs: list(draft.outputs, before?.outputs),
    validation: list(draft.validation, before?.validation),
    failure: text('failure'),
    recovery: text('recovery'),
    sideEffects: list(draft.sideEffects, before?.sideEffects),
    relations: Object.fromEntries(relations),
  };
}

function check(cards: readonly CheckedCard[], contract: Contract, contracts: ReadonlyMap<string, Contract>): void {
  const lacking = Object.entries(REQUIRED).filter(([part]) => contract[part as keyof typeof REQUIRED].length === 0);
  if (lacking.length > 0) {
    const hint = `Give ${listOf(lacking.map(([, option]) => `--${option}`))}.`;
    throw refusal('incomplete_contract', `The contract "${contract.name}" is not complete.`, hint);
  }
  for (const { id, status, reason, stale } of contract.cards.map((one) => cardNamed(cards, one))) {
    if (status !== 'accepted')
      throw refusal(
        'card_not_accepted',
        `${id} is ${status}. ${reason}`,
        'Use accepted cards; `skillwright evidence judge` answers for one.',
      );
    if (stale) throw refusal('card_stale', `The source of ${id} has changed.`, 'Run `skillwright evidence check`.');
  }
  for (const other of Object.values(contract.relations).flat()) {
    if (contractNamed(contracts, other) === contract)
      throw refusal('usage', `"${other}" is related to itself.`, 'Name another contract.');
  }
  withPrerequisites(contracts, [contract.name]);
}

/** Makes a contract from accepted cards, or changes the given parts of the one of that name. */
export function setContract(
  context: Context,
  workspace: Workspace,
  name: string,
  draft: ContractDraft,
  { dryRun = false } = {},
): Promise<Contract> {
  if (!NAME.test(name))
    throw refusal('usage', 'That is not a name for a contract.', 'Use up to 64 letters, digits and hyphens.');
  const event = (): EventDraft<Contract> => {
    const contracts = readContracts(workspace);
    const contract = merged(name, draft, contracts.get(name));
    check(listCards(context, workspace), contract, contracts.set(name, contract));
    return { type: CONTRACT_EVENT, data: contract };
  };
  return recordOne(context, workspace, event, dryRun);
}
