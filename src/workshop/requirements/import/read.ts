import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { readBytes } from '../../../files/read.js';
import { parseStrictJson } from '../../../files/strict.js';
import { parseStrictYaml } from '../../../files/strict-yaml.js';
import { decodeWhole } from '../../../sources/extract/text.js';
import { type Context, resolvePath } from '../../../store/context.js';
import { SkillwrightError } from '../../../store/errors.js';
import { formatNumber } from '../../../text/format.js';
import { recognise } from '../../../transcripts/recognise.js';
import { MAX_REQUIREMENTS } from '../requirement.js';
import { dataDrafts } from './data.js';
import { type Imported, markdownDrafts } from './markdown.js';
import { requestDrafts } from './requests.js';
import { csvDrafts } from './table.js';

const MAX_IMPORT_BYTES = 32 * 2 ** 20;
/** Ten for each requirement that a workspace can hold. The parsers need far more memory for a line than it has bytes. */
const MAX_LINES = 10 * MAX_REQUIREMENTS;
const FORMATS = 'Import a Markdown list or table, CSV, JSON, YAML or a transcript.';

const READERS: [RegExp, (text: string, name: string) => Imported['drafts'] | Imported][] = [
  [/\.(?:md|markdown|txt)$/i, markdownDrafts],
  [/\.[ct]sv$/i, csvDrafts],
  [/\.json$/i, (text, name) => dataDrafts(parseStrictJson(text, name), name)],
  [/\.ya?ml$/i, (text, name) => dataDrafts(parseStrictYaml(text, name), name)],
];

function refuseTooManyLines(file: string, text: string): void {
  if (text.split(/\n+/, MAX_LINES + 1).length <= MAX_LINES) return;
  throw new SkillwrightError({
    code: 'too_many_requirements',
    message: `${file} has more than ${formatNumber(MAX_LINES)} lines.`,
    hint: `Split it among several skills; one holds at most ${formatNumber(MAX_REQUIREMENTS)} requirements.`,
  });
}

function readFile(context: Context, file: string, about?: string): Imported {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new SkillwrightError({ code: 'file_not_found', message: `${file} does not exist.`, hint: FORMATS });
  const [, read] = READERS.find(([ending]) => ending.test(file)) ?? [];
  if (stats.isDirectory() || ((!read || /\.json$/i.test(file)) && recognise(file)))
    return requestDrafts(context, file, about);
  if (!read)
    throw new SkillwrightError({ code: 'unknown_format', message: `${file} is of no known format.`, hint: FORMATS });
  const decoded = stripVTControlCharacters(decodeWhole(readBytes(file, MAX_IMPORT_BYTES), file));
  // No parser takes the no-break spaces of pasted text for spaces.
  const text = decoded.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  refuseTooManyLines(file, text);
  const found = read(text, path.basename(file));
  return Array.isArray(found) ? { drafts: found, skipped: [] } : found;
}

/** The requirements in a file, or with no file the user's past requests `about` a topic. */
export function readImport(context: Context, typed: string | undefined, about?: string): Imported {
  if (typed === undefined && !about?.trim()) {
    const hint = 'Name a file, or take your past requests on a topic with --about WORDS.';
    throw new SkillwrightError({ code: 'usage', message: 'There is nothing to import from.', hint });
  }
  const found = typed
    ? readFile(context, resolvePath(context, typed), about)
    : requestDrafts(context, undefined, about);
  if (found.drafts.length > 0) return found;
  const message = `${typed ?? 'Your history'} holds no ${about ? `request about "${about}"` : 'requirement'}.`;
  const hint = about ? 'Try fewer or other words.' : `${FORMATS} In Markdown, begin each line with "- ".`;
  throw new SkillwrightError({
    code: 'nothing_to_import',
    message: [message, ...found.skipped.slice(0, 3)].join(' '),
    hint,
  });
}
