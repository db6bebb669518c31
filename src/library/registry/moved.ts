import { realPath } from '../../files/paths.js';
import { idAt } from '../id.js';
import { isMarked, type Registry } from '../registry.js';

/** An id comes from a skill's real place. Where a link now leads from that place to another, its marks go along. */
export function followLinks(registry: Registry): Registry {
  for (const [id, record] of Object.entries(registry.skills)) {
    const { folder } = record;
    const real = isMarked(record) && folder && id === idAt(folder) && realPath(folder);
    if (!real || real === folder || idAt(real) in registry.skills) continue;
    delete registry.skills[id];
    registry.skills[idAt(real)] = { ...record, folder: real };
  }
  return registry;
}
