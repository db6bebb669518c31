// A graph by its clusters.
import type { Graph } from './graph.js';

/** One cluster's skills, and the edges among them. */
export function clusterOf(graph: Graph, cluster: number): Graph {
  const nodes = graph.nodes.filter((node) => node.cluster === cluster);
  const ids = new Set(nodes.map(({ id }) => id));
  return {
    nodes,
    edges: graph.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)),
    clusters: graph.clusters.filter(({ id }) => id === cluster),
    missing: graph.missing.filter(({ skill }) => ids.has(skill)),
  };
}

export interface ClusterLink {
  from: number;
  to: number;
  edges: number;
}

/** How many edges run between each two clusters, the most first. */
export function clusterLinks({ nodes, edges }: Graph): ClusterLink[] {
  const clusters = new Map(nodes.map(({ id, cluster }) => [id, cluster]));
  const links = new Map<string, ClusterLink>();
  for (const edge of edges) {
    const [one, other] = [clusters.get(edge.from), clusters.get(edge.to)];
    if (one === undefined || other === undefined || one === other) continue;
    const [from, to] = [Math.min(one, other), Math.max(one, other)];
    links.set(`${from} ${to}`, { from, to, edges: (links.get(`${from} ${to}`)?.edges ?? 0) + 1 });
  }
  return [...links.values()].sort((a, b) => b.edges - a.edges);
}
