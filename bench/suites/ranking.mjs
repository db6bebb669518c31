// How often the right skill is found, and how often we speak when we should not, in per cent.
// With SKILLWRIGHT_EMBEDDING_MODEL set to a model's folder, it also measures routing with that model.
import path from 'node:path';
import { createContext, loadLibrary, openRouter } from '../../dist/index.mjs';
import { claudeRecords, conversation, jsonLines } from '../../test/support/transcripts.js';
import { printTable, withUser } from '../support/measure.mjs';
import { PEERS } from '../support/peers.mjs';
import { scenesOf } from '../support/scenes.mjs';

const SMALL_SIZES = [3, 30, 100];
const share = (rows, holds) => (rows.length > 0 ? (100 * rows.filter(holds).length) / rows.length : undefined);
const placeOf = ({ gold, ids }) => ids.findIndex((id) => gold.includes(id));
const isFound = (row) => placeOf(row) >= 0;
const isFirst = (row) => placeOf(row) === 0;
const idOf = (match) => path.basename(path.dirname(match.path));
const rowOf = (query, { fire, matches }) => ({ ...query, fire, ids: matches.map(idOf) });
const nameOf = ({ id, text }) => /^name: *["']?(.*?)["']?\s*$/m.exec(text)?.[1] ?? id;

/** The prompts that skills' own authors labelled or, where the data has none, its longer tasks. */
function tasksAmong(rows) {
  const byAuthors = rows.filter(({ gold, set }) => gold.length > 0 && !set.startsWith('model-labelled'));
  return byAuthors.length > 0 ? byAuthors : rows.filter(({ set }) => set === 'model-labelled-tasks');
}

/** `history` are turns of a conversation that the user has had before. */
function routeAll(skills, queries, history = []) {
  return withUser((user) => {
    user.install(skills);
    for (const [place, turn] of history.entries()) {
      const records = claudeRecords(conversation([turn]));
      user.write(path.join(user.home, `.claude/projects/one/${place}.jsonl`), jsonLines(records));
    }
    const input = queries.map(({ prompt }) => JSON.stringify({ prompt })).join('\n');
    const { results } = JSON.parse(user.run(['route', '--batch', '-', '--json'], { input }).stdout);
    return results.map((route, place) => rowOf(queries[place], route));
  });
}

/** The hook's answers, the other interfaces', and those of the model alone over names and descriptions. */
function askWithModel(model, { skills, queries }) {
  return withUser(async (user) => {
    user.install(skills);
    const context = createContext({ env: { ...user.env, SKILLWRIGHT_EMBEDDING_MODEL: model }, cwd: user.project });
    const router = await openRouter(context, { embedUpTo: skills.length });
    if (!(await router.read('a task'))) throw new Error(router.diagnostics.at(-1)?.message);
    const documents = [];
    for (const skill of loadLibrary(context).skills)
      documents.push({ ...skill, vector: await router.read(`${skill.name}: ${skill.description}`) });
    const rows = { 'Skillwright with the model, hook': [], 'Skillwright with the model': [], 'The model alone': [] };
    const [hook, full, alone] = Object.values(rows);
    for (const query of queries) {
      const vector = await router.read(query.prompt);
      const cosine = (other = []) => vector?.reduce((sum, value, place) => sum + value * (other[place] ?? 0), 0);
      const near = documents.map((skill) => ({ path: skill.path, score: cosine(skill.vector) }));
      hook.push(rowOf(query, router.route(query.prompt)));
      full.push(rowOf(query, router.route(query.prompt, { vector })));
      alone.push(rowOf(query, { fire: true, matches: near.sort((a, b) => b.score - a.score).slice(0, 5) }));
    }
    router.close();
    return rows;
  });
}

/** Half of each skill's prompts become history, and then the other half does. Skills with one prompt get none. */
async function replay(skills, before) {
  const names = new Map(skills.map((skill) => [skill.id, nameOf(skill)]));
  const bySkill = [...new Set(before.map(({ gold }) => gold[0]))].map((id) =>
    before.filter(({ gold }) => gold[0] === id),
  );
  const half = (side) => bySkill.flatMap((rows) => rows.filter((_, place) => rows.length > 1 && place % 2 === side));
  const lone = bySkill.filter((rows) => rows.length === 1).flat();
  const [taught, untaught] = [[], []];
  for (const side of [0, 1]) {
    const history = half(side).map(({ prompt, gold }) => ({ prompt, steps: [{ skill: names.get(gold[0]) }] }));
    const after = await routeAll(skills, [...lone, ...half(1 - side)], history);
    untaught.push(...after.slice(0, lone.length));
    taught.push(...after.slice(lone.length));
  }
  const line = (Skills, old, now) => ({
    Skills,
    Prompts: old.length,
    'First, before': share(old, isFirst),
    'First, after': share(now, isFirst),
    'First five, before': share(old, isFound),
    'First five, after': share(now, isFound),
  });
  return [line('With history', [...half(0), ...half(1)], taught), line('With none', lone, untaught)];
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
  const tasks = tasksAmong(rows);
  return {
    Ranker: ranker,
    First: share(tasks, isFirst),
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
  const byWords = await routeAll(data.skills, data.queries);
  const model = process.env.SKILLWRIGHT_EMBEDDING_MODEL;
  const ours = { Skillwright: byWords, ...(model && (await askWithModel(model, data))) };
  const rows = Object.entries(ours).map(([name, answers]) => figures(name, answers));
  for (const name of Object.keys(PEERS)) rows.push(figures(name, await askPeer(name, data)));
  printTable(`Ranking over ${data.skills.length} skills and ${data.queries.length} prompts`, rows);
  printTable('Learning from history', await replay(data.skills, tasksAmong(byWords)));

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
