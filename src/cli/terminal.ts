import type { Progress } from '../store/context.js';
import { formatNumber, shorten } from '../text/format.js';

const paint =
  (open: number, close: number) =>
  (text: string): string =>
    `\x1b[${open}m${text}\x1b[${close}m`;

/** Styles for any text that goes through `write`, which removes them where they are not wanted. */
export const style = {
  bold: paint(1, 22),
  dim: paint(2, 22),
  red: paint(31, 39),
  green: paint(32, 39),
  yellow: paint(33, 39),
  cyan: paint(36, 39),
};

// biome-ignore lint/suspicious/noControlCharactersInRegex: it finds our own escape codes
const OUR_STYLES = /(\x1b\[(?:1|2|22|31|32|33|36|39)m)/g;
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;
const PROGRESS_EVERY_MS = { terminal: 100, log: 3000 };
const BAR_WIDTH = 24;

/** Writes a line for people. Control characters from a skill or a transcript never reach the terminal. */
export function write(stream: NodeJS.WriteStream, text: string): void {
  const colours = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  const parts = text.replace(/\r\n?/g, '\n').split(OUR_STYLES);
  const safe = parts.map((part, place) => (place % 2 === 0 ? part.replace(CONTROLS, '\ufffd') : colours ? part : ''));
  stream.write(`${safe.join('')}\n`);
}

function widthOf(cell: string): number {
  return cell.replace(OUR_STYLES, '').replace(WIDE, '  ').length;
}

/** Lines of aligned columns, indented by two. With `fit`, the last column is cut to the width of the terminal. */
export function table(rows: readonly (readonly string[])[], { fit = false } = {}): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  const lines = rows.map((row) => {
    const lead = [
      '',
      ...row.slice(0, -1).map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell))),
      '',
    ].join('  ');
    const last = row.at(-1) ?? '';
    const room = Math.max(30, (process.stdout.columns || 120) - widthOf(lead));
    return (
      lead + (fit ? shorten(last, Math.floor((room * last.length) / Math.max(1, widthOf(last)))) : last)
    ).trimEnd();
  });
  return lines.join('\n');
}

const WAYS_TO_THE_REST = { '--all': '--all shows', '--json': '--json shows', report: 'the report has' };

/** The line that ends a list which was cut short, or none if nothing is hidden. */
export function moreLine(hidden: number, way: keyof typeof WAYS_TO_THE_REST, indent = '  '): string[] {
  return hidden > 0 ? [`${indent}and ${formatNumber(hidden)} more; ${WAYS_TO_THE_REST[way]} them all.`] : [];
}

/** Shows a bar on standard error in a terminal, and elsewhere a line every few seconds. Quick work shows nothing. */
export function progressBar(): Progress {
  const { stderr } = process;
  const interval = stderr.isTTY ? PROGRESS_EVERY_MS.terminal : PROGRESS_EVERY_MS.log;
  let shownAt: number | undefined;
  return (label, done, total) => {
    if (done >= total) {
      if (stderr.isTTY) stderr.write('\r\x1b[K');
      return;
    }
    shownAt ??= Date.now();
    if (Date.now() - shownAt < interval) return;
    shownAt = Date.now();
    const figures = `${formatNumber(done)} of ${formatNumber(total)}`;
    const bar = '█'.repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
    stderr.write(stderr.isTTY ? `\r\x1b[K${label} ${bar} ${figures}` : `${label}: ${figures}\n`);
  };
}
