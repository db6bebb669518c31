import path from 'node:path';
import { followerOf } from '../../changes/renames.js';
import { isInside, realPath } from '../../files/paths.js';
import { worktreeOf } from '../../files/worktree.js';
import type { Context } from '../../store/context.js';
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
  for (const [id, record] of Object.entries(registry.skills)) {
    const { folder, markedAt, plugin, movedFrom } = record;
    if (!isMarked(record) || !folder || plugin || movedFrom) continue;
    foldersOf ??= followerOf(context, (skill) => skill.folder);
    const real = realPath(foldersOf(folder, markedAt).findLast(realPath) ?? folder);
    const present = real && idAt(locationOf(real, moves));
    if (!present || present in registry.skills) continue;
    delete registry.skills[id];
    registry.skills[present] = { ...record, folder: real, markedAt: context.now() };
  }
  return registry;
}

/** In a git worktree, a project's skill that has no record has the marks of its counterpart in the main checkout. */
export function inheritMarks({ cwd }: Context, registry: Registry): Registry {
  const marked = Object.values(registry.skills).filter(isMarked);
  const worktree = marked.length > 0 && worktreeOf(cwd);
  if (!worktree) return registry;
  const moves = movesIn(registry);
  for (const { folder, enabled, tags, pinned, placement, accepted, acceptedFiles } of marked) {
    if (!folder || !isInside(worktree.main, folder)) continue;
    const id = idAt(locationOf(path.join(worktree.root, path.relative(worktree.main, folder)), moves));
    registry.skills[id] ??= { enabled, tags, pinned, placement, accepted, acceptedFiles };
  }
  return registry;
}
