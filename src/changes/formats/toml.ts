// toml-patch writes a new table as dotted keys under a neighbour's comment, so whole tables are handled as text here.
import { patch } from '@decimalturn/toml-patch';
import { parse, stringify } from 'smol-toml';
import { isMapping, type Mapping } from '../../files/data.js';
import { lineEndOf } from '../../text/edits.js';
import { differences, type Key, type Rewriter } from './difference.js';

/** A table's header and lines, with the blank line above them. The comments that follow are a section of their own. */
interface Section {
  text: string;
  /** With its place, for an item of a list of tables. */
  keys?: Key[];
}

const HEADER = /^[ \t]*\[\[?[ \t]*[\w"'-][^\n]*?\]\]?[ \t]*(?:#.*)?\r?$/;

function keysOf(header: string, counts: Map<string, number>): Key[] {
  const keys: Key[] = [];
  let node: unknown = parse(header.trim());
  for (let [entry] = Object.entries(node as Mapping); entry; [entry] = Object.entries(node as Mapping)) {
    keys.push(entry[0]);
    node = entry[1];
    const list = JSON.stringify(keys);
    if (Array.isArray(node)) {
      counts.set(list, (counts.get(list) ?? -1) + 1);
      node = {};
    }
    keys.push(...[counts.get(list) ?? []].flat());
  }
  return keys;
}

function sectionsOf(text: string): Section[] {
  const sections: Section[] = [{ text: '', keys: [] }];
  const counts = new Map<string, number>();
  let loose: string[] = [];
  for (const line of text.match(/.*\r?\n|.+$/g) ?? []) {
    if (/^\s*(?:#|$)/.test(line)) {
      loose.push(line);
      continue;
    }
    if (HEADER.test(line.trimEnd())) {
      const gap = loose.at(-1)?.trim() === '' ? loose.splice(-1) : [];
      sections.push({ text: loose.join('') }, { text: gap.join('') + line, keys: keysOf(line, counts) });
    } else (sections.at(-1) as Section).text += loose.join('') + line;
    loose = [];
  }
  return [...sections, { text: loose.join('') }];
}

const isTables = (value: unknown): boolean =>
  isMapping(value) || (Array.isArray(value) && value.length > 0 && value.every(isMapping));

const nest = (keys: readonly Key[], value: unknown): Mapping =>
  keys.reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value) as Mapping;

function editTables(original: string, before: Mapping, after: Mapping): string {
  const lineEnd = lineEndOf(original);
  const isUnterminated = /[^\n]$/.test(original);
  const print = (data: Mapping): string => `${stringify(data).trim()}\n`.replaceAll('\n', lineEnd);
  const sections = sectionsOf(isUnterminated ? original + lineEnd : original);
  const gone = new Set<string>();
  const appended: string[] = [];
  for (const { keys, removed, replaced, added } of differences(before, after)) {
    const own = sections.find((section) => JSON.stringify(section.keys) === JSON.stringify(keys));
    for (const key of [...removed, ...replaced.keys()]) {
      gone.add(JSON.stringify([...keys, key]));
      if (own)
        own.text = own.text.replace(/^[ \t]*"?([\w-]+)"?[ \t]*=.*\r?\n/gm, (line, name) => (name === key ? '' : line));
    }
    for (const [key = 0, value] of [...replaced, ...added]) {
      if (own && !isTables(value)) own.text += print({ [key]: value });
      else appended.push(print(nest([...keys, key], value)));
    }
  }
  const isGone = ({ keys = [] }: Section): boolean =>
    keys.some((_, place) => gone.has(JSON.stringify(keys.slice(0, place + 1))));
  const rest = sections.map((section) => (isGone(section) ? '' : section.text)).join('');
  const text = [...(rest ? [rest] : []), ...appended].join(lineEnd);
  return isUnterminated ? text.replace(/\r?\n$/, '') : text;
}

export const rewriteToml: Rewriter = (text, before, after) => [
  () => editTables(text, before, after),
  () => patch(text, after, { trailingComma: false }),
];
