import type { Skill } from '../../library/skill.js';
import { termsOf } from '../../text/analyser.js';
import { artefactsIn, type Flow } from './artefacts.js';
import { DECLARED, EVIDENT, type Link } from './edge.js';
import type { Traits } from './traits.js';
import { holdersOf } from './words.js';

interface Port {
  artefact: string;
  isDeclared: boolean;
}

/** With more pairs than this, an artefact is common, and joins only skills that share a subject too. */
const MOST_PAIRS = { evident: 12, declared: 400 };

/** By a key that is the same for `CSV`, `.csv` and `csv files`. */
function portsOf({ declared, evident }: Traits, side: keyof Flow): Map<string, Port> {
  const ports = new Map<string, Port>();
  const add = (artefacts: readonly string[], isDeclared: boolean): void => {
    for (const artefact of artefacts) ports.set(termsOf(artefact).join(' '), { artefact, isDeclared });
  };
  add(evident[side], false);
  for (const value of declared[side]) {
    // Two named files are not the same for being of one format.
    add(/^[\w-]+\.\w+$/.test(value) ? [value] : [...artefactsIn(value), value], true);
  }
  ports.delete('');
  return ports;
}

/** The edges where one skill's output is another's input. `anchored` are the pairs that share a subject. */
export function flowLinks(skills: readonly Skill[], traits: readonly Traits[], anchored: readonly Link[]): Link[] {
  const outputs = traits.map((one) => portsOf(one, 'outputs'));
  const inputs = traits.map((one) => portsOf(one, 'inputs'));
  const links: Link[] = [];
  const link = (from: number, to: number, key: string): void => {
    const [given, taken] = [outputs[from]?.get(key), inputs[to]?.get(key)];
    if (!given || !taken || from === to) return;
    const isDeclared = given.isDeclared && taken.isDeclared;
    // Two skills that both read and write a format work on the same thing, in no order.
    if (!isDeclared && inputs[from]?.has(key) && outputs[to]?.has(key)) return;
    const reason = `${skills[from]?.name} gives ${given.artefact}, which ${skills[to]?.name} takes (${isDeclared ? 'declared' : 'evident'})`;
    links.push({ from, to, kind: 'chains_to', reason, weight: isDeclared ? DECLARED : EVIDENT });
  };

  for (const [basis, most] of Object.entries(MOST_PAIRS)) {
    const keysOf = (ports: Map<string, Port>): string[] =>
      [...ports].flatMap(([key, { isDeclared }]) => (isDeclared || basis === 'evident' ? [key] : []));
    const takers = holdersOf(inputs.map(keysOf));
    for (const [key, givers] of holdersOf(outputs.map(keysOf))) {
      const ends = takers.get(key) ?? [];
      if (givers.length * ends.length <= most) for (const from of givers) for (const to of ends) link(from, to, key);
    }
  }
  for (const { from, to } of anchored) {
    for (const key of outputs[from]?.keys() ?? []) link(from, to, key);
    for (const key of outputs[to]?.keys() ?? []) link(to, from, key);
  }
  return links;
}
