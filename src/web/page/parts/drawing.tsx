import cytoscape from 'cytoscape';
import { useEffect, useRef, useState } from 'preact/hooks';
import { shorten } from '../../../text/format.js';
import { t } from '../words.js';

export interface Picture {
  nodes: { id: string; label: string; size: number; colour: string }[];
  edges: { id: string; source: string; target: string; width: number; look?: string }[];
}

const CELL = { width: 124, height: 108 };
const PADDING = 24;
const MAX_LABEL_LENGTH = 40;
const ZOOM_STEP = 1.4;
const MOST_FITTED_ZOOM = 1.2;

/** A canvas knows nothing of the theme, so it takes its colours from the element that holds it. */
function stylesIn(holder: HTMLElement): cytoscape.StylesheetJson {
  const { color, backgroundColor, borderTopColor, outlineColor, textDecorationColor, fontFamily } =
    getComputedStyle(holder);
  const coloured = (colour: string) => ({ 'line-color': colour, 'target-arrow-color': colour });
  return [
    {
      selector: 'node',
      style: {
        ...{ label: 'data(label)', width: 'data(size)', height: 'data(size)', 'background-color': 'data(colour)' },
        ...{ color, 'font-family': fontFamily, 'font-size': 13, 'min-zoomed-font-size': 6 },
        ...{ 'text-valign': 'bottom', 'text-margin-y': 3, 'text-wrap': 'wrap', 'text-max-width': '108px' },
        ...{ 'text-outline-color': backgroundColor, 'text-outline-width': 2 },
      },
    },
    {
      selector: 'edge',
      style: {
        width: 'data(width)',
        'curve-style': 'unbundled-bezier',
        'control-point-distances': 36,
        'line-opacity': 0.7,
        ...coloured(borderTopColor),
      },
    },
    { selector: '[look = "arrow"]', style: { 'target-arrow-shape': 'triangle' } },
    { selector: '[look = "dashed"]', style: { 'line-style': 'dashed' } },
    { selector: '[look = "alarm"]', style: coloured(textDecorationColor) },
    { selector: 'edge:selected, edge.near', style: coloured(outlineColor) },
    { selector: 'node:selected', style: { 'border-width': 3, 'border-color': color } },
  ];
}

/** Forces find who belongs near whom, but crowd the labels. This keeps their order and gives each node a cell. */
function spread(graph: cytoscape.Core): void {
  const nodes = graph.nodes().toArray();
  const shape = graph.width() / CELL.width / (graph.height() / CELL.height);
  const columns = Math.max(2, Math.round(Math.sqrt(nodes.length * shape)));
  nodes.sort((a, b) => a.position('y') - b.position('y'));
  for (let row = 0; row * columns < nodes.length; row++) {
    const inRow = nodes.slice(row * columns, (row + 1) * columns).sort((a, b) => a.position('x') - b.position('x'));
    const indent = Math.floor((columns - inRow.length) / 2) + (row % 2) / 2;
    for (const [column, node] of inRow.entries())
      node.position({ x: (indent + column) * CELL.width, y: row * CELL.height });
  }
}

function draw(holder: HTMLElement, { nodes, edges }: Picture): cytoscape.Core {
  const graph = cytoscape({
    container: holder,
    elements: [
      // A label breaks only at a space, which may be one without width.
      ...nodes.map((node) => ({
        data: { ...node, label: shorten(node.label, MAX_LABEL_LENGTH).replaceAll('-', '-\u200b') },
      })),
      ...edges.map((edge) => ({ data: { ...edge } })),
    ],
    style: stylesIn(holder),
    layout: { name: 'circle' },
    minZoom: 0.15,
    maxZoom: 3,
  });
  graph.layout({ name: 'cose', animate: false, numIter: 400 }).run();
  spread(graph);
  graph.on('mouseover mouseout', 'node', ({ target, type }) =>
    target.connectedEdges().toggleClass('near', type === 'mouseover'),
  );
  return graph;
}

function fit(graph: cytoscape.Core): void {
  graph.fit(undefined, PADDING);
  graph.zoom(Math.min(graph.zoom(), MOST_FITTED_ZOOM));
  graph.center();
}

/** `pick` gets the id of the node or edge that was clicked, or nothing for the background. */
export function Drawing({ picture, pick }: { picture: Picture; pick: (id?: string) => void }) {
  const holder = useRef<HTMLDivElement>(null);
  const latestPick = useRef(pick);
  latestPick.current = pick;
  const [graph, setGraph] = useState<cytoscape.Core>();
  useEffect(() => {
    const element = holder.current;
    if (!element) return;
    const drawn = draw(element, picture);
    fit(drawn);
    drawn.on('tap', ({ target }) => latestPick.current(target === drawn ? undefined : target.id()));
    setGraph(drawn);
    const restyle = (): void => void drawn.style(stylesIn(element));
    const [chosen, system] = [new MutationObserver(restyle), matchMedia('(prefers-color-scheme: dark)')];
    chosen.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    system.addEventListener('change', restyle);
    return () => {
      chosen.disconnect();
      system.removeEventListener('change', restyle);
      drawn.destroy();
    };
  }, [JSON.stringify(picture)]);
  const zoom = (factor: number) => (): unknown =>
    graph?.zoom({ level: graph.zoom() * factor, renderedPosition: { x: graph.width() / 2, y: graph.height() / 2 } });
  return (
    <div class="drawing">
      <div
        ref={holder}
        class="canvas"
        role="img"
        aria-label={t('The graph. The list beside it says the same in words.')}
      />
      <div class="row zoom">
        <button type="button" aria-label={t('Zoom in')} onClick={zoom(ZOOM_STEP)}>
          +
        </button>
        <button type="button" aria-label={t('Zoom out')} onClick={zoom(1 / ZOOM_STEP)}>
          −
        </button>
        <button type="button" onClick={() => graph && fit(graph)}>
          {t('Fit')}
        </button>
      </div>
    </div>
  );
}
