import { useState } from 'preact/hooks';
import { type Edge, isDirected } from '../../../routing/map/edge.js';
import { type Output, useData } from '../api.js';
import { Loaded } from '../parts/answers.js';
import { Drawing, type Picture } from '../parts/drawing.js';
import { Edges } from '../parts/edges.js';
import { Card, Empty, Heading, Some } from '../parts/layout.js';
import { go, linkTo, type Query, skillLink } from '../place.js';
import { number, t, word } from '../words.js';
import { NoSkills } from './overview.js';

type Shown = Output<'map'>;
type Part = NonNullable<Shown['part']>;

/** As many as can be told apart. The list has them all. */
const MAX_CLUSTERS = 42;
const LINKS_PER_CLUSTER = 2;
const OWN_COLOUR = '#b08d57';
const COLOURS: Record<string, string> = {
  development: '#3a9d92',
  documents: '#5b8def',
  'web and search': '#38a8cf',
  content: '#d9822b',
  memory: '#d16ba5',
  business: '#9575e0',
  meta: '#7fa83c',
  general: '#8b949e',
};

const colourOf = (category: string): string => (Object.hasOwn(COLOURS, category) && COLOURS[category]) || OWN_COLOUR;
const clusterLink = (id: number | string): string => linkTo('map', { cluster: String(id) });

function lookOf(edge: Edge): string {
  if (isDirected(edge)) return 'arrow';
  return edge.kind === 'conflicts' ? 'alarm' : edge.kind === 'alternative' ? 'dashed' : 'line';
}

/** The largest clusters, each with its strongest links. */
function clusterPicture({ clusters, links }: Shown): Picture {
  const drawn = clusters.slice(0, MAX_CLUSTERS);
  const ids = new Set(drawn.map(({ id }) => id));
  const among = links.filter(({ from, to }) => ids.has(from) && ids.has(to));
  const strongest = drawn.flatMap(({ id }) =>
    among.filter(({ from, to }) => from === id || to === id).slice(0, LINKS_PER_CLUSTER),
  );
  return {
    nodes: drawn.map(({ id, label, size, category }) => ({
      id: String(id),
      label,
      size: 6 * Math.sqrt(size),
      colour: colourOf(category),
    })),
    edges: [...new Set(strongest)].map(({ from, to, edges }) => ({
      ...{ id: `${from}-${to}`, source: String(from), target: String(to) },
      width: Math.min(4, Math.sqrt(edges)),
    })),
  };
}

function skillPicture({ nodes, edges }: Part): Picture {
  return {
    nodes: nodes.map(({ id, name, category }) => ({ id, label: name, size: 20, colour: colourOf(category) })),
    edges: edges.map((edge, place) => ({
      id: `edge ${place}`,
      source: edge.from,
      target: edge.to,
      width: 1 + edge.weight,
      look: lookOf(edge),
    })),
  };
}

function Legend({ items }: { items: readonly { category: string }[] }) {
  return (
    <p class="row faint">
      {[...new Set(items.map(({ category }) => category))].map((category) => (
        <span key={category} class="row">
          <span class="dot" style={{ background: colourOf(category) }} />
          {word(category)}
        </span>
      ))}
    </p>
  );
}

function Clusters({ map }: { map: Shown }) {
  const { clusters } = map;
  const open = (id = ''): void => void (/^\d+$/.test(id) && go(clusterLink(id)));
  const drawn = clusters.length > MAX_CLUSTERS && (
    <small class="faint">{t('the largest {n} are drawn', { n: MAX_CLUSTERS })}</small>
  );
  return (
    <div class="split aside map">
      <div class="stack">
        <Drawing picture={clusterPicture(map)} pick={open} />
        <Legend items={clusters} />
      </div>
      <Card title={t('{n} cluster|{n} clusters', { n: clusters.length })} aside={drawn}>
        <div class="tight">
          <Some items={clusters} first={MAX_CLUSTERS}>
            {({ id, label, size, category }) => (
              <>
                <span class="dot" style={{ background: colourOf(category) }} />
                <a class="grow clip" href={clusterLink(id)}>
                  {label}
                </a>
                <span class="amount">{number(size)}</span>
              </>
            )}
          </Some>
        </div>
      </Card>
    </div>
  );
}

function Skills({ part }: { part: Part }) {
  const [picked, pick] = useState<string>();
  const skill = part.nodes.find(({ id }) => id === picked);
  const edges = part.edges.filter(({ from, to }, place) => !picked || [from, to, `edge ${place}`].includes(picked));
  return (
    <div class="split aside map">
      <div class="stack">
        <Drawing picture={skillPicture(part)} pick={pick} />
        <Legend items={part.nodes} />
      </div>
      <Card
        title={skill?.name ?? t('{n} edge|{n} edges', { n: edges.length })}
        aside={skill && <a href={skillLink(skill.id)}>{t('Open')}</a>}
      >
        <p class="faint">
          {part.edges.length > 0
            ? t('Click a skill or an edge to see only its reasons.')
            : t('Skills are linked when one names another, or when they share a subject.')}
        </p>
        <Edges key={picked} nodes={part.nodes} edges={edges} />
      </Card>
    </div>
  );
}

function Body({ map }: { map: Shown }) {
  if (map.totals.skills === 0) return <NoSkills />;
  if (map.part) return <Skills part={map.part} />;
  if (map.clusters.length > 0) return <Clusters map={map} />;
  return (
    <Empty icon="map" title={t('No clusters')}>
      {t('Skills are linked when one names another, or when they share a subject.')}
    </Empty>
  );
}

export function SkillMap({ query: { cluster, skill } }: { query: Query }) {
  const answer = useData('map', { cluster, skill });
  const { totals, clusters, part } = answer.data ?? {};
  const focus =
    clusters?.find(({ id }) => String(id) === cluster)?.label ?? part?.nodes.find(({ id }) => id === skill)?.name;
  const back = (cluster || skill) && (
    <a class="button" href={linkTo('map')}>
      {t('Whole library')}
    </a>
  );
  return (
    <>
      <Heading title={t('Map')} aside={back}>
        {focus ??
          (totals &&
            `${t('{n} skill|{n} skills', { n: totals.skills })} · ${t('{n} edge|{n} edges', { n: totals.edges })}`)}
      </Heading>
      <Loaded answer={answer}>{(map) => <Body key={`${cluster} ${skill}`} map={map} />}</Loaded>
    </>
  );
}
