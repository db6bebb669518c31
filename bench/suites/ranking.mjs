// How often the right skill is found, and how often we speak when we should not, in per cent.
import path from 'node:path';
import { printTable, withUser } from '../support/measure.mjs';
import { PEERS } from '../support/peers.mjs';
import { scenesOf } from '../support/scenes.mjs';

const SMALL_SIZES = [3, 30, 100];
const share = (rows, holds) => (rows.length > 0 ? (100 * rows.filter(holds).length) / rows.length : undefined);
const placeOf = ({ gold, ids }) => ids.findIndex((id) => gold.includes(id));
const isFound = (row) => placeOf(row) >= 0;

function routeAll(skills, queries) {
  return withUser((user) => {
    user.install(skills);
    const input = queries.map(({ prompt }) => JSON.stringify({ prompt })).join('\n');
    const { results } = JSON.parse(user.run(['route', '--batch', '-', '--json'], { input }).stdout);
    return results.map(({ fire, matches }, place) => ({
      ...queries[place],
      fire,
      ids: matches.map((match) => path.basename(path.dirname(match.path))),
    }));
  });
}

function askPeer(name, { skills, queries }) {
  return withUser(async (user) => {
    const peer = await PEERS[name](path.join(user.base, 'index'));
    peer.build(skills);
    return queries.map((query) => {
      const ids = peer.query(query.prompt);
      return { ...query, ids, fire: ids.length > 0 };
    });
  });
}

function figures(ranker, rows) {
  const ofSet = (set) => rows.filter((row) => row.set === set);
  const byAuthors = rows.filter(({ gold, set }) => gold.length > 0 && !set.startsWith('model-labelled'));
  const tasks = byAuthors.length > 0 ? byAuthors : ofSet('model-labelled-tasks');
  return {
    Ranker: ranker,
    First: share(tasks, (row) => placeOf(row) === 0),
    'First five': share(tasks, isFound),
    Offered: share(tasks, (row) => row.fire && isFound(row)),
    'Short, offered': share(ofSet('model-labelled-short'), (row) => row.fire && isFound(row)),
    'Chinese, first five': share(ofSet('author-zh'), isFound),
    'Across languages, first five': share(ofSet('model-labelled-zh'), isFound),
    'Every part, first five': share(ofSet('model-labelled-parts'), ({ gold, ids }) =>
      gold.every((id) => ids.includes(id)),
    ),
    'Speaks on chat': share(
      rows.filter(({ gold }) => gold.length === 0),
      ({ fire }) => fire,
    ),
  };
}

export async function run({ data }) {
  const rows = [figures('Skillwright', await routeAll(data.skills, data.queries))];
  for (const name of Object.keys(PEERS)) rows.push(figures(name, await askPeer(name, data)));
  printTable(`Ranking over ${data.skills.length} skills and ${data.queries.length} prompts`, rows);

  const bySize = new Map();
  for (const { library, asked } of scenesOf(data)) {
    if (SMALL_SIZES.includes(library.length))
      bySize.set(library.length, [...(bySize.get(library.length) ?? []), ...(await routeAll(library, asked))]);
  }
  const small = Array.from(bySize, ([size, answers]) => {
    const ofKind = (kind) => answers.filter((row) => row.kind === kind);
    return {
      Skills: size,
      'Covered task, offered': share(ofKind('covered'), (row) => row.fire && isFound(row)),
      'Speaks on an uncovered task': share(ofKind('uncovered'), ({ fire }) => fire),
      'Speaks on chat': share(ofKind('chat'), ({ fire }) => fire),
    };
  });
  printTable('Small libraries drawn from the same data', small);
}
