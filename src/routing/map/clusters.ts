import { UndirectedGraph } from 'graphology';
import louvainModule from 'graphology-communities-louvain';
import { type Link, WRITTEN } from './edge.js';
import { holdersOf } from './words.js';

// Its types describe a default export, where the package is CommonJS and exports the function itself.
const louvain = louvainModule as unknown as typeof louvainModule.default;

const MAX_CLUSTER_SIZE = 80;

/** Modularity joins ever larger groups as a graph grows. Raising the resolution with its weight keeps them of one scale. */
const WEIGHT_PER_RESOLUTION = 80;
const MAX_SPLITS = 4;

/** A high resolution leaves the spokes of a hub each on its own. One that an author tied to another skill joins it. */
function adoptLoners(communityOf: Record<string, number>, links: readonly Link[]): void {
  const sizes = new Map<number | undefined, number>();
  const grow = (community: number): void => void sizes.set(community, (sizes.get(community) ?? 0) + 1);
  Object.values(communityOf).forEach(grow);
  for (const { from, to } of links.filter(({ weight }) => weight >= WRITTEN)) {
    const [loner, other] = sizes.get(communityOf[to]) === 1 ? [to, from] : [from, to];
    if (sizes.get(communityOf[loner]) !== 1) continue;
    communityOf[loner] = communityOf[other] as number;
    grow(communityOf[loner]);
  }
}

function communities(links: readonly Link[], boost: number): number[][] {
  const graph = new UndirectedGraph<object, { weight: number }>();
  let total = 0;
  for (const { from, to, weight } of links) {
    // Squaring keeps a few weak edges from bridging two groups.
    graph.updateEdge(from, to, (known) => ({ weight: (known.weight ?? 0) + weight ** 2 }));
    total += weight ** 2;
  }
  const resolution = boost * Math.max(1, total / WEIGHT_PER_RESOLUTION);
  // Without the random walk, the result depends on the order of the links alone.
  const communityOf = louvain(graph, { randomWalk: false, resolution });
  adoptLoners(communityOf, links);
  const nodes = Object.keys(communityOf).map(Number);
  const groups = holdersOf(nodes.map((node) => [String(communityOf[node])]));
  return Array.from(groups.values(), (places) => places.map((place) => nodes[place] as number));
}

/** A group with no seam in it, such as one hub and its spokes, is cut into even parts. */
function evenParts(members: readonly number[]): number[][] {
  const parts = Math.ceil(members.length / MAX_CLUSTER_SIZE);
  const size = Math.ceil(members.length / parts);
  return Array.from({ length: parts }, (_, part) => members.slice(part * size, (part + 1) * size));
}

/** Groups of two to `MAX_CLUSTER_SIZE` skills that the links hold together. */
export function clustersOf(links: readonly Link[], splits = 0): number[][] {
  return communities(links, 1.5 ** splits)
    .flatMap((members) => {
      if (members.length <= MAX_CLUSTER_SIZE) return [members];
      if (splits === MAX_SPLITS) return evenParts(members);
      const inside = new Set(members);
      return clustersOf(
        links.filter(({ from, to }) => inside.has(from) && inside.has(to)),
        splits + 1,
      );
    })
    .filter((members) => members.length > 1);
}
