import path from 'node:path';
import { itemsAt, type Mapping, valueAt } from '../files/data.js';
import { readData } from '../files/parse.js';
import { readText } from '../files/read.js';
import { oneLine } from '../text/format.js';
import type { SkillDocument } from './document.js';
import { OPENAI_FILE } from './names.js';

/** What a skill says about itself. */
export interface SkillFields {
  /** From the frontmatter, or else the folder. */
  name: string;
  /** From the frontmatter, or else the body's first paragraph. Never cut. */
  description: string;
  /** `when_to_use` and `triggers`. */
  triggers: string[];
  tags: string[];
  /** Only the user may start it. */
  explicitOnly: boolean;
}

const MAX_OPENAI_BYTES = 256 * 1024;
const PARAGRAPH_SEARCH_LENGTH = 20_000;

/** A yes or a no as people write it in YAML, quoted or not. Undefined for anything else. */
export function asFlag(value: unknown): boolean | undefined {
  const word = typeof value === 'object' ? '' : String(value).trim().toLowerCase();
  if (['true', 'yes', 'on', '1'].includes(word)) return true;
  return ['false', 'no', 'off', '0'].includes(word) ? false : undefined;
}

function textAt(frontmatter: Mapping, key: string): string {
  const value = frontmatter[key];
  return typeof value === 'string' ? value.trim() : '';
}

/** The scalars under a key, at the top level or where catalogues put it in `metadata`. Mappings give their values. */
function phrasesAt(frontmatter: Mapping, key: string): string[] {
  const flatten = (value: unknown): string[] =>
    typeof value === 'object' ? Object.values(value ?? {}).flatMap(flatten) : [String(value).trim()];
  const places = [[key], ['metadata', key], ['metadata', 'hermes', key]];
  return places.flatMap((keys) => itemsAt(frontmatter, ...keys).flatMap(flatten)).filter(Boolean);
}

function firstParagraph(body: string): string {
  const prose = body
    .slice(0, PARAGRAPH_SEARCH_LENGTH)
    .replace(/\r\n?/g, '\n')
    .replace(/^(```|~~~)[\s\S]*?(?:^\1.*|$(?![\s\S]))|<!--[\s\S]*?-->|^#{1,6} .*/gm, '');
  return oneLine(prose.split(/\n[ \t]*\n/).find((block) => /^[\p{L}\p{N}*"]/u.test(block.trim())) ?? '');
}

/** The skill's `agents/openai.yaml`, if it has one. Throws if that does not parse. */
export function readOpenAiFile(folder: string): Mapping | undefined {
  return readData(path.join(folder, OPENAI_FILE), 'yaml', MAX_OPENAI_BYTES);
}

/** What an `agents/openai.yaml` that does not parse still says: a stray tab must not let a model start the skill. */
export function salvageOpenAiFile(folder: string): Mapping {
  const text = readText(path.join(folder, OPENAI_FILE), MAX_OPENAI_BYTES);
  const [, allowed] = /^[^#\n]{0,80}\ballow_implicit_invocation\W{1,20}(\w+)/m.exec(text) ?? [];
  return { policy: { allow_implicit_invocation: allowed } };
}

export function fieldsOf({ frontmatter, body }: SkillDocument, fallbackName: string, openAi?: Mapping): SkillFields {
  const tags = phrasesAt(frontmatter, 'tags').flatMap((tag) => tag.split(/[,，;]/));
  return {
    name: oneLine(textAt(frontmatter, 'name')) || fallbackName,
    description: textAt(frontmatter, 'description') || firstParagraph(body),
    triggers: ['when_to_use', 'when-to-use', 'triggers'].flatMap((key) => phrasesAt(frontmatter, key)),
    tags: [...new Set(tags.map((tag) => tag.trim()).filter(Boolean))],
    explicitOnly:
      asFlag(frontmatter['disable-model-invocation']) === true ||
      asFlag(valueAt(openAi, 'policy', 'allow_implicit_invocation')) === false,
  };
}
