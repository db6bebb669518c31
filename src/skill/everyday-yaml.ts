// Nine frontmatters in ten use a small corner of YAML, which this reads six times as quickly as a full parser.
// It never judges: at anything else, valid or not, it gives up and the parser decides.
import type { Mapping } from '../files/data.js';

// biome-ignore lint/suspicious/noControlCharactersInRegex: YAML treats each of these specially
const UNUSUAL_CHARACTER = /[\0-\t\v-\x1f\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]/;
const KEY_LINE = /^( *)([A-Za-z][\w-]{0,63}):(?: +|$)/;
const RESERVED = /^(?:true|false|null)$/i;
/** A letter comes first, or digits that go on in a way that no number does. */
const BARE = /^(?:[A-Za-z\u00c0-\uffff]|\d+(?:\.\d+\.\d|-[\da-z]|[a-df-np-wyz](?![01])))/;
const QUOTED = /^(?:"([^"\\]*(?:\\"[^"\\]*)*)"|'([^']*(?:''[^']*)*)')$/;
const MAX_DEPTH = 4;

/** -1 for a blank line. */
function indentOf(line: string): number {
  let indent = 0;
  while (indent < line.length && line.charCodeAt(indent) === 0x20) indent++;
  return indent < line.length ? indent : -1;
}

function scalar(text: string): string | boolean | undefined {
  if (BARE.test(text)) {
    if (RESERVED.test(text)) return text === 'true' || (text === 'false' ? false : undefined);
    return /: | #|:$/.test(text) ? undefined : text;
  }
  const [, double, single] = QUOTED.exec(text) ?? [];
  return double?.replaceAll('\\"', '"') ?? single?.replaceAll("''", "'");
}

const allOrNothing = <T>(items: (T | undefined)[]): T[] | undefined =>
  items.includes(undefined) ? undefined : (items as T[]);
const withoutSpaces = (text: string): string => (text.endsWith(' ') ? text.replace(/(?<! ) +$/, '') : text);

/** A value from the text after its key and the lines under it, which all share one indentation or are a mapping. */
function valueFrom(head: string, under: readonly string[], depth: number): unknown {
  const [first] = under;
  if (first === undefined) {
    const items = /^\[([^[\]{}:#]+)\]$/.exec(head)?.[1];
    return items
      ? allOrNothing(items.split(',').map((item) => scalar(withoutSpaces(item.slice(indentOf(item))))))
      : scalar(head);
  }
  const indent = indentOf(first);
  if (head === '' && KEY_LINE.test(first)) return depth < MAX_DEPTH ? mappingOf(under, indent, depth + 1) : undefined;
  if (under.some((line) => indentOf(line) !== indent)) return undefined;
  const lines = under.map((line) => line.slice(indent));
  if (head === '' && first.startsWith('- ', indent))
    return allOrNothing(
      lines.map((line) => (line.startsWith('- ') ? scalar(withoutSpaces(line.slice(2))) : undefined)),
    );
  if (/^[|>]-?$/.test(head)) return lines.join(head.startsWith('|') ? '\n' : ' ') + (head.endsWith('-') ? '' : '\n');
  const isRunOn = (BARE.test(head) || /^["']./.test(head)) && !lines.some((line) => /^[#-]/.test(line));
  return isRunOn ? scalar([head, ...lines.map(withoutSpaces)].join(' ')) : undefined;
}

function mappingOf(lines: readonly string[], indent: number, depth: number): Mapping | undefined {
  const data: Mapping = {};
  for (let place = 0; place < lines.length; ) {
    const line = lines[place++] as string;
    const [head = '', spaces, key = ''] = KEY_LINE.exec(line) ?? [];
    if (spaces?.length !== indent || RESERVED.test(key) || key in data) return undefined;
    const start = place;
    // A list may stand at its key's own indentation.
    const isUnder = (next: string): boolean =>
      indentOf(next) > indent || (head === line && indentOf(next) === indent && next.startsWith('- ', indent));
    while (place < lines.length && isUnder(lines[place] as string)) place++;
    const value = valueFrom(withoutSpaces(line.slice(head.length)), lines.slice(start, place), depth);
    if (value === undefined) return undefined;
    data[key] = value;
  }
  return data;
}

/** What a YAML parser would make of whole lines of text, or undefined where only a parser can tell. */
export function readEverydayYaml(yaml: string): Mapping | undefined {
  const text = yaml.replaceAll('\r\n', '\n');
  if (!text.endsWith('\n') || UNUSUAL_CHARACTER.test(text)) return undefined;
  return mappingOf(text.slice(0, -1).split('\n'), 0, 0);
}
