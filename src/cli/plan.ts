import type { Effect } from '../changes/preview.js';
import { isInside, shortPath } from '../files/paths.js';
import type { Context } from '../store/context.js';
import { count } from '../text/format.js';
import { style } from './terminal.js';

const SHOWN_PATHS = 40;
const SHOWN_LINES = 24;

const PAINT: Record<string, (text: string) => string> = { '+': style.green, '-': style.red, '@': style.cyan };

function diffLines(lines: readonly string[]): string[] {
  const painted = lines.slice(0, SHOWN_LINES).map((line) => {
    const sign = line.charAt(0);
    return `    ${(PAINT[sign] ?? style.dim)(`${sign} ${line.slice(1).replace(/^ (?=\S)/, sign === '@' ? '' : ' ')}`)}`;
  });
  const rest = lines.length - SHOWN_LINES;
  return rest > 0 ? [...painted, style.dim(`    and ${count(rest, 'more line')}; --json shows them all.`)] : painted;
}

/** A plan for people to read. Our own files are named without their contents, unless the plan came from a file. */
export function planLines(context: Context, effects: readonly Effect[], { whole = false } = {}): string[] {
  const shown = whole ? effects : effects.slice(0, SHOWN_PATHS);
  const lines = shown.flatMap(({ action, path, to, diff }) => [
    `  ${action} ${style.bold(shortPath(context, path))}${to ? ` to ${style.bold(shortPath(context, to))}` : ''}`,
    ...(isInside(context.home, path) && !whole ? [] : diffLines(diff())),
  ]);
  const rest = effects.length - shown.length;
  return rest > 0 ? [...lines, `  and ${count(rest, 'more file')}; --json shows them all.`] : lines;
}
