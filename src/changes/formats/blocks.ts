// A file of plain text, seen as a mapping from the name of each managed block to its text.
import type { Mapping } from '../../files/data.js';
import { lineEndOf } from '../../text/edits.js';
import { conflict } from '../content.js';
import type { Rewriter } from './difference.js';

const LINE_END = String.raw`(?:\r\n|\n|\r(?!\n))`;
const BLOCK = new RegExp(
  String.raw`(${LINE_END})?^<!-- ([\w-]+):begin -->${LINE_END}([\s\S]*?)${LINE_END}<!-- \2:end -->(?:${LINE_END}|$)`,
  'gm',
);

function blockText(name: string, body: string): string {
  return `<!-- ${name}:begin -->\n${body}\n<!-- ${name}:end -->\n`;
}

export function parseBlocks(text: string, file: string, names: readonly string[]): Mapping {
  const blocks = [...text.matchAll(BLOCK)].map(([, , name, body]) => [name, body?.replace(/\r\n?/g, '\n')]);
  const rest = text.replace(BLOCK, '');
  const broken = names.find((name) => rest.includes(`<!-- ${name}:`));
  if (broken) throw conflict(file, `has half of a "${broken}" block`);
  return Object.fromEntries(blocks);
}

export const withoutBlock = (text: string, name: string): string =>
  text.replace(BLOCK, (whole, gap = '', found: string) => (found === name ? gap : whole));

export const rewriteBlocks: Rewriter = (text, before, after) => [
  () => {
    const lineEnd = lineEndOf(text);
    const print = (name: string): string => blockText(name, String(after[name])).replaceAll('\n', lineEnd);
    const kept = text.replace(BLOCK, (whole, gap = '', name: string) => {
      if (after[name] === before[name]) return whole;
      return Object.hasOwn(after, name) ? gap + print(name) : '';
    });
    const added = Object.keys(after).filter((name) => !Object.hasOwn(before, name));
    return [...(kept ? [kept] : []), ...added.map(print)].join(lineEnd);
  },
];
