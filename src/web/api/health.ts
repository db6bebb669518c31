import { GRAVE_KINDS } from '../../upkeep/doctor/ailment.js';
import { examine } from '../../upkeep/doctor/examine.js';
import type { Desk } from './desk.js';

export async function health(desk: Desk) {
  const library = desk.library();
  const { hosts: _, problems, fixable, ...rest } = await examine(desk.context, { library });
  const ids = new Map(library.skills.map(({ path, id }) => [path, id]));
  const kinds = [...new Set(problems.map(({ kind }) => kind))];
  return {
    ...rest,
    fixable: fixable.length,
    ailments: kinds.map((kind) => ({
      kind,
      isGrave: GRAVE_KINDS.includes(kind),
      problems: problems
        .filter((problem) => problem.kind === kind)
        .map(({ message, remedy, paths: [file = ''] }) => ({ message, hint: remedy, id: ids.get(file) })),
    })),
  };
}
