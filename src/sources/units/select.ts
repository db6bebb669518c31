import { isInside } from '../../files/paths.js';
import type { Context } from '../../store/context.js';
import { SkillwrightError } from '../../store/errors.js';
import { listOf } from '../../text/format.js';
import { fitsPattern } from '../../text/glob.js';
import { absolutePath } from '../walk.js';

interface Named {
  id: string;
  name: string;
  path: string;
}

export const isPattern = (selector: string): boolean => selector.includes('*');

function byPattern<Item extends Named>(context: Context, items: readonly Item[], pattern: string): Item[] {
  const [lowered, absolute] = [pattern.toLowerCase().replaceAll('**/', '*'), absolutePath(context, pattern)];
  // A pattern may begin at any folder of the name.
  const fits = (name: string): boolean => fitsPattern(lowered, name) || fitsPattern(`*/${lowered}`, name);
  return items.filter(({ name, path }) => fits(name.toLowerCase()) || fitsPattern(absolute, path));
}

function byName<Item extends Named>(context: Context, items: readonly Item[], selector: string): Item[] {
  const place = absolutePath(context, selector);
  const exact = items.filter(({ id, path }) => id === selector || path === place);
  if (exact.length > 0) return exact;
  const ending = `/${selector.replace(/\/$/, '')}`;
  const named = items.filter(({ name }) => `/${name}`.endsWith(ending));
  if (named.length <= 1) return named.length === 1 ? named : items.filter(({ path }) => isInside(place, path));
  throw new SkillwrightError({
    code: 'ambiguous_unit',
    message: `${selector} could be ${listOf(
      named.slice(0, 5).map(({ id, path }) => `${id} (${path})`),
      'or',
    )}.`,
    hint: 'Give its id or its path.',
  });
}

/** What an id, a path, a name, a folder above, or a pattern with `*` stands for. Standing for nothing is an error. */
export function selectFrom<Item extends Named>(context: Context, items: readonly Item[], selector: string): Item[] {
  const chosen = (isPattern(selector) ? byPattern : byName)(context, items, selector);
  if (chosen.length > 0) return chosen;
  const around = items.find(({ path }) => isInside(path, absolutePath(context, selector)));
  throw new SkillwrightError({
    code: 'unit_not_found',
    message: around
      ? `${selector} is a part of the project ${around.name}.`
      : `No unit or listed skill fits ${selector}.`,
    hint: around
      ? 'Name the project.'
      : 'See them with `skillwright source assess`, after `skillwright source add PATH`.',
  });
}
