// Transcripts drift and are too large for a schema, so decoders read each field for what it turns out to be.
import type { Action, Call, Outcome } from './events.js';

export type Fields = Readonly<Record<string, unknown>>;

/** For each tool of a host that we know: what it does, and the keys of its input that may hold its target. */
export type ToolTable = Readonly<Record<string, readonly [Action, ...string[]]>>;

export const NO_FIELDS: Fields = {};
// Read as seconds this is the year 5138, and as milliseconds 1973.
const LARGEST_SECONDS = 1e11;
const LARGEST_TIME = LARGEST_SECONDS * 1000;
const STATUS_LINE_SEARCH = 400;

export function fields(value: unknown): Fields {
  return value && typeof value === 'object' && !Array.isArray(value) ? (value as Fields) : NO_FIELDS;
}

export function listOfFields(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fields) : [];
}

export function text(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function amount(value: unknown): number {
  return typeof value === 'number' ? value : 0;
}

/** The value that a string of JSON holds. Anything else comes back as it is. */
export function unwrapJson(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** A message's content as text, whether it is a string or parts with `text`. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content;
  const parts = (Array.isArray(content) ? content : [content]).map((part) => text(part) || text(fields(part).text));
  return parts.filter(Boolean).join('\n');
}

/** Milliseconds since the epoch, from ISO 8601, seconds or milliseconds. */
export function timeOf(value: unknown): number | undefined {
  const time =
    typeof value === 'number'
      ? Math.round(value < LARGEST_SECONDS ? value * 1000 : value)
      : Date.parse(/^\d{4}-\d\d-\d\d/.test(text(value)) ? text(value) : '');
  return time > 0 && time < LARGEST_TIME ? time : undefined;
}

export function callOf(tools: ToolTable, tool: string, input: unknown): Call {
  const [action = 'other', ...keys] = (Object.hasOwn(tools, tool) && tools[tool]) || [];
  const target = keys.map((key) => fields(input)[key]).find(Boolean);
  return { tool, action, target: action === 'shell' ? commandOf(target) : text(target), input };
}

/** A command as one string. Given as `[shell, '-lc', script]`, it is the script. */
export function commandOf(command: unknown): string {
  if (!Array.isArray(command)) return text(command);
  return /^(?:-l?c|-command|\/c)$/i.test(text(command.at(-2))) ? text(command.at(-1)) : command.map(text).join(' ');
}

/** The outcome that a host wrote into the first or last lines of a command's output, in a line of this pattern. */
export function outcomeOfStatusLine(output: string, pattern: RegExp, where: 'top' | 'end'): Outcome {
  const lines = where === 'top' ? output.slice(0, STATUS_LINE_SEARCH) : output.slice(-STATUS_LINE_SEARCH);
  return Number(pattern.exec(lines)?.[1] ?? 0) === 0 ? 'ok' : 'failed';
}

/** The text between the first pair of these tags. */
export function tagged(source: string, tag: string): string | undefined {
  const start = source.indexOf(`<${tag}>`);
  const end = start < 0 ? -1 : source.indexOf(`</${tag}>`, start);
  return end < 0 ? undefined : source.slice(start + tag.length + 2, end);
}

/** Parts text into what stands inside each pair of these tags, and the rest. */
export function splitTagged(source: string, tag: string): { inside: string[]; rest: string } {
  const [first = '', ...others] = source.split(`<${tag}>`);
  const pairs = others.map((piece) => piece.split(`</${tag}>`));
  const rest = first + pairs.flatMap((pair) => pair.slice(1)).join('');
  return { inside: pairs.map(([inside = '']) => inside), rest: rest.trim() };
}

/** The last part of a path that was recorded on any platform. */
export function lastPart(recorded: string): string {
  return recorded.split(/[\\/]/).findLast(Boolean) ?? '';
}

/** Where the text that several hosts put beside a loaded skill says that it lies. */
export function baseDirectoryIn(source: string): string | undefined {
  return /^Base directory for this skill: (.+)$/m.exec(source)?.[1]?.trim();
}
