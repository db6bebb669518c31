// Libraries of many sizes drawn from a data set, each with tasks that it covers and tasks that it does not.
import { seededRandom, shuffled } from './data.mjs';

const SIZES = [1, 3, 6, 12, 30, 60, 100, 200, 500];
const DRAWS_PER_SIZE = 10;
const TASKS_PER_SCENE = 150;

/** The sources whose skills a task is labelled with. */
function sourcesOf(query, skillsById) {
  return query.gold.map((id) => skillsById.get(id).source);
}

/**
 * Gives `{library, asked}`, where each asked query has a `kind`: `covered`, `uncovered` or `chat`.
 * A task counts as uncovered only when the library has nothing from its skill's source, whose skills often overlap.
 */
export function* scenesOf({ skills, queries }) {
  const random = seededRandom(7);
  const skillsById = new Map(skills.map((skill) => [skill.id, skill]));
  const tasks = queries.filter(({ gold, set }) => gold.length > 0 && set !== 'model-labelled-parts');
  const chat = queries.filter(({ gold }) => gold.length === 0).map((query) => ({ ...query, kind: 'chat' }));
  const labelled = new Set(tasks.flatMap(({ gold }) => gold));
  const sources = [...new Set(tasks.flatMap((task) => sourcesOf(task, skillsById)))];
  const as = (kind) => (task) => ({ ...task, kind });
  yield { library: skills, asked: [...tasks.map(as('covered')), ...chat] };

  for (const size of SIZES.filter((count) => count < skills.length)) {
    for (let draw = 0; draw < DRAWS_PER_SIZE; draw++) {
      const inside = new Set(shuffled(sources, random).slice(0, Math.ceil(sources.length * (size > 50 ? 0.6 : 0.4))));
      const pool = shuffled(
        skills.filter(({ source }) => inside.has(source)),
        random,
      );
      const library = [
        ...pool.filter(({ id }) => labelled.has(id)),
        ...pool.filter(({ id }) => !labelled.has(id)),
      ].slice(0, size);
      const ids = new Set(library.map(({ id }) => id));
      const some = (list) => shuffled(list, random).slice(0, TASKS_PER_SCENE);
      const covered = tasks.filter(({ gold }) => gold.some((id) => ids.has(id)));
      const uncovered = tasks.filter((task) => !sourcesOf(task, skillsById).some((source) => inside.has(source)));
      yield {
        library,
        asked: [...some(covered).map(as('covered')), ...some(uncovered).map(as('uncovered')), ...some(chat)],
      };
    }
  }
}
