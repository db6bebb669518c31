import { followerOf } from '../../changes/renames.js';
import { realPath } from '../../files/paths.js';
import type { Context } from '../../store/context.js';
import { idAt } from '../id.js';
import { isMarked, type Registry } from '../registry.js';

/** An id comes from a skill's real place. Where a link or a rename of ours leads from there to another, its marks go along. */
export function followMoves(context: Context, registry: Registry): Registry {
  let foldersOf: ReturnType<typeof followerOf> | undefined;
  const renamed = (gone: string): string | undefined => {
    foldersOf ??= followerOf(context, ({ folder }) => folder);
    return foldersOf(gone).findLast(realPath);
  };
  for (const [id, record] of Object.entries(registry.skills)) {
    const { folder } = record;
    const real = isMarked(record) && folder && id === idAt(folder) && (realPath(folder) ?? renamed(folder));
    if (!real || real === folder || idAt(real) in registry.skills) continue;
    delete registry.skills[id];
    registry.skills[idAt(real)] = { ...record, folder: real };
  }
  return registry;
}
