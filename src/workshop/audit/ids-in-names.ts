// Which requirements a test names.
import type { Book } from '../book.js';
import { CHARTER_PARTS } from '../requirements/charter.js';
import { keyOf } from '../requirements/requirement.js';

const WORD = new RegExp(`[\\p{L}\\p{N}]+(?:[._-][\\p{L}\\p{N}]+)*(?::(?:\\d+|${CHARTER_PARTS.join('|')}))?`, 'gu');
/** Where a word of a name in camel case ends. */
const HUMP = /(?<=[a-z\d])(?=[A-Z])/;
const LEADS_TO_ID = /^(?:tests?|it|spec|req|requirements?|covers|verifies|and)$/i;
const LONGEST_RUN = 3;

/** The ids in one part of a name, such as `test_REQ_12_empty` or `testR8Bad`, where `_` may stand for `-`. */
function idsIn(part: string, isKnown: (id: string) => boolean): string[] {
  const spelled = part.split(/[_-]/);
  const pieces = spelled.flatMap((piece) => (isKnown(piece) ? piece : piece.split(HUMP)));
  const ids: string[] = [];
  let afterId = 0;
  for (const [from, piece] of pieces.entries()) {
    for (let to = Math.min(from + LONGEST_RUN, pieces.length); to > from; to--) {
      const run = pieces.slice(from, to).join('-');
      if (!/\p{L}/u.test(run) || !isKnown(run)) continue;
      // Among other words it may be one itself, as in `upload_to_r2_bucket`, unless capitals of its own set it off.
      const isSetOff = to > from + 1 || (/\p{Lu}/u.test(piece) && spelled.includes(piece));
      const isAtEdge = from === afterId || to === pieces.length || LEADS_TO_ID.test(pieces[from - 1] ?? '');
      if (!isSetOff && !isAtEdge) continue;
      ids.push(run);
      afterId = to;
    }
  }
  return ids;
}

/** Gives a function that finds the known ids in a test's name. */
export function idFinder({ state }: Book): (name: string) => string[] {
  const known = new Set([...state.requirements.keys(), ...[...state.adoptions.keys()].map(keyOf)]);
  return (name) =>
    (name.replace(/_+/g, '_').match(WORD) ?? []).flatMap((word) => {
      const [stem = '', condition] = word.split(':');
      const ids = stem.split(/\.(?!\d)/).flatMap((part) => idsIn(part, (id) => known.has(keyOf(id))));
      return [...new Set(ids)].map((id) => (condition ? `${id}:${condition}` : id));
    });
}
