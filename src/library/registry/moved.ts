import path from 'node:path';
import { followerOf, Renames } from '../../changes/renames.js';
import { RENAMES_FILE } from '../../changes/renames-file.js';
import { isInside, realPath } from '../../files/paths.js';
import { worktreeOf } from '../../files/worktree.js';
import type { Context } from '../../store/context.js';
import { statePath } from '../../store/state.js';
import { groupBy } from '../../text/tally.js';
import type { WatchedFiles } from '../config-files.js';
import { idAt, locationOf } from '../id.js';
import { isMarked, type Registry } from '../registry.js';
import { movesIn } from './effects.js';

/**
 * An id comes from a skill's real place. Where a link or a rename of ours leads from there to another, or the place has
 * another id since a rebound skill was forgotten, its marks go along.
 */
export function followMoves(context: Context, registry: Registry): Registry {
  const moves = movesIn(registry);
  let foldersOf: ReturnType<typeof followerOf> | undefined;
  const records = Object.entries(registry.skills);
  // A record whose marks were taken off keeps a worktree's skill from inheriting them. It yields to one that has marks.
  const cleared = records.filter(([, record]) => record.markedAt !== undefined && !isMarked(record));
  for (const [id, record] of [...records.filter(([, record]) => isMarked(record)), ...cleared]) {
    const { folder, markedAt, plugin, movedFrom } = record;
    if (!folder || plugin || movedFrom) continue;
    foldersOf ??= followerOf(context, (skill) => skill.folder);
    const real = realPath(foldersOf(folder, markedAt).findLast(realPath) ?? folder);
    const present = real && idAt(locationOf(real, moves));
    if (!present || present in registry.skills) continue;
    delete registry.skills[id];
    registry.skills[present] = { ...record, folder: real, markedAt: context.now() };
  }
  return registry;
}

/**
 * In a git worktree, a project's skill that has no record has the marks of its counterpart in the main checkout, even
 * if a fix has renamed either of them.
 */
export function inheritMarks(context: Context, files: WatchedFiles, registry: Registry): Registry {
  const marked = Object.values(registry.skills).filter(isMarked);
  const worktree = marked.length > 0 && worktreeOf(context.cwd);
  if (!worktree) return registry;
  const inMain = marked.flatMap(({ folder, enabled, tags, pinned, placement, accepted, acceptedFiles }) =>
    folder && isInside(worktree.main, folder)
      ? { folder, marks: { enabled, tags, pinned, placement, accepted, acceptedFiles } }
      : [],
  );
  if (inMain.length === 0) return registry;
  files.watch(statePath(context, { name: RENAMES_FILE }));
  const renames = new Renames(context);
  const givenUp = groupBy(
    renames.former.map(({ folder }) => folder).filter((folder) => isInside(worktree.main, folder)),
    (folder) => renames.presentFolder(folder),
  );
  const earlier = inMain.flatMap(({ folder, marks }) =>
    (givenUp.get(folder) ?? []).map((old) => ({ folder: old, marks })),
  );
  const moves = movesIn(registry);
  for (const { folder, marks } of [...inMain, ...earlier]) {
    const counterpart = renames.presentFolder(path.join(worktree.root, path.relative(worktree.main, folder)));
    registry.skills[idAt(locationOf(counterpart, moves))] ??= { ...marks };
  }
  return registry;
}
