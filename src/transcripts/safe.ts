// Every piece of text in an event passes through one of these, which redact it and bound its size.
import type { SkillLoad } from '../hosts/events.js';
import { redact, redactData } from '../text/redact.js';

const MAX_TEXT_LENGTH = 20_000;
const MAX_NAME_LENGTH = 500;
const MAX_INPUT_DEPTH = 8;
const MAX_NAMES_REMEMBERED = 10_000;

/** Redacts more than it keeps, so that the cut never leaves the first half of a secret. */
export function safeText(text: string, length = MAX_TEXT_LENGTH): string {
  return redact(text.slice(0, length * 2)).slice(0, length);
}

/** Names of tools, skills and folders repeat, so each is redacted once. */
const safeNames = new Map<string, string>();

export function safeName(text: string): string {
  const known = safeNames.get(text);
  if (known !== undefined) return known;
  const name = safeText(text.trim(), MAX_NAME_LENGTH);
  if (safeNames.size >= MAX_NAMES_REMEMBERED) safeNames.clear();
  if (text.length <= MAX_NAME_LENGTH) safeNames.set(text, name);
  return name;
}

export function safeLoad({ skill, route, folder }: SkillLoad): SkillLoad {
  return { skill: safeName(skill).replace(/^[/$]/, ''), route, folder: folder && safeName(folder) };
}

function trimmed(value: unknown, depth: number): unknown {
  if (typeof value === 'string') return value.length > MAX_TEXT_LENGTH ? safeText(value) : value;
  if (typeof value !== 'object' || value === null) return value;
  if (depth >= MAX_INPUT_DEPTH) return null;
  if (Array.isArray(value)) return value.map((item) => trimmed(item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, trimmed(item, depth + 1)]));
}

export function safeInput(input: unknown): unknown {
  return redactData(trimmed(input, 0));
}
