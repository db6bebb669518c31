import { realPath } from '../../files/paths.js';
import { idAt } from '../id.js';
import type { Registry } from '../registry.js';

/** An id comes from a skill's real place. Where a link now leads from that place to another, its marks go along. */
export function followLinks(registry: Registry): Registry {
  for (const [id, record] of Object.entries(registry.skills)) {
    const { name: _name, source: _source, folder, ...marks } = record;
    const isMarked = Object.values(marks)
      .flat()
      .some((mark) => mark !== undefined);
    const real = isMarked && folder && id === idAt(folder) && realPath(folder);
    if (!real || real === folder || idAt(real) in registry.skills) continue;
    delete registry.skills[id];
    registry.skills[idAt(real)] = { ...record, folder: real };
  }
  return registry;
}
