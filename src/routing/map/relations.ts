// Questions to a graph. Skills go by their ids.
import { type Edge, isStructural } from './edge.js';
import type { Graph } from './graph.js';

function edgesOf({ edges }: Graph, id: string): Edge[] {
  return edges.filter(({ from, to }) => from === id || to === id);
}

function edgesBetween(graph: Graph, one: string, other: string): Edge[] {
  return edgesOf(graph, one).filter(({ from, to }) => (from === one ? to : from) === other);
}

/** The strongest edge that shows the two to belong to one piece of work. An alternative never does. */
export function structuralLink(graph: Graph, one: string, other: string): Edge | undefined {
  return edgesBetween(graph, one, other)
    .filter(isStructural)
    .sort((a, b) => b.weight - a.weight)[0];
}

/** Whether `second` may be used after `first`, with the edge that decides it. With no such edge, nothing is known. */
export function compatibility(
  graph: Graph,
  first: string,
  second: string,
): { verdict: 'compatible' | 'conflicting' | 'out-of-order' | 'unknown'; edge?: Edge } {
  const edges = edgesBetween(graph, first, second);
  const conflict = edges.find(({ kind }) => kind === 'conflicts');
  if (conflict) return { verdict: 'conflicting', edge: conflict };
  const needs = edges.filter(({ kind }) => kind === 'prerequisite');
  if (needs.length === 1 && needs[0]?.from === second) return { verdict: 'out-of-order', edge: needs[0] };
  const edge = structuralLink(graph, first, second);
  return edge ? { verdict: 'compatible', edge } : { verdict: 'unknown' };
}

/** One skill with its edges, the skills at their other ends, and its cluster. */
export function neighbourhood(graph: Graph, id: string): Graph {
  const edges = edgesOf(graph, id);
  const ids = new Set([id, ...edges.flatMap(({ from, to }) => [from, to])]);
  return {
    nodes: graph.nodes.filter((node) => ids.has(node.id)),
    edges,
    clusters: graph.clusters.filter(({ skills }) => skills.includes(id)),
    missing: graph.missing.filter(({ skill }) => skill === id),
  };
}
