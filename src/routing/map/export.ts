import { oneLine } from '../../text/format.js';
import { isDirected, isStructural } from './edge.js';
import type { Graph, GraphNode } from './graph.js';

/** How one language writes the parts of a graph. Nodes go by short names of ours, and all else is quoted. */
interface Notation {
  opening: string;
  closing: string[];
  node: (key: string, name: string) => string;
  cluster: (id: number, label: string) => [open: string, close: string];
  edge: (from: string, to: string, edge: Graph['edges'][number]) => string;
}

const mermaidText = (text: string): string =>
  `"${oneLine(text).replace(/["#&<>`%|\\]/g, (sign) => `#${sign.charCodeAt(0)};`)}"`;
const dotText = (text: string): string => `"${oneLine(text).replace(/["\\]/g, '\\$&')}"`;

const MERMAID: Notation = {
  opening: 'flowchart LR',
  closing: [],
  node: (key, name) => `${key}[${mermaidText(name)}]`,
  cluster: (id, label) => [`subgraph cluster${id}[${mermaidText(label)}]`, 'end'],
  edge: (from, to, edge) =>
    `${from} ${isDirected(edge) ? '-->' : isStructural(edge) ? '---' : '-.-'}|${edge.kind}| ${to}`,
};

const DOT: Notation = {
  opening: 'digraph skills {\n  rankdir=LR;\n  node [shape=box];',
  closing: ['}'],
  node: (key, name) => `${key} [label=${dotText(name)}];`,
  cluster: (id, label) => [`subgraph cluster_${id} { label=${dotText(label)};`, '}'],
  edge: (from, to, edge) => {
    const look = `${isDirected(edge) ? '' : ', dir=none'}${isStructural(edge) ? '' : ', style=dashed'}`;
    return `${from} -> ${to} [label="${edge.kind}", tooltip=${dotText(edge.reason)}${look}];`;
  },
};

function draw({ nodes, edges, clusters }: Graph, notation: Notation): string {
  const keys = new Map(nodes.map(({ id }, place) => [id, `s${place + 1}`]));
  const keyOf = (id: string): string => keys.get(id) as string;
  const loose = new Map(nodes.map((node) => [node.id, node]));
  const take = (id: string): string[] => {
    const node: GraphNode | undefined = loose.get(id);
    loose.delete(id);
    return node ? [notation.node(keyOf(id), node.name)] : [];
  };
  const grouped = clusters.flatMap(({ id, label, skills }) => {
    const [open, close] = notation.cluster(id, label);
    return [open, ...skills.flatMap(take).map((line) => `  ${line}`), close];
  });
  const lines = [
    ...grouped,
    ...[...loose.keys()].flatMap(take),
    ...edges.map((edge) => notation.edge(keyOf(edge.from), keyOf(edge.to), edge)),
  ];
  return [notation.opening, ...lines.map((line) => `  ${line}`), ...notation.closing].join('\n');
}

export const GRAPH_FORMATS = ['json', 'mermaid', 'dot'] as const;
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

export function exportGraph(graph: Graph, format: GraphFormat): string {
  return format === 'json' ? JSON.stringify(graph, null, 2) : draw(graph, format === 'dot' ? DOT : MERMAID);
}
