/** 12345 as `12,345`, without the start-up cost of `Intl`. */
export function formatNumber(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** `1 skill`, `2,000 skills`. */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? noun : plural}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return count(bytes, 'byte');
  if (bytes < 2 ** 20) return `${formatNumber(bytes / 1024)} KB`;
  const [unit, size] = bytes < 2 ** 30 ? ['MB', 2 ** 20] : ['GB', 2 ** 30];
  return `${Number((bytes / size).toFixed(1))} ${unit}`;
}

/** The text on one line, with each run of white space as one space. */
export function oneLine(text: string): string {
  // A lone space is passed over, so that most lines are not built anew.
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

/** The text on one line of at most `length` characters, ending in an ellipsis if it was cut. */
export function shorten(text: string, length: number): string {
  const line = oneLine(text);
  if (line.length <= length) return line;
  const kept = line.slice(0, Math.max(0, length - 1)).replace(/[\ud800-\udbff]$/, '');
  const lastSpace = kept.lastIndexOf(' ');
  return `${lastSpace > length * 0.7 ? kept.slice(0, lastSpace) : kept}…`;
}

/** `a`, `a and b`, `a, b and c`. */
export function listOf(items: readonly string[], conjunction = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

const MAX_NAMED = 5;

/** A list that names five at most: `a, b, c, d, e and 2 more`. */
export function firstFewOf(items: readonly string[]): string {
  const rest = items.length - MAX_NAMED;
  return listOf(rest > 0 ? [...items.slice(0, MAX_NAMED), `${formatNumber(rest)} more`] : items);
}

/** 0.25 as `25%`, and no share as `-`. */
export const percent = (share: number | null | undefined): string =>
  share == null ? '-' : `${Math.round(share * 100)}%`;

/** The text of a JSON file that people may read. */
export const jsonText = (data: unknown): string => `${JSON.stringify(data, null, 2)}\n`;

/** JSON in plain ASCII. For thousands of objects, storing this loads twice as fast as storing the objects. */
export function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\x7f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
