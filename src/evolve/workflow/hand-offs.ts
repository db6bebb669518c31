// Whether skills can work as a chain.
import type { Library } from '../../library/library.js';
import type { Skill } from '../../library/skill.js';
import { artefactsIn, type Flow } from '../../routing/map/artefacts.js';
import { graphOf } from '../../routing/map/graph.js';
import { compatibility } from '../../routing/map/relations.js';
import { type Traits, traitsOf } from '../../routing/map/traits.js';
import type { Context } from '../../store/context.js';
import { termsOf } from '../../text/analyser.js';
import { listOf } from '../../text/format.js';
import { distinct } from '../sets.js';

export interface HandOff {
  from: string;
  to: string;
  /** `unknown`: nothing that the two say shows a fit or a misfit. */
  fit: 'fits' | 'unknown' | 'misfit';
  /** What is handed over, where that is known. */
  artefact?: string;
  reason: string;
}

export interface ChainCheck {
  handOffs: HandOff[];
  /** Each of these stops the workflow from being written. */
  problems: string[];
}

const portsOf = (traits: Traits, side: keyof Flow): string[] =>
  distinct([...traits.declared[side], ...traits.evident[side]]);
const keysOf = (port: string): string[] =>
  [port, ...artefactsIn(port)].map((text) => termsOf(text).join(' ')).filter(Boolean);

/** A step may take what any step before it gave. Only what both authors declared can show a misfit. */
function flowInto(taker: Traits, earlier: readonly Traits[]): Pick<HandOff, 'fit' | 'artefact' | 'reason'> {
  const given = new Set(earlier.flatMap((traits) => portsOf(traits, 'outputs')).flatMap(keysOf));
  const artefact = portsOf(taker, 'inputs').find((port) => keysOf(port).some((key) => given.has(key)));
  if (artefact) return { fit: 'fits', artefact, reason: `it takes ${artefact}, which an earlier step gives` };
  const [takes, gives] = [taker.declared.inputs, earlier.at(-1)?.declared.outputs ?? []];
  if (takes.length > 0 && gives.length > 0)
    return { fit: 'misfit', reason: `it takes ${listOf(takes, 'or')}, and is given ${listOf(gives)}` };
  return { fit: 'unknown', reason: 'they do not say what they give and take' };
}

/** Where nothing shows a fit, one in the other direction is worth telling. */
function flowBetween(earlier: readonly Traits[], taker: Traits): ReturnType<typeof flowInto> {
  const flow = flowInto(taker, earlier);
  const giver = earlier.at(-1);
  const { artefact } = flow.fit === 'unknown' && giver ? flowInto(giver, [taker]) : { artefact: undefined };
  return artefact
    ? { ...flow, reason: `the first takes ${artefact}, which the second gives, so check their order` }
    : flow;
}

export function checkChain(context: Context, library: Library, skills: readonly Skill[]): ChainCheck {
  const graph = graphOf(context, library);
  const traits = traitsOf(context, library, skills);
  const clashes = skills.flatMap((first, place) =>
    skills.slice(place + 1).flatMap((second) => {
      const { verdict, edge } = compatibility(graph, first.id, second.id);
      if (verdict === 'conflicting') return [`${first.name} conflicts with ${second.name}: ${edge?.reason}`];
      return verdict === 'out-of-order' ? [`${second.name} must come before ${first.name}: ${edge?.reason}`] : [];
    }),
  );
  const handOffs = skills.slice(1).map((to, place): HandOff => {
    const from = skills[place] as Skill;
    const flow = flowBetween(traits.slice(0, place + 1), traits[place + 1] as Traits);
    const { edge } = compatibility(graph, from.id, to.id);
    const isLinked =
      flow.fit === 'unknown' && edge?.from === from.id && ['chains_to', 'prerequisite'].includes(edge.kind);
    return { from: from.name, to: to.name, ...(isLinked ? { fit: 'fits', reason: edge.reason } : flow) };
  });
  const misfits = handOffs
    .filter(({ fit }) => fit === 'misfit')
    .map(({ from, to, reason }) => `${to} cannot follow ${from}: ${reason}`);
  const manual = skills.filter(({ explicitOnly }) => explicitOnly).map(({ name }) => `only the user may start ${name}`);
  const unsafe = skills.flatMap(({ name, hazard }) => (hazard ? [`${name} has a safety error`] : []));
  return { handOffs, problems: [...clashes, ...misfits, ...manual, ...unsafe] };
}
