import { stampOf } from '../../files/stamp.js';
import type { Library } from '../../library/library.js';
import type { Skill } from '../../library/skill.js';
import { readCache, writeCache } from '../../store/cache.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { count, formatNumber } from '../../text/format.js';
import { hashText } from '../../text/hash.js';
import { byFrequency, rounded } from '../../text/tally.js';
import { clustersOf } from './clusters.js';
import { copiesOf } from './copies.js';
import { DECLARED, EDGE_KINDS, type Edge, isDirected, isStructural, type Link } from './edge.js';
import { flowLinks } from './flow-links.js';
import { mapFolder, shelfNames } from './folder.js';
import { type Missing, namedLinks } from './named-links.js';
import { type Outline, outlinesOf } from './outlines.js';
import { type Traits, traitsOf } from './traits.js';
import { usesOf } from './vocabulary.js';
import { alternativeLinks, anchorLinks } from './word-links.js';

export interface GraphNode extends Pick<Skill, 'id' | 'name' | 'path'> {
  category: string;
  /** The id of its cluster, if it is in one. */
  cluster?: number;
  /** The other skills that this node stands for, if it has copies. */
  copies?: Pick<Skill, 'id' | 'path'>[];
}

export interface Cluster {
  id: number;
  /** What its skills have in common. */
  label: string;
  /** Their ids. */
  skills: string[];
}

/** The same library always gives the same graph, in the same order. */
export interface Graph {
  nodes: GraphNode[];
  edges: Edge[];
  /** The largest first. */
  clusters: Cluster[];
  missing: Missing[];
}

export const MAX_GRAPH_SKILLS = 50_000;
const LABEL_WORDS = 3;

const pairOf = ({ from, to }: Link): number => Math.min(from, to) * MAX_GRAPH_SKILLS + Math.max(from, to);

/** One edge of a kind for each pair and direction: the strongest. */
function distinct(links: readonly Link[]): Link[] {
  const best = new Map<string, Link>();
  for (const given of links) {
    const link = isDirected(given) || given.from < given.to ? given : { ...given, from: given.to, to: given.from };
    const key = `${link.from} ${link.to} ${link.kind}`;
    if (link.weight > (best.get(key)?.weight ?? 0)) best.set(key, link);
  }
  return [...best.values()].sort(
    (a, b) => a.from - b.from || a.to - b.to || EDGE_KINDS.indexOf(a.kind) - EDGE_KINDS.indexOf(b.kind),
  );
}

const outside = (links: readonly Link[], others: readonly Link[]): Link[] => {
  const pairs = new Set(others.map(pairOf));
  return links.filter((link) => !pairs.has(pairOf(link)));
};

/** Two converters that undo each other have the same words and opposite jobs. */
function inverses(flows: readonly Link[]): Link[] {
  const directions = new Set(flows.map(({ from, to }) => `${from} ${to}`));
  return flows.filter(({ from, to }) => directions.has(`${to} ${from}`));
}

function labelOf(members: readonly number[], anchors: readonly string[][], nodes: readonly GraphNode[]): string {
  const ranked = byFrequency(members.flatMap((member) => anchors[member] ?? [])).map(([anchor]) => anchor);
  return ranked.slice(0, LABEL_WORDS).join(', ') || `${nodes[members[0] as number]?.name} and others`;
}

function refuseTooMany(skills: number): void {
  if (skills <= MAX_GRAPH_SKILLS) return;
  throw new SkillwrightError({
    code: 'too_many_skills',
    message: `The library has ${count(skills, 'skill')}, and a graph holds up to ${formatNumber(MAX_GRAPH_SKILLS)}.`,
    hint: 'Name a part of it with --root.',
  });
}

interface Member {
  skill: Skill;
  copies: Skill[];
  traits: Traits;
}

/** One member for all the copies of a skill. A copy that says something else of its place among others stays apart. */
function membersOf(context: Context, library: Library): Member[] {
  const all = library.skills.filter(({ sample }) => !sample);
  refuseTooMany(all.length);
  const traits = new Map(traitsOf(context, library, all).map((own, place) => [all[place], own]));
  const groups = copiesOf(all, (skill) => JSON.stringify(traits.get(skill)));
  return groups.map(([skill, ...copies]) => ({ skill, copies, traits: traits.get(skill) as Traits }));
}

function buildGraph(context: Context, library: Library, members: readonly Member[]): Graph {
  const skills = members.map(({ skill }) => skill);
  const traits = members.map((member) => member.traits);
  const outlines = outlinesOf(context, library, skills);
  const uses = usesOf(outlines.map(({ words }) => words));
  const named = namedLinks(skills, traits);
  const anchored = anchorLinks(uses);
  const flows = flowLinks(skills, traits, anchored);
  // What an author says overrules what we infer, and two rivals always share words without working together.
  const said = [...named.links, ...flows.filter(({ weight }) => weight === DECLARED)];
  const alternatives = outside(alternativeLinks(skills, uses), [...said, ...inverses(flows)]);
  const rivals = [...alternatives, ...said.filter((link) => !isStructural(link))];
  const links = distinct([...said, ...alternatives, ...outside([...flows, ...anchored], rivals)]);

  const nodes = members.map(({ skill, copies }, place): GraphNode => {
    const { category } = outlines[place] as Outline;
    const node = { id: skill.id, name: skill.name, path: skill.path, category };
    return copies.length > 0 ? { ...node, copies: copies.map(({ id, path }) => ({ id, path })) } : node;
  });
  const idAt = (position: number): string => (nodes[position] as GraphNode).id;
  const anchors = nodes.map((): string[] => []);
  for (const link of anchored) anchors[link.from]?.push(...link.anchors);
  const clusters = clustersOf(links.filter(isStructural))
    .sort((a, b) => b.length - a.length || (a[0] as number) - (b[0] as number))
    .map((positions, place) => {
      for (const member of positions) (nodes[member] as GraphNode).cluster = place + 1;
      return { id: place + 1, label: labelOf(positions, anchors, nodes), skills: positions.map(idAt) };
    });
  const edges = links.map(({ from, to, kind, reason, weight }) => ({
    from: idAt(from),
    to: idAt(to),
    kind,
    reason,
    weight: rounded(weight, 2),
  }));
  return { nodes, edges, clusters, missing: named.missing };
}

/** A number that changes whenever the library's graph may. */
export function graphBasis({ skills, survey }: Library): number {
  const parts = skills.map(({ id, name, path, tags, sample }) => `${id}${name}${path}${stampOf(path)}${tags}${sample}`);
  return hashText(JSON.stringify([parts, survey.settings.map]));
}

/** The graph of the library, worked out again only if a skill or a category has changed. */
export function graphOf(context: Context, library: Library): Graph {
  const name = `${mapFolder(shelfNames(library))}/graph`;
  const basis = graphBasis(library);
  const stored = readCache<{ basis: number; inputs: number; json: string }>(context, name);
  if (stored?.basis === basis) return JSON.parse(stored.json);
  const members = membersOf(context, library);
  // Most edits of a body change nothing that the graph is made from.
  const inputs = hashText(JSON.stringify([members, library.survey.settings.map]));
  const graph: Graph = stored?.inputs === inputs ? JSON.parse(stored.json) : buildGraph(context, library, members);
  writeCache(context, name, { basis, inputs, json: JSON.stringify(graph) });
  return graph;
}
