import { isDeepStrictEqual } from 'node:util';
import { isMapping, type Mapping } from '../files/data.js';
import { parseYaml, YAMLException } from '../files/yaml.js';
import { formatBytes } from '../text/format.js';
import { type Entry, PROSE_KEYS, type Repair, readEntry, repairEntry, TEXT_KEYS } from './entry-repair.js';
import { readEverydayYaml } from './everyday-yaml.js';
import type { Fault } from './fault.js';

export interface Frontmatter {
  /** The keys and values as their author meant them. */
  data: Mapping;
  faults: Fault[];
}

const MAX_FRONTMATTER_LENGTH = 64 * 1024;
/** Keys that we still honour in another letter case. */
const CASE_BLIND_KEYS = ['name', 'description', 'disable-model-invocation', 'when_to_use', 'triggers', 'tags'];

const KEY = String.raw`(?:"([^"\r\n]*)"|'([^'\r\n]*)'|([\p{L}\p{N}_$][\p{L}\p{N}_$./-]*))[ \t]*(?::(?!//)|：)`;
/** The indentation of a well-known key below a line that already has its value, where nothing can be nested. */
const ADRIFT = String.raw`(?=[ \t]+(?:name|description|license|allowed-tools|compatibility|argument-hint):\s)(?<=(?:^|[\r\n])[\w-]+: +(?:[^\s|>"'&#].*|"[^"\r\n]*")(?:\r\n?|\n))[ \t]+`;

const headsAt = (indent: string): RegExp => new RegExp(String.raw`(?<=^|[\r\n])(?:${indent}|${ADRIFT})${KEY}`, 'gu');
const HEADS = headsAt('');

/** Cuts the YAML between `start` and `end` into its top-level entries, whether or not they parse. */
export function splitEntries(text: string, { start, end }: { start: number; end: number }): Entry[] {
  const yaml = text.slice(start, end);
  const indent = /^([ \t]*)[^\s#]/m.exec(yaml)?.[1] ?? '';
  const heads = [...yaml.matchAll(indent ? headsAt(indent) : HEADS)];
  return heads.map((match, place) => {
    const lines = yaml.slice(match.index, heads[place + 1]?.index).split(/(?=\r\n|(?<!\r)\n|\r)/);
    // Blank lines and unindented comments after a value belong to no entry.
    while (/^[\r\n]+(?:#|\s*$)/.test(lines.at(-1) ?? '')) lines.pop();
    const key = match[1] ?? match[2] ?? match[3] ?? '';
    return {
      key,
      start: start + match.index,
      source: lines.join(''),
      isAdrift: /^[ \t]/.test(match[0].slice(indent.length)),
    };
  });
}

/** Whether YAML's reading of a frontmatter that parses may differ from what its author meant. */
function isSuspect(yaml: string, data: Mapping): boolean {
  const hasWrongType = (key: string): boolean => data[key] != null && typeof data[key] !== 'string';
  const hasWrongCase = (key: string): boolean =>
    key !== key.toLowerCase() && CASE_BLIND_KEYS.includes(key.toLowerCase());
  return (
    TEXT_KEYS.some(hasWrongType) ||
    Object.keys(data).some(hasWrongCase) ||
    (/[ \t]#/.test(yaml) && PROSE_KEYS.some((key) => key in data))
  );
}

function realigned(key: string, source: string): Repair {
  return { kind: 'yaml-invalid', message: `The "${key}" is indented further than the key above it.`, source };
}

/** Reads entry by entry, so that one bad value costs no other. */
function readEntries(text: string, entries: readonly Entry[], strict: Mapping | undefined): Frontmatter {
  const values = new Map(Object.entries(strict ?? {}));
  const seen = new Map<string, unknown>();
  const faults: Fault[] = [];
  for (const entry of entries) {
    const { start } = entry;
    const end = start + entry.source.length;
    const lowered = entry.key.toLowerCase();
    const key =
      CASE_BLIND_KEYS.includes(lowered) && !entries.some((other) => other.key === lowered) ? lowered : entry.key;
    // An alias has no meaning by itself, so a document that parses keeps its own reading of one.
    if (
      strict &&
      key === entry.key &&
      (!(TEXT_KEYS.includes(key) || PROSE_KEYS.includes(key)) || /^[^:]*:\s+\*/.test(entry.source))
    )
      continue;

    const named = (entry.isAdrift ? entry.source.trimStart() : entry.source).replace(entry.key, key);
    const repair = repairEntry({ key, start, source: named }) ?? (entry.isAdrift ? realigned(key, named) : undefined);
    const source = repair ? repair.source : named;
    const read = source === undefined ? undefined : readEntry(source);
    const value = read && 'value' in read ? read.value : undefined;
    const edit = source === undefined ? undefined : { start, end, text: source };
    if (seen.has(key)) {
      const lineEnd = /^(?:\r\n?|\n)?/.exec(text.slice(end, end + 2))?.[0] ?? '';
      const agrees = isDeepStrictEqual(seen.get(key), value);
      const message = `The key "${key}" appears twice${agrees ? '' : ' with different values; the last is used'}.`;
      faults.push({
        kind: 'key-repeated',
        offset: start,
        key,
        message,
        edit: agrees ? { start, end: end + lineEnd.length, text: '' } : undefined,
      });
    } else if (repair)
      faults.push({ kind: repair.kind, offset: start, key, message: repair.message, slip: repair.slip, edit });
    else if (key !== entry.key)
      faults.push({ kind: 'key-case', offset: start, key, message: `Hosts read "${key}", not "${entry.key}".`, edit });
    seen.set(key, value);
    values.delete(entry.key);
    if (value !== undefined) values.set(key, value);
  }
  return { data: Object.fromEntries(values), faults };
}

/** Reads the YAML between `start` and `end` as its author meant it, and says where that took more than a parser. */
export function readFrontmatter(text: string, span: { start: number; end: number }): Frontmatter {
  const yaml = text.slice(span.start, span.end);
  const refuse = (message: string): Frontmatter => ({
    data: {},
    faults: [{ kind: 'yaml-limit', offset: span.start, message }],
  });
  if (yaml.length > MAX_FRONTMATTER_LENGTH)
    return refuse(`The frontmatter is longer than ${formatBytes(MAX_FRONTMATTER_LENGTH)}.`);

  let complaint = { offset: span.start, reason: 'it does not hold keys and values' };
  try {
    const data = readEverydayYaml(yaml) ?? parseYaml(yaml) ?? {};
    // With no space after its colon, a key runs on to the next colon in its value.
    if (isMapping(data) && !Object.keys(data).some((key) => /^(?:name|description)[:：]/i.test(key)))
      return isSuspect(yaml, data) ? readEntries(text, splitEntries(text, span), data) : { data, faults: [] };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    if (/maxAliases|maxDepth/.test(error.reason)) return refuse(`The frontmatter is past a limit: ${error.reason}.`);
    complaint = { offset: span.start + (error.mark?.position ?? 0), reason: error.reason };
  }
  const read = readEntries(text, splitEntries(text, span), undefined);
  if (read.faults.length === 0) {
    read.faults.push({
      kind: 'yaml-invalid',
      offset: complaint.offset,
      message: `The frontmatter is not valid YAML: ${complaint.reason}.`,
    });
  }
  return read;
}
