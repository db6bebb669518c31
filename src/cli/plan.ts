import type { Effect } from '../changes/preview.js';
import { isInside, shortPath } from '../files/paths.js';
import type { Context } from '../store/context.js';
import { count } from '../text/format.js';
import { moreLine, style } from './terminal.js';

const SHOWN_PATHS = 40;
const SHOWN_LINES = 20;

const PAINT: Record<string, (text: string) => string> = { '+': style.green, '-': style.red, '@': style.cyan };

function diffLines(lines: readonly string[], limit: number): string[] {
  const painted = lines.slice(0, limit).map((line) => {
    const sign = line.charAt(0);
    return `    ${(PAINT[sign] ?? style.dim)(sign === '@' ? line : `${sign} ${line.slice(1)}`)}`;
  });
  return [...painted, ...moreLine(lines.length - limit, '--json', '    ').map(style.dim)];
}

export interface Extent {
  /** Cut nothing short. With `theirs`, our own files are still only counted. */
  whole?: boolean | 'theirs';
}

/** A plan for people to read. By default it is cut short, and our own files are only counted. */
export function planLines(context: Context, effects: readonly Effect[], { whole }: Extent = {}): string[] {
  const isOurs = ({ path, to }: Effect): boolean => whole !== true && !to && isInside(context.home, path);
  const theirs = effects.filter((effect) => !isOurs(effect));
  const shown = whole ? theirs : theirs.slice(0, SHOWN_PATHS);
  const name = (file: string): string => style.bold(shortPath(context, file));
  const [more, ours] = [theirs.length - shown.length, new Set(effects.filter(isOurs).map(({ path }) => path)).size];
  return [
    ...shown.flatMap(({ action, path, to, diff }) => [
      `  ${action} ${name(path)}${to ? ` to ${name(to)}` : ''}`,
      ...diffLines(diff(), whole ? Number.POSITIVE_INFINITY : SHOWN_LINES),
    ]),
    ...moreLine(more, '--json'),
    ...(ours > 0
      ? [style.dim(`  update ${count(ours, 'file')} of Skillwright's own, in ${shortPath(context, context.home)}`)]
      : []),
  ];
}
