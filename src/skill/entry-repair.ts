import { isMapping } from '../files/data.js';
import { parseYaml, YAMLException } from '../files/yaml.js';
import type { FaultKind, Slip } from './fault.js';

/** One top-level key of the frontmatter with all the lines of its value, without the last line end. */
export interface Entry {
  key: string;
  start: number;
  source: string;
  /** It is indented further than the other keys, by mistake. */
  isAdrift?: boolean;
}

export interface Repair {
  kind: FaultKind;
  message: string;
  slip?: Slip;
  /** The entry as it should be written. Absent where no reading of it is safe. */
  source?: string;
}

/** Keys whose value is text, whatever YAML makes of it. */
export const TEXT_KEYS: readonly string[] = ['name', 'description', 'argument-hint'];
/** Keys that hold sentences, where a hash is more often a word than a comment. */
export const PROSE_KEYS: readonly string[] = ['description', 'when_to_use'];

const HEAD = /^([ \t]*(?:"[^"\r\n]*"|'[^'\r\n]*'|[^:：\r\n]+?))[ \t]*[:：]/;
const LINE_END = /\r\n?|\n/;
const QUOTE_PAIRS = /^(?:"([\s\S]*)"|'([\s\S]*)')$/;

/** The value that the source gives its only key, or the parser's complaint. */
export function readEntry(source: string): { value: unknown } | { reason: string } {
  try {
    const data = parseYaml(source);
    return isMapping(data) ? { value: Object.values(data)[0] } : { reason: 'expected a key, a colon and a space' };
  } catch (error) {
    if (error instanceof YAMLException) return { reason: error.reason };
    throw error;
  }
}

/** Joins lines as YAML folds them: a line break is a space, and a blank line a line break. */
function fold(value: string): string {
  const lines = value.trim().split(LINE_END);
  return lines
    .map((line) => line.trim())
    .join('\n')
    .replace(/\n(\n*)/g, (_, blank: string) => blank || ' ');
}

/** Quote marks around the whole value were meant as YAML's, unless they open and close two separate phrases. */
function unquote(value: string): string {
  const [, double, single] = QUOTE_PAIRS.exec(value) ?? [];
  if (double !== undefined && !/^[^"]*[^\s"\\(:]"\s/.test(double)) return double.replace(/\\(["\\])/g, '$1');
  if (single !== undefined && !/^[^']*[^\s's]'\s/.test(single)) return single.replaceAll("''", "'");
  return value;
}

/** The text in double quotes. YAML takes JSON's escapes, and needs a few more. */
export function yamlString(text: string): string {
  const asEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, asEscape);
}

/** The value as the text that its author typed, in a form that YAML cannot misread. */
function quoteValue(value: string): string {
  return yamlString(unquote(fold(value)));
}

function quoteListItems(value: string): string | undefined {
  const inner = /^\[([^[\]]*)\]$/.exec(value.trim())?.[1];
  const items = inner?.match(/\s*(?:"[^"]*"|'[^']*')\s*(?=,|$)|[^,]+/g)?.map((item) => item.trim());
  const quoted = items?.filter(Boolean).map((item) => ('value' in readEntry(`a: [${item}]`) ? item : quoteValue(item)));
  return quoted && `[${quoted.join(', ')}]`;
}

/** Quotes the faulty lines of a nested mapping or list one by one. */
function quoteNestedLines(value: string): string {
  return value.replace(/^([ \t]*(?:- +)?[\w.-]+: +|[ \t]*- +)(\S.*)$/gm, (line, head: string, rest: string) =>
    'value' in readEntry(line) ? line : head + quoteValue(rest),
  );
}

/** Ways to write a value that does not parse, the least drastic first. */
function rewrites(key: string, value: string): string[] {
  const spaced = value.replace(/(?<=[\r\n])[ \t\u00a0\u3000]+/g, (indent) =>
    indent.replace(/[\t\u3000]/g, '  ').replaceAll('\u00a0', ' '),
  );
  const opened = spaced.replace(/^[\u00a0\u3000]?(?![ \t\r\n])/, ' ');
  const block = /^\s*[|>][+-]?[ \t]*[\r\n]/.exec(opened)?.[0];
  if (block)
    return [opened, block.slice(0, -1) + opened.slice(block.length - 1).replace(/(?<=[\r\n])[ \t]*(?=\S)/g, '  ')];
  // Text on the line of a block's sign was meant as the block's first line.
  const quoted = ` ${quoteValue(value.replace(/^[ \t]*[|>][+-]? (?=\S)/, ''))}`;
  if (PROSE_KEYS.includes(key)) return [opened, quoted];
  // Only sentences run on into an unindented line. Elsewhere such a line is a stray, and no part of the value.
  if (/[\r\n](?!- )\S/.test(opened)) return [opened];
  if (TEXT_KEYS.includes(key)) return [opened, quoted];
  if (/^[ \t]*[\r\n]\s*(?:- |[\w.-]+:\s)/.test(opened)) return [opened, quoteNestedLines(opened)];
  const list = quoteListItems(value);
  return [opened, ...(list ? [` ${list}`] : []), quoted];
}

/** A hash that starts a word is text. One that stands alone is a comment only after a full stop or a wide gap. */
function isCutByComment(value: string): boolean {
  return (
    !/^\s*(?:["'|>]|#\s)/.test(value) &&
    /[ \t]#\S|[^\s.!?。][ \t]#\s/.test(value.split(/(?:[.!?。]|[ \t])[ \t]#\s/)[0] ?? '')
  );
}

function valueRepair(key: string, head: string, typed: string, value: unknown): Repair | undefined {
  const isList = Array.isArray(value) && !TEXT_KEYS.includes(key);
  if (PROSE_KEYS.includes(key) && !isList && isCutByComment(typed)) {
    const message = `YAML reads the "${key}" from " #" onwards as a comment, so hosts lose that text.`;
    return { kind: 'text-cut-by-comment', message, source: `${head}: ${quoteValue(typed)}` };
  }
  if (TEXT_KEYS.includes(key) && value !== null && typeof value !== 'string') {
    const [, text = '', comment = ''] = /^([\s\S]*?)((?<![ \t])[ \t]+#.*)?$/.exec(typed) ?? [];
    const message = `YAML reads the "${key}" as ${Array.isArray(value) ? 'a list' : isMapping(value) ? 'a mapping' : `a ${typeof value}`}, not as text.`;
    return { kind: 'value-not-text', message, source: `${head}: ${quoteValue(text)}${comment}` };
  }
  return undefined;
}

function slipIn(typed: string): Slip | undefined {
  if (/^ +[^\s"'|>*&!%[{@`][^\r\n]*$/.test(typed) && /:(?: |$)/.test(typed)) return 'bare-colon';
  if (/^ +[[{@`][^\r\n]*$/.test(typed)) return 'bare-sign';
  return /[\r\n]\t/.test(typed) ? 'tabs' : undefined;
}

/** For the commonest slips the parser blames the indentation, which misleads. */
function plainReason(typed: string): string | undefined {
  if (slipIn(typed) === 'bare-colon') return 'it holds a colon before a space, and is not in quotes';
  if (/^ +(?:"[^"\r\n]*"|'[^'\r\n]*')[ \t]*[^\s#]/.test(typed)) return 'text follows the quote mark that closes it';
  return /^ +\[[^\]\r\n]*\][ \t]*[^\s#]/.test(typed) ? 'text follows the bracket that closes it' : undefined;
}

/** What is wrong with the entry, if anything, and how its author must have meant it. */
export function repairEntry({ key, source }: Entry): Repair | undefined {
  const [whole = '', head = ''] = HEAD.exec(source) ?? [];
  const typed = source.slice(whole.length);
  const read = readEntry(source);
  if ('value' in read && /^:(?:[ \t\r\n]|$)/.test(source.slice(whole.length - 1)))
    return valueRepair(key, head, typed, read.value);

  const reason = 'reason' in read ? (plainReason(typed) ?? read.reason) : 'expected a colon and a space after the key';
  const fault = {
    kind: 'yaml-invalid',
    message: `The "${key}" is not valid YAML: ${reason}.`,
    slip: slipIn(typed),
  } as const;
  if (/^(?:<{7}|={7}|>{7})/m.test(typed))
    return { kind: 'yaml-invalid', message: 'The frontmatter holds the markers of an unfinished merge.' };
  for (const value of rewrites(key, typed)) {
    const again = readEntry(`${head}:${value}`);
    if ('value' in again)
      return { ...fault, source: valueRepair(key, head, value, again.value)?.source ?? `${head}:${value}` };
  }
  return fault;
}
