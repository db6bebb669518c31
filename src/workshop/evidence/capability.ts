import type { Context } from '../../store/context.js';
import type { Workspace } from '../../workspace/workspace.js';
import { type CheckedCard, listCards } from './check.js';
import { type Contract, type Relation, readContracts, withPrerequisites } from './contract.js';

/** All that it takes to carry out one contract. */
export interface Capability {
  /** False while there are `problems`. */
  executable: boolean;
  /** Its prerequisites, and theirs, in an order that can be followed, and then itself. */
  steps: Contract[];
  /** What may be added to the steps, each after its own prerequisites. None conflicts with a step. */
  enhancements: Contract[];
  /** What could be done in place of a step. */
  alternatives: Contract[];
  /** The names of the contracts that must not be used with a step. */
  conflicts: string[];
  /** The cards that the steps and enhancements rest on. */
  cards: CheckedCard[];
  problems: string[];
}

export function capabilityOf(context: Context, workspace: Workspace, name: string): Capability {
  const contracts = readContracts(workspace);
  const all = [...contracts.values()];
  const steps = withPrerequisites(contracts, [name]);
  const isRelated = (relation: Relation, a: Contract, b: Contract): boolean =>
    a.relations[relation].includes(b.name) || b.relations[relation].includes(a.name);
  const relatedToSteps = (relation: Relation): Contract[] =>
    all.filter((other) => steps.some((step) => isRelated(relation, step, other)));
  const conflicts = relatedToSteps('conflict');

  const included = new Set(steps);
  // The set grows as it is walked, so an enhancement brings its own enhancements.
  for (const contract of included) {
    for (const other of contract.relations.enhancement) {
      const needed = withPrerequisites(contracts, [other]);
      if (needed.every((one) => !conflicts.includes(one))) for (const one of needed) included.add(one);
    }
  }

  const idsOf = (some: Iterable<Contract>): Set<string> => new Set([...some].flatMap((contract) => contract.cards));
  const [needed, shown] = [idsOf(steps), idsOf(included)];
  const cards = listCards(context, workspace).filter(({ id }) => shown.has(id));
  const unsound = cards.filter(({ id, status, stale }) => needed.has(id) && (stale || status !== 'accepted'));
  const problems = [
    ...steps.flatMap((step, place) =>
      steps
        .slice(0, place)
        .flatMap((other) =>
          isRelated('conflict', step, other) ? [`${step.name} conflicts with ${other.name}, and both are needed.`] : [],
        ),
    ),
    ...unsound.map(({ id, status }) => `The card ${id} is ${status === 'accepted' ? 'stale' : status}.`),
  ];
  return {
    executable: problems.length === 0,
    steps,
    enhancements: [...included].slice(steps.length),
    alternatives: relatedToSteps('alternative').filter((other) => !steps.includes(other)),
    conflicts: conflicts.map((other) => other.name),
    cards,
    problems,
  };
}
