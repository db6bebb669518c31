import * as z from 'zod';
import { findSkill } from '../../library/find.js';
import { type Graph, graphOf } from '../../routing/map/graph.js';
import { clusterLinks, clusterOf } from '../../routing/map/parts.js';
import { findNode, neighbourhood } from '../../routing/map/relations.js';
import { byFrequency } from '../../text/tally.js';
import { type Desk, endpoint } from './desk.js';

/** Up to this many skills are drawn at once. More are drawn by cluster. */
const MAX_DRAWN = 80;

const graphAt = (desk: Desk): Graph => graphOf(desk.context, desk.library());

export const related = endpoint(z.object({ id: z.string() }), (desk, { id }) =>
  neighbourhood(graphAt(desk), findSkill(desk.library(), id).id),
);

function partOf(desk: Desk, graph: Graph, { cluster, skill }: { cluster?: number; skill?: string }): Graph | undefined {
  if (skill !== undefined) return neighbourhood(graph, findNode(graph, desk.library(), skill));
  if (cluster !== undefined) return clusterOf(graph, cluster);
  return graph.nodes.length <= MAX_DRAWN ? graph : undefined;
}

export const map = endpoint(
  z.object({ cluster: z.coerce.number<number | string>().optional(), skill: z.string().optional() }),
  (desk, focus) => {
    const graph = graphAt(desk);
    const part = partOf(desk, graph, focus);
    const categories = new Map(graph.nodes.map(({ id, category }) => [id, category]));
    const commonest = (ids: readonly string[]): string =>
      byFrequency(ids.map((id) => categories.get(id)))[0]?.[0] ?? '';
    return {
      totals: { skills: graph.nodes.length, edges: graph.edges.length },
      clusters: graph.clusters.map(({ skills, ...rest }) => ({
        ...rest,
        size: skills.length,
        category: commonest(skills),
      })),
      links: part ? [] : clusterLinks(graph),
      part: part && { nodes: part.nodes, edges: part.edges },
    };
  },
);
