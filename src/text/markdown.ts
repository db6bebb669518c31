import { oneLine } from './format.js';

const longestTicks = (text: string): number => Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length));

/** Users' text as a block of code, whatever it holds. */
export function codeBlock(text: string): string {
  const fence = '`'.repeat(Math.max(3, 1 + longestTicks(text)));
  return [fence, text, fence].join('\n');
}

/** Users' text as a code span, whatever it holds. */
export function code(text: string): string {
  const line = oneLine(text);
  const fence = '`'.repeat(1 + longestTicks(line));
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `\`${line}\``;
}

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join('\n');

export const numbered = (items: readonly string[]): string =>
  items
    .map((item, place) => `${place + 1}. ${item.replace(/\n(?=.)/g, `\n${' '.repeat(`${place + 1}. `.length)}`)}`)
    .join('\n');

/** Blocks with an empty line between them. Those that are empty are left out. */
export const blocks = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');
